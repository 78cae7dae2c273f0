#pragma once

#include "core/geometry/mesh.h"

#include <string>

namespace diorama {

/// Square cells by rows, with the corner of the first at the origin.
template <class Cell>
struct Grid {
    int columns = 0;
    int rows = 0;
    int cellSize = 1;
    std::vector<Cell> cells;

    const Cell& at(int column, int row) const {
        return cells[static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) +
                     static_cast<std::size_t>(column)];
    }
};

struct Tile {
    /// Negative where nothing is drawn.
    std::int16_t index = -1;
    bool flipX = false;
    bool flipY = false;

    bool operator==(const Tile&) const = default;
};

/// Tiles by rows. With no image, a viewport draws placeholders.
struct TileAtlas {
    SharedImage image;
    int columns = 1;
    int margin = 0;
    int spacing = 0;
};

struct TileLayer {
    std::string name;
    bool visible = true;
    TileAtlas atlas;
    Grid<Tile> tiles;
    /// For each tile that can be painted, what it makes a cell of `Terrain::collision`. Empty if the layer
    /// cannot be painted.
    std::vector<std::uint16_t> surfaceOfTile;
};

enum class SurfaceKind : std::uint8_t { Solid, Slope, Platform, Ladder, Hazard, Other };

struct Surface {
    std::string name;
    SurfaceKind kind = SurfaceKind::Other;
    /// The part of its cell that it fills, from 0 to 1 each way.
    std::vector<Vec2> outline;
};

struct CollisionGrid {
    std::vector<Surface> surfaces;
    /// 0 for an empty cell, otherwise 1 + an index into `surfaces`.
    Grid<std::uint16_t> grid;
};

enum class PlanLineKind : std::uint8_t {
    Wall,     ///< nothing passes
    Step,     ///< the floor or the ceiling changes height
    Boundary, ///< only parts two regions
    Special,  ///< does something in the game
};

/// A line of a map that is drawn as a floor plan.
struct PlanLine {
    Vec3 from{};
    Vec3 to{};
    PlanLineKind kind = PlanLineKind::Wall;
};

/// What a level's objects stand on. Later layers draw over earlier ones.
struct Terrain {
    Bounds bounds;
    /// 0xAARRGGBB behind the layers, or 0 if the level does not say.
    std::uint32_t backdrop = 0;
    std::vector<TileLayer> layers;
    CollisionGrid collision;

    // In three dimensions.
    std::vector<SharedMesh> scenery;
    /// A part for each kind of surface, whose material names and colours it. May be null.
    SharedMesh collisionMesh;
    /// Seen through, and never picked.
    SharedMesh water;
    /// Drawn over the floors, in the view from above.
    std::vector<PlanLine> plan;
};

} // namespace diorama
