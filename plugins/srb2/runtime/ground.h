// A map's walls and sectors, prepared for collision and sight. It never changes in play.
#pragma once

#include "plugins/srb2/map/map.h"
#include "plugins/srb2/runtime/fixed.h"

#include <span>

namespace diorama::srb2 {

struct Heights {
    Fixed floor = 0;
    Fixed ceiling = 0;
};

/// The one place that knows how high a sector is at a point. `none` is the open space of an empty map.
inline Heights sectorHeights(const Geometry& geometry, std::int32_t sector, Fixed /*x*/, Fixed /*y*/) {
    if (sector == none)
        return {0, 4096 * fracUnit};
    const auto& flat = geometry.sectors[static_cast<std::size_t>(sector)];
    return {flat.floor.height, flat.ceiling.height};
}

struct Box {
    Fixed left = 0, bottom = 0, right = 0, top = 0;

    static Box around(Fixed x, Fixed y, Fixed radius) {
        return {x - radius, y - radius, x + radius, y + radius};
    }
};

struct Segment {
    Fixed x = 0, y = 0, dx = 0, dy = 0;

    /// Whether a point is on the left, which is a line's back.
    bool isBehind(Fixed atX, Fixed atY) const;
    /// Whether the endless line through it has corners of the box on both sides.
    bool splits(const Box& box) const;
    /// How far along this one the other crosses it, as a fraction; 0 if they are parallel.
    Fixed crossing(const Segment& other) const;
    Box bounds() const;
};

struct Wall : Segment {
    Box box;
    Angle angle = 0;
    std::int32_t front = 0, back = none;
    std::uint32_t flags = 0;
};

/// The gap between two sectors.
struct Opening {
    Heights gap;
    /// The lower floor and the higher ceiling.
    Heights outer;
};

/// Inclusive; empty if a first is above its last.
struct CellRange {
    int firstX = 0, lastX = -1, firstY = 0, lastY = -1;
};

struct SectorTraits {
    Fixed gravity = fracUnit;
    std::int32_t light = 255;
    bool flipsGravity = false, isDeathPit = false, skyFloor = false, skyCeiling = false;
};

class Ground {
public:
    Ground(std::shared_ptr<const Geometry> geometry, MapFormat format);

    const std::shared_ptr<const Geometry>& geometry() const { return geometry_; }
    std::int32_t sectorAt(Fixed x, Fixed y) const;
    Heights heights(std::int32_t sector, Fixed x, Fixed y) const {
        return sectorHeights(*geometry_, sector, x, y);
    }
    Heights heightsAt(Fixed x, Fixed y) const { return heights(sectorAt(x, y), x, y); }
    /// For a wall with two sides.
    Opening opening(const Wall& wall, Fixed x, Fixed y) const;
    const SectorTraits& traits(std::int32_t sector) const {
        return traits_[static_cast<std::size_t>(sector + 1)];
    }

    int cellCount() const { return columns_ * rows_; }
    int cell(int x, int y) const { return y * columns_ + x; }
    /// The cells that a search of this box visits.
    CellRange cellsUnder(const Box& box) const;
    /// The cells that an object is listed in: none if it sticks out of the map to the west or south.
    CellRange cellsListing(const Box& box) const;
    /// The game starts a path one unit on from the edge of a cell.
    Point offCellEdges(const Point& point) const;
    /// The last in the map first. A wall may be in cells that it only passes close to.
    std::span<const Wall* const> wallsIn(int cell) const {
        return {cellWalls_.data() + cellStarts_[static_cast<std::size_t>(cell)],
                cellWalls_.data() + cellStarts_[static_cast<std::size_t>(cell) + 1]};
    }
    /// Whether any part of an upright stretch, from `feet` up, shows from `eye`.
    bool isInSight(const Point& eye, const Point& feet, Fixed height) const;

private:
    /// Calls `visit` for each cell near the segment until it returns false.
    template <class Visit>
    bool everyCellAlong(const Segment& segment, Visit visit) const;
    void listWalls();
    void findOpenCells();

    std::shared_ptr<const Geometry> geometry_;
    std::vector<Wall> walls_;
    std::vector<SectorTraits> traits_;
    Fixed originX_ = fixedMin, originY_ = fixedMin;
    int columns_ = 512, rows_ = 512;
    std::vector<std::uint32_t> cellStarts_;
    std::vector<const Wall*> cellWalls_;
    /// The sector of each cell that no wall comes near; otherwise `none`.
    std::vector<std::int32_t> cellSectors_;
};

} // namespace diorama::srb2
