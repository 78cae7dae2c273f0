// A map's walls and sectors, prepared for collision and sight. It never changes in play.
#pragma once

#include "plugins/srb2/map/relief.h"
#include "plugins/srb2/runtime/fixed.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace diorama::srb2 {

/// The blockmap's cells are 128 units wide.
constexpr int cellShift = 23;
constexpr double cellSize = 1 << cellShift;

struct Heights {
    Fixed floor = 0;
    Fixed ceiling = 0;
};

/// `none` is the open space of an empty map.
inline Heights sectorHeights(const Relief& relief, std::int32_t sector, Fixed x, Fixed y) {
    const auto& room = relief.room(sector);
    return {relief.heightAt(room.floor, x, y), relief.heightAt(room.ceiling, x, y)};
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

    /// One branch for the four sides, since none of them can be foreseen.
    bool crosses(const Box& other) const {
        return ((other.right > box.left) & (other.left < box.right) & (other.top > box.bottom) &
                (other.bottom < box.top)) &&
               splits(other);
    }
};

/// Inclusive; empty if a first is above its last.
struct CellRange {
    int firstX = 0, lastX = -1, firstY = 0, lastY = -1;
};

struct SectorTraits {
    Fixed gravity = fracUnit;
    std::int32_t light = 255;
    bool flipsGravity = false, isDeathPit = false, skyFloor = false, skyCeiling = false, isConvex = false;
};

class Ground {
public:
    explicit Ground(const Map& map);

    const Geometry& geometry() const { return *geometry_; }
    const Relief& relief() const { return *relief_; }
    const Wall& wall(std::int32_t line) const { return walls_[static_cast<std::size_t>(line)]; }
    std::int32_t lineOf(const Wall* wall) const {
        return wall ? static_cast<std::int32_t>(wall - walls_.data()) : none;
    }

    std::int32_t sectorAt(Fixed x, Fixed y) const {
        const auto column = columnOf(x), row = rowOf(y);
        const auto known = column < columns_ && row < rows_
                               ? cellSectors_[static_cast<std::size_t>(cell(column, row))]
                               : none;
        return known != none || walls_.empty() ? known : geometry_->sectorNear(x, y);
    }
    Heights heights(std::int32_t sector, Fixed x, Fixed y) const {
        return sectorHeights(*relief_, sector, x, y);
    }
    Heights heightsAt(Fixed x, Fixed y) const { return heights(sectorAt(x, y), x, y); }
    Heights extentOf(const Slab& slab, Fixed x, Fixed y) const {
        return {relief_->heightAt(slab.bottom, x, y), relief_->heightAt(slab.top, x, y)};
    }
    /// By the sector's own lines, so the void is in none.
    bool isInside(std::int32_t sector, Fixed x, Fixed y) const;
    const SectorTraits& traits(std::int32_t sector) const {
        return traits_[static_cast<std::size_t>(sector + 1)];
    }

    int cellCount() const { return columns_ * rows_; }
    int cell(int x, int y) const { return y * columns_ + x; }
    /// The cells that a search of this box visits.
    CellRange cellsUnder(const Box& box) const {
        const auto firstX = columnOf(box.left), lastX = columnOf(box.right);
        const auto firstY = rowOf(box.bottom), lastY = rowOf(box.top);
        return {firstX > lastX ? 0 : firstX, std::min(lastX, columns_ - 1), firstY > lastY ? 0 : firstY,
                std::min(lastY, rows_ - 1)};
    }
    /// The cells that an object is listed in: none if it sticks out of the map to the west or south.
    CellRange cellsListing(const Box& box) const {
        return {columnOf(box.left), std::min(columnOf(box.right), columns_ - 1), rowOf(box.bottom),
                std::min(rowOf(box.top), rows_ - 1)};
    }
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
    static int cellsBetween(Fixed origin, Fixed coordinate) {
        return static_cast<int>(
            (static_cast<std::uint32_t>(coordinate) - static_cast<std::uint32_t>(origin)) >> cellShift);
    }
    int columnOf(Fixed x) const { return cellsBetween(originX_, x); }
    int rowOf(Fixed y) const { return cellsBetween(originY_, y); }
    /// Calls `visit` for each cell near the segment until it returns false.
    template <class Visit>
    bool everyCellAlong(const Segment& segment, Visit visit) const;
    bool isConvex(std::int32_t sector) const;
    void listWalls();
    void findOpenCells();

    std::shared_ptr<const Geometry> geometry_;
    std::shared_ptr<const Relief> relief_;
    std::vector<Wall> walls_;
    std::vector<SectorTraits> traits_;
    Fixed originX_ = fixedMin, originY_ = fixedMin;
    int columns_ = 512, rows_ = 512;
    std::vector<std::uint32_t> cellStarts_;
    std::vector<const Wall*> cellWalls_;
    /// The sector of each cell that no wall comes near; otherwise `none`.
    std::vector<std::int32_t> cellSectors_;
};

template <class Visit>
bool Ground::everyCellAlong(const Segment& segment, Visit visit) const {
    // The margin covers the rounding of the side tests.
    constexpr double margin = 4 * fracUnit / cellSize;
    const auto x = (double(segment.x) - originX_) / cellSize;
    const auto y = (double(segment.y) - originY_) / cellSize;
    const auto dx = (double(segment.x + segment.dx) - segment.x) / cellSize;
    const auto dy = (double(segment.y + segment.dy) - segment.y) / cellSize;
    const auto firstOf = [](double a, double b) {
        return std::max(int(std::floor(std::min(a, b) - margin)), 0);
    };
    const auto lastOf = [](double a, double b, int count) {
        return std::min(int(std::floor(std::max(a, b) + margin)), count - 1);
    };
    for (int column = firstOf(x, x + dx), end = lastOf(x, x + dx, columns_); column <= end; ++column) {
        const auto yAt = [&](double edge) { return y + dy * std::clamp((edge - x) / dx, 0.0, 1.0); };
        const auto from = dx == 0 ? y : yAt(column - margin);
        const auto to = dx == 0 ? y + dy : yAt(column + 1 + margin);
        for (int row = firstOf(from, to), last = lastOf(from, to, rows_); row <= last; ++row)
            if (!visit(cell(column, row)))
                return false;
    }
    return true;
}

} // namespace diorama::srb2
