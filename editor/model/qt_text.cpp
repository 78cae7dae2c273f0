#include "editor/model/qt_text.h"

#include "core/base/places.h"
#include "core/base/words.h"
#include "core/level/values.h"

#include <QStringList>
#include <QTextDocument>

#include <cmath>

namespace diorama::editor {

QString sentence(std::string_view message) {
    auto text = toQt(message);
    // A first word such as objKill or a.tmx is a name, and keeps its case.
    const auto word = text.section(' ', 0, 0);
    if (!word.isEmpty() && std::ranges::all_of(word, [](QChar letter) { return letter.isLower(); }))
        text[0] = text[0].toUpper();
    return text;
}

QString plainTip(const QString& text) {
    return Qt::mightBeRichText(text) ? Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal) : text;
}

QString counted(std::size_t count, const QString& noun) {
    return toQt(diorama::counted(static_cast<std::int64_t>(count), noun.toStdString()));
}

QString positionText(const Vec3& position, int dimensions) {
    QStringList parts;
    for (int axis = 0; axis < dimensions; ++axis)
        parts << QString::number(std::floor(position[axis]) + 0.0, 'f', 0);
    return parts.join(", ");
}

QString shortText(const Value& value) {
    const bool isReal = std::holds_alternative<float>(value) || std::holds_alternative<double>(value);
    return isReal ? QString::number(*numberOf(value), 'f', 1) : toQt(formatValue(value));
}

std::string typedText(const Value& value) {
    const auto* single = std::get_if<float>(&value);
    return single ? fmt::format("{}", *single) : formatValue(value);
}

QString rangeText(double minimum, double maximum, const std::string& unit) {
    return toQt(fmt::format("From {:.10g} to {:.10g}{}{}.", minimum, maximum, unit.empty() ? "" : " ", unit));
}

QString placeOf(Span span, const FileReader& files) {
    const auto bytes = span.file ? files.read(span.file) : nullptr;
    const auto name = span.file ? toQt(span.file.name()) : QString();
    if (!bytes || span.end() == 0)
        return name;
    const auto place = placeIn(bytes, span.offset);
    return QString(place ? "%1 line %2" : "%1 byte %2")
        .arg(name, QString::number(place ? place->line : span.offset));
}

QString errorText(const Diagnostics& diagnostics, const FileReader& files) {
    constexpr qsizetype mostErrors = 6;
    QStringList paragraphs;
    for (const auto& diagnostic : diagnostics.all()) {
        if (diagnostic.severity != Severity::Error || paragraphs.size() == mostErrors)
            continue;
        const auto place = placeOf(diagnostic.span, files);
        auto text = place.isEmpty() ? sentence(diagnostic.message) : place + ": " + toQt(diagnostic.message);
        for (const auto& note : diagnostic.notes)
            text += "; " + toQt(note.message);
        paragraphs << text;
    }
    return paragraphs.join("\n\n");
}

} // namespace diorama::editor
