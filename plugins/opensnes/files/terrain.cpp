#include "plugins/opensnes/files/terrain.h"

#include "core/base/lists.h"
#include "exporters/png/png.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <algorithm>
#include <map>

namespace diorama::opensnes {
namespace {

constexpr std::uint32_t opaque = 0xFF00'0000;
constexpr int coloursPerPalette = 16;

bool isSlope(std::uint16_t attribute) {
    return attribute >= tileFirstSlope && attribute < tileFirstSlope + slopeDepths.size();
}

Surface slopeSurface(std::uint16_t attribute) {
    static constexpr std::string_view names[] = {"T_SLOPEU1",  "T_SLOPED1",  "T_SLOPELU2",
                                                 "T_SLOPELD2", "T_SLOPEUU2", "T_SLOPEUD2"};
    const auto& depths = slopeDepths[attribute - tileFirstSlope];
    const int left = depths.front();
    const int right = depths.back();
    // The line through the steps meets the lower end one pixel down, where the next slope's begins.
    const auto edge = [](int depth, int other) { return (depth + (depth > other)) / double{tileSize}; };
    return {std::string(names[attribute - tileFirstSlope]),
            SurfaceKind::Slope,
            {{0, edge(left, right)}, {1, edge(right, left)}, {1, 1}, {0, 1}}};
}

Surface surfaceOf(std::uint16_t attribute) {
    const std::vector<Vec2> square = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (isSlope(attribute))
        return slopeSurface(attribute);
    switch (attribute) {
    case tileLadder: return {"T_LADDER", SurfaceKind::Ladder, square};
    case tileFire: return {"T_FIRES", SurfaceKind::Hazard, square};
    case tileSpike: return {"T_SPIKE", SurfaceKind::Hazard, square};
    case tilePlate: return {"T_PLATE", SurfaceKind::Platform, square};
    case tileSolid: return {"T_SOLID", SurfaceKind::Solid, square};
    default:
        return {fmt::format("attribute {:X}", attribute),
                isSolid(attribute) ? SurfaceKind::Solid : SurfaceKind::Other, square};
    }
}

template <class Cell>
Grid<Cell> emptyGridFor(const snes::TileMap& map) {
    Grid<Cell> grid{static_cast<int>(map.columns), static_cast<int>(map.rows), tileSize};
    grid.cells.reserve(map.cells.size());
    return grid;
}

std::uint16_t surfaceNumber(std::span<const std::uint16_t> choices, std::uint16_t attribute) {
    return static_cast<std::uint16_t>(std::ranges::find(choices, attribute) - choices.begin());
}

CollisionGrid collisionOf(const Scenery& scenery, std::span<const std::uint16_t> choices) {
    const auto& map = scenery.layers[scenery.solidLayer].map;
    CollisionGrid collision{.grid = emptyGridFor<std::uint16_t>(map)};
    for (const auto attribute : choices.subspan(1))
        collision.surfaces.push_back(surfaceOf(attribute));
    for (const auto cell : map.cells) {
        const auto attribute = scenery.attributeOf(cell);
        // The slopes come in pairs, each the other's mirror image.
        const bool mirrored = isSlope(attribute) && (cell & cellFlipX) != 0;
        collision.grid.cells.push_back(surfaceNumber(choices, mirrored ? attribute ^ 1 : attribute));
    }
    return collision;
}

} // namespace

Tilesheet tilesheetOf(const TilePicture& picture) {
    if (!picture.bytes)
        return {.problem = picture.file ? "there is no such file" : ""};
    Diagnostics problems;
    auto png = decodePng(*picture.bytes, picture.file, problems);
    if (!png)
        return {.problem = problems.all().front().message};
    auto& pixels = png->image.pixels;
    for (std::size_t at = 0; at < pixels.size(); ++at)
        if (png->indices.empty() ? pixels[at] == picture.transparentColour
                                 : png->indices[at] % coloursPerPalette == 0)
            pixels[at] = 0;
    const int columns = (png->image.width - picture.margin + picture.spacing) / (tileSize + picture.spacing);
    return {.atlas = {std::make_shared<const Image>(std::move(png->image)), std::max(columns, 1),
                      picture.margin, picture.spacing},
            .backdrop = png->palette.empty() ? 0 : png->palette.front() | opaque};
}

snes::Words surfaceAttributes(const Scenery& scenery) {
    snes::Words choices{0, tileSolid, tilePlate, tileLadder, tileFire, tileSpike};
    for (std::size_t slope = 0; slope < slopeDepths.size(); ++slope)
        choices.push_back(static_cast<std::uint16_t>(tileFirstSlope + slope));
    for (const auto attribute : scenery.attributes)
        addOnce(choices, attribute);
    return choices;
}

Terrain terrainOf(const Scenery& scenery, const Tilesheet& sheet) {
    const auto choices = surfaceAttributes(scenery);
    std::vector<std::uint16_t> surfaceOfTile;
    for (const auto attribute : scenery.attributes)
        surfaceOfTile.push_back(surfaceNumber(choices, attribute));
    Terrain terrain{.bounds = {{}, Vec3(scenery.columns, scenery.rows, 0) * double{tileSize}},
                    .backdrop = sheet.backdrop != 0 ? sheet.backdrop : scenery.backgroundColour};
    for (const auto& layer : scenery.layers) {
        // The console draws tile 0 in an empty cell. Without a palette we cannot tell whether that shows, so
        // it does not get to cover another layer.
        const bool drawsEmpty = sheet.atlas.image && (sheet.backdrop != 0 || terrain.layers.empty());
        auto tiles = emptyGridFor<Tile>(layer.map);
        for (const auto cell : layer.map.cells)
            tiles.cells.push_back({static_cast<std::int16_t>(cell != 0 || drawsEmpty ? cell & cellTile : -1),
                                   (cell & cellFlipX) != 0, (cell & cellFlipY) != 0});
        terrain.layers.push_back({layer.name, layer.visible, sheet.atlas, std::move(tiles), surfaceOfTile});
    }
    if (!scenery.layers.empty())
        terrain.collision = collisionOf(scenery, choices);
    return terrain;
}

} // namespace diorama::opensnes
