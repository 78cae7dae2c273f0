#include "plugins/srb2/map/relief.h"

#include <algorithm>

namespace diorama::srb2 {

std::vector<std::int32_t> sectorsTagged(const Geometry& geometry, std::int32_t tag) {
    constexpr std::int16_t everySector = -1;
    const auto wanted = static_cast<std::int16_t>(tag);
    std::vector<std::int32_t> found;
    for (std::int32_t index = 0; const auto& sector : geometry.sectors) {
        if (wanted == everySector ||
            (wanted == 0 ? sector.tags.empty() : std::ranges::count(sector.tags, wanted) != 0))
            found.push_back(index);
        ++index;
    }
    return found;
}

std::shared_ptr<const Relief> reliefOf(const Map& map, const Map* previous) {
    constexpr std::int32_t slopeVertex = 750;
    Relief relief;
    const bool isBinary = map.format == MapFormat::Binary;
    for (const auto& thing : map.things)
        if (thing.type == slopeVertex)
            relief.vertexThings.push_back({thing.x, thing.y, thing.z, isBinary ? thing.angle : thing.tag,
                                           isBinary ? thing.parameter : thing.args[0]});
    if (previous && previous->geometry == map.geometry &&
        previous->relief->vertexThings == relief.vertexThings)
        return previous->relief;
    for (const auto& sector : map.geometry->sectors)
        relief.rooms.push_back({{sector.floor.height}, {sector.ceiling.height}});
    for (std::int32_t index = 0; const auto& line : map.geometry->lines) {
        relief.rooms[line.front + 1].lines.push_back(index);
        if (line.back != none && line.back != line.front)
            relief.rooms[line.back + 1].lines.push_back(index);
        ++index;
    }
    addSlopes(map, relief);
    addSlabs(map, relief);
    return std::make_shared<const Relief>(std::move(relief));
}

} // namespace diorama::srb2
