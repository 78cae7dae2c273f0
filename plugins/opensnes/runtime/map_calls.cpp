#include "plugins/opensnes/runtime/calls.h"
#include "plugins/opensnes/runtime/camera.h"
#include "plugins/opensnes/runtime/tile_map.h"

namespace diorama::opensnes {
namespace {

using c::Call;

Word tileAt(Call& call, Word x, Word y) {
    TileMap map(call);
    return map.cell(map.numberAt(x, y)) & cellTile;
}

Word attributeAt(Call& call, Word x, Word y) {
    TileMap map(call);
    return map.attribute(map.numberAt(x, y));
}

void follow(Call& call, Word x, Word y) {
    followWithCamera(call.memory().edit(engineRam), call.host<Host>().world.map, x, y);
}

void setOptions(Call& call, std::uint8_t options) {
    call.host<Host>().world.map.options = options;
}

} // namespace

void addMapCalls(c::CompileOptions& options) {
    // The viewport draws the map itself.
    const auto drawMap = [](Call&) {};
    options.natives.insert({
        {"mapLoad", c::bind([](Call& call, c::Address cells, c::Address /*tiles*/, c::Address attributes) {
             loadMap(call, cells, attributes);
         })},
        {"mapSetMapOptions", c::bind(setOptions)},
        {"mapUpdate", drawMap},
        {"mapVblank", drawMap},
        {"mapGetMetaTile", c::bind(tileAt)},
        {"mapGetMetaTilesProp", c::bind(attributeAt)},
        {"mapUpdateCamera", c::bind(follow)},
        {"mapGetCameraX", c::bind([](Call& call) { return call.memory().view(engineRam).cameraX; })},
        {"mapGetCameraY", c::bind([](Call& call) { return call.memory().view(engineRam).cameraY; })},
    });
    options.fixedSymbols.insert({{"x_pos", engineRam.address + offsetof(EngineRam, cameraX)},
                                 {"y_pos", engineRam.address + offsetof(EngineRam, cameraY)}});
}

} // namespace diorama::opensnes
