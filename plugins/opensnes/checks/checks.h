#pragma once

#include "core/engine.h"

namespace diorama::opensnes {

void checkLevel(const Level& level, const Survey* survey, Diagnostics& diagnostics);

/// The parts of `checkLevel`.
void checkObjects(const Level& level, const Survey* survey, Diagnostics& diagnostics);
void checkScenery(const Level& level, Diagnostics& diagnostics);
/// What we read in a JSON map and tmx2snes does not.
void checkForConverter(const Level& level, Diagnostics& diagnostics);

/// For an export: these warn of each number of a Tiled map that the tables cannot hold as it is written.
void checkWrittenObjects(const Level& level, Diagnostics& diagnostics);
void checkWrittenTiles(const Level& level, Diagnostics& diagnostics);

/// Whether `written` is not `wanted`, but differs only in case, in separators or by one slip of the hand.
bool isMisspelling(std::string_view written, std::string_view wanted);

} // namespace diorama::opensnes
