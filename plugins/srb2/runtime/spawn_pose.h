// Where Things put their objects. Pure functions, cheap enough for every step of a drag.
#pragma once

#include "plugins/srb2/definitions/definitions.h"
#include "plugins/srb2/map/map.h"
#include "plugins/srb2/runtime/fixed.h"

#include <span>

namespace diorama::srb2 {

/// Heights that stand for a surface when an object is spawned.
constexpr Fixed onFloor = fixedMin;
constexpr Fixed onCeiling = fixedMax;
constexpr std::int32_t hoopThing = 1713;

/// The Thing as the game holds it after loading: a binary Thing's options, angle and parameter become
/// arguments, and some numbers change (1705 is 1713). A UDMF Thing is as it was.
Thing loadedThing(const Definitions& definitions, MapFormat format, const Thing& stored);

/// Where the object's feet start. For a pattern, the point that its offsets count from.
Point spawnPosition(const Definitions& definitions, const Map& map, const Thing& stored);
/// The type that a loaded Thing makes in a single-player game; 0 for a start, a pattern and the like.
std::int32_t spawnedType(const Definitions& definitions, const Thing& loaded);
/// For a loaded Thing with no offset, `onFloor` or `onCeiling`; otherwise as `spawnPosition`.
Point spawnRequest(const Definitions& definitions, const Map& map, const Thing& loaded);
/// The `Thing::z`, in map units and not rounded, that starts it at `z`, given its other fields.
double storedHeight(const Definitions& definitions, const Map& map, const Thing& stored, double z);

/// A Thing number that makes several objects.
struct Pattern {
    std::int32_t thingNumber = 0;
    std::string_view title;
};
std::span<const Pattern> patterns();
bool isPattern(std::int32_t thingNumber);

struct PatternItem {
    /// An object type.
    std::int32_t type = 0;
    /// From `spawnPosition` to its feet, with the Thing's angle already applied.
    Point offset;
};
/// In spawn order; empty for any other Thing. A hoop gives its visible pieces.
std::vector<PatternItem> patternItems(const Definitions& definitions, MapFormat format, const Thing& stored);

} // namespace diorama::srb2
