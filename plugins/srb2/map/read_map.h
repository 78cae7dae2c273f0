// Reading the two formats of map. Each gives nothing after an error, and takes the geometry of `previous`
// (which may be null) if it has not changed. They throw `OverLimit`.
#pragma once

#include "core/base/diagnostics.h"
#include "plugins/srb2/map/map.h"

namespace diorama::srb2 {

struct Lump {
    FileId file;
    Bytes bytes;
};

constexpr std::size_t binaryThingSize = 10;
constexpr std::array<std::string_view, 5> binaryLumpNames = {"VERTEXES", "LINEDEFS", "SIDEDEFS", "SECTORS",
                                                             "THINGS"};

std::optional<Map> readUdmf(const Lump& textMap, const Map* previous, Diagnostics& diagnostics);
/// In the order of `binaryLumpNames`.
std::optional<Map> readBinary(const std::array<Lump, 5>& lumps, const Map* previous,
                              Diagnostics& diagnostics);

/// A few Things keep their height in the whole options word.
bool usesWholeOptions(const Thing& thing);

/// Checks each index, gives the lines their sectors and prepares the lookups. Null after an error.
std::shared_ptr<const Geometry> finishGeometry(Geometry geometry, Diagnostics& diagnostics);

} // namespace diorama::srb2
