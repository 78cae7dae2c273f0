// A world as traces and viewports see it.
#pragma once

#include "plugins/srb2/runtime/game.h"

namespace diorama::srb2 {

std::vector<std::string> traceFieldNames();
/// The few that are worth watching in play, and one's value in units or degrees.
std::vector<std::string> watchedFieldNames();
Value asWatched(std::string_view name, const Value& traced);
/// Empty for an unknown field or object.
Value traceField(const Build& build, const Arena& arena, ObjectId id, std::string_view name);
Frame frameOf(const Build& build, const Arena& arena);
Survey surveyOf(const Build& build);

} // namespace diorama::srb2
