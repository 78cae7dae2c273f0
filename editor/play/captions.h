// Words for what happens in a run.
#pragma once

#include "core/play/hindsight.h"
#include "editor/model/open_level.h"

#include <array>

namespace diorama::editor {

/// "Beetle #3".
QString captionOf(const OpenLevel& open, const Identity& object);
/// "Beetle #3 is gone".
QString captionOf(const OpenLevel& open, const TimeMark& mark);
/// The engine's words, after the objects that it is between.
QString captionOf(const OpenLevel& open, const Moment& moment, const LoggedEvent& logged);
/// "1:05.3", or with no tenths.
QString clockText(double seconds, bool hasTenths = true);
/// "1/2×", "2×".
QString speedText(double speed);

/// Slowest first.
inline constexpr std::array playSpeeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

} // namespace diorama::editor
