#include "plugins/opensnes/runtime/tile_map.h"

#include "core/base/words.h"
#include "plugins/opensnes/runtime/rom_data.h"

#include <algorithm>
#include <utility>

namespace diorama::opensnes {
namespace {

/// The width, the height and the size of the cells.
constexpr c::Address headerBytes = 3 * sizeof(Word);

} // namespace

TileMap::TileMap(c::Call& call) : call_(call), map_(call.host<Host>().world.map) {
    if (!map_.loaded)
        call.fail("no map is loaded yet; call mapLoad first");
}

Word TileMap::cell(CellNumber number) {
    if (has(number))
        return call_.memory().read<Word>(map_.cells + number * sizeof(Word));
    if (!std::exchange(map_.warnedPastEnd, true))
        call_.host<Host>().observer.diagnostics.warning(
            call_.span(), "this reads past the map's last cell; the preview finds empty space there, but the "
                          "console reads whatever follows the map in the ROM");
    return 0;
}

Word TileMap::attribute(CellNumber number) {
    const Word tile = cell(number) & cellTile;
    if (!has(number))
        return 0;
    if (tile >= map_.tileCount)
        call_.fail("the cell in column {}, row {} holds tile {}, but the tileset has only {}",
                   number % columns(), number / columns(), tile, counted(map_.tileCount, "tile"));
    return map_.attributes[tile];
}

void loadMap(c::Call& call, c::Address cells, c::Address attributes) {
    const auto& host = call.host<Host>();
    auto& memory = call.memory();
    auto& map = host.world.map;
    map = {.loaded = true,
           .warnedPastEnd = map.warnedPastEnd,
           .width = memory.read<Word>(cells),
           .height = memory.read<Word>(cells + sizeof(Word)),
           .cells = cells + headerBytes};
    map.cellCount = map.width / tileSize * (map.height / tileSize);
    const auto available = host.rom.bytesFrom(host.program, cells);
    if (available && *available < headerBytes + map.cellCount * sizeof(Word))
        call.fail("the map says that it is {} by {} pixels, but its table has only {} bytes", map.width,
                  map.height, *available);

    const auto attributeBytes = host.rom.bytesFrom(host.program, attributes).value_or(sizeof map.attributes);
    map.tileCount = std::min<std::uint32_t>(attributeBytes / sizeof(Word), map.attributes.size());
    for (std::uint32_t tile = 0; tile < map.tileCount; ++tile)
        map.attributes[tile] = memory.read<Word>(attributes + tile * sizeof(Word));
    auto& ram = memory.edit(engineRam);
    ram.cameraX = ram.cameraY = 0;
}

} // namespace diorama::opensnes
