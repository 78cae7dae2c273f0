#pragma once

#include "core/base/diagnostics.h"
#include "core/geometry/vector.h"
#include "core/level/schema.h"

#include <QString>

namespace diorama::editor {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Messages are written to follow "error: ".
QString sentence(std::string_view message);
/// For a tool tip, which would take text that begins like HTML as that.
QString plainTip(const QString& text);
/// "1 object", "3 objects".
QString counted(std::size_t count, const QString& noun);
/// "16, 32", in whole units.
QString positionText(const Vec3& position, int dimensions);
/// For a value that changes in play, where one decimal is all that can be read.
QString shortText(const Value& value);
/// With the fewest digits that read back as the same value: 0.1, not 0.100000001.
std::string typedText(const Value& value);
/// "From 0 to 255 px.", for a tool tip.
QString rangeText(double minimum, double maximum, const std::string& unit);
/// "goomba.c line 27", or nothing for no file.
QString placeOf(Span span, const FileReader& files);
/// The errors with their places, a paragraph each.
QString errorText(const Diagnostics& diagnostics, const FileReader& files);

} // namespace diorama::editor
