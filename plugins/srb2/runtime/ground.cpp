#include "plugins/srb2/runtime/ground.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace diorama::srb2 {
namespace {

constexpr int cellShift = 23;
constexpr double cellSize = 1 << cellShift;

int cellIndex(Fixed coordinate, Fixed origin) {
    return static_cast<int>(static_cast<std::uint32_t>(coordinate - origin) >> cellShift);
}

/// Sight works in whole units, and has a third answer for a point on the line.
int coarseSide(const Segment& line, Fixed x, Fixed y) {
    const auto offsetX = x - line.x;
    const auto offsetY = y - line.y;
    if (line.dx == 0 || line.dy == 0)
        return (line.dx == 0 ? offsetX : offsetY) == 0 ? 0 : line.isBehind(x, y) ? 1 : -1;
    const auto order = (offsetY >> 16) * (line.dx >> 16) <=> (line.dy >> 16) * (offsetX >> 16);
    return order < 0 ? -1 : order > 0;
}

bool separatesEnds(const Segment& line, const Segment& other) {
    return coarseSide(line, other.x, other.y) != coarseSide(line, other.x + other.dx, other.y + other.dy);
}

SectorTraits traitsOf(const Sector& sector, MapFormat format) {
    const auto binaryDamage = format == MapFormat::Binary ? sector.special & 15 : 0;
    return {sector.gravity,
            sector.light,
            sector.flipsGravity,
            binaryDamage == 6 || binaryDamage == 7 || toLower(sector.damageType).starts_with("deathpit"),
            sector.floor.texture == "F_SKY1",
            sector.ceiling.texture == "F_SKY1"};
}

} // namespace

bool Segment::isBehind(Fixed atX, Fixed atY) const {
    if (dx == 0)
        return atX <= x ? dy > 0 : dy < 0;
    if (dy == 0)
        return atY <= y ? dx < 0 : dx > 0;
    return fixedMul(atY - y, dx >> 16) >= fixedMul(dy >> 16, atX - x);
}

bool Segment::splits(const Box& box) const {
    if (dx == 0)
        return box.left < x && x <= box.right;
    if (dy == 0)
        return box.bottom <= y && y < box.top;
    const bool rises = (dx > 0) == (dy > 0);
    return isBehind(box.left, rises ? box.top : box.bottom) !=
           isBehind(box.right, rises ? box.bottom : box.top);
}

Fixed Segment::crossing(const Segment& other) const {
    const auto area = fixedMul(other.dy >> 8, dx) - fixedMul(other.dx >> 8, dy);
    const auto lead = fixedMul((other.x - x) >> 8, other.dy) + fixedMul((y - other.y) >> 8, other.dx);
    return area == 0 ? 0 : fixedDiv(lead, area);
}

Box Segment::bounds() const {
    return {std::min(x, x + dx), std::min(y, y + dy), std::max(x, x + dx), std::max(y, y + dy)};
}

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

Ground::Ground(std::shared_ptr<const Geometry> geometry, MapFormat format) : geometry_(std::move(geometry)) {
    const auto& vertices = geometry_->vertices;
    if (!vertices.empty()) {
        const auto [west, east] = std::ranges::minmax(vertices, {}, &MapVertex::x);
        const auto [south, north] = std::ranges::minmax(vertices, {}, &MapVertex::y);
        originX_ = toFixed(west.x >> 16);
        originY_ = toFixed(south.y >> 16);
        columns_ = cellIndex(east.x, originX_) + 1;
        rows_ = cellIndex(north.y, originY_) + 1;
    }
    for (const auto& line : geometry_->lines) {
        const auto& from = vertices[static_cast<std::size_t>(line.from)];
        const auto& to = vertices[static_cast<std::size_t>(line.to)];
        const Segment segment{from.x, from.y, to.x - from.x, to.y - from.y};
        walls_.push_back(
            {segment, segment.bounds(), angleOf(segment.dx, segment.dy), line.front, line.back, line.flags});
    }
    traits_.emplace_back();
    for (const auto& sector : geometry_->sectors)
        traits_.push_back(traitsOf(sector, format));
    listWalls();
    findOpenCells();
}

void Ground::listWalls() {
    cellStarts_.assign(static_cast<std::size_t>(cellCount()) + 1, 0);
    for (const auto& wall : walls_)
        everyCellAlong(wall, [&](int at) { return ++cellStarts_[static_cast<std::size_t>(at)] != 0; });
    std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
    cellWalls_.resize(cellStarts_.back());
    // Filling each cell from its end leaves the starts right, and the last wall first.
    for (const auto& wall : walls_)
        everyCellAlong(wall, [&](int at) {
            cellWalls_[--cellStarts_[static_cast<std::size_t>(at)]] = &wall;
            return true;
        });
}

void Ground::findOpenCells() {
    cellSectors_.assign(static_cast<std::size_t>(cellCount()), none);
    if (walls_.empty())
        return;
    for (int row = 0; row < rows_; ++row)
        for (int column = 0; column < columns_; ++column) {
            const auto at = cell(column, row);
            if (!wallsIn(at).empty())
                continue;
            cellSectors_[static_cast<std::size_t>(at)] =
                column > 0 && wallsIn(at - 1).empty()
                    ? cellSectors_[static_cast<std::size_t>(at - 1)]
                    : geometry_->sectorAt(originX_ + (column << cellShift), originY_ + (row << cellShift));
        }
}

std::int32_t Ground::sectorAt(Fixed x, Fixed y) const {
    const auto column = cellIndex(x, originX_);
    const auto row = cellIndex(y, originY_);
    const auto known =
        column < columns_ && row < rows_ ? cellSectors_[static_cast<std::size_t>(cell(column, row))] : none;
    return known != none || walls_.empty() ? known : geometry_->sectorNear(x, y);
}

Opening Ground::opening(const Wall& wall, Fixed x, Fixed y) const {
    const auto front = heights(wall.front, x, y);
    const auto back = heights(wall.back, x, y);
    return {{std::max(front.floor, back.floor), std::min(front.ceiling, back.ceiling)},
            {std::min(front.floor, back.floor), std::max(front.ceiling, back.ceiling)}};
}

CellRange Ground::cellsUnder(const Box& box) const {
    const auto firstX = cellIndex(box.left, originX_);
    const auto lastX = cellIndex(box.right, originX_);
    const auto firstY = cellIndex(box.bottom, originY_);
    const auto lastY = cellIndex(box.top, originY_);
    return {firstX > lastX ? 0 : firstX, std::min(lastX, columns_ - 1), firstY > lastY ? 0 : firstY,
            std::min(lastY, rows_ - 1)};
}

CellRange Ground::cellsListing(const Box& box) const {
    return {cellIndex(box.left, originX_), std::min(cellIndex(box.right, originX_), columns_ - 1),
            cellIndex(box.bottom, originY_), std::min(cellIndex(box.top, originY_), rows_ - 1)};
}

Point Ground::offCellEdges(const Point& point) const {
    const auto nudge = [](Fixed offset) { return offset % (1 << cellShift) == 0 ? fracUnit : 0; };
    return point + Point{nudge(point.x - originX_), nudge(point.y - originY_)};
}

bool Ground::isInSight(const Point& eye, const Point& feet, Fixed height) const {
    const Segment ray{eye.x, eye.y, feet.x - eye.x, feet.y - eye.y};
    const auto reach = ray.bounds();
    // What still shows, as heights from the eye at the far end. Each edge on the way can only narrow it.
    auto lowest = feet.z - eye.z;
    auto highest = lowest + height;
    const auto letsThrough = [&](const Wall* wall) {
        const auto& box = wall->box;
        if (box.left > reach.right || box.right < reach.left || box.bottom > reach.top ||
            box.top < reach.bottom || !separatesEnds(ray, *wall) || !separatesEnds(*wall, ray))
            return true;
        if (wall->back == none || !(wall->flags & Line::TwoSided))
            return false;
        const auto part = ray.crossing(*wall);
        const auto [gap, outer] =
            opening(*wall, ray.x + fixedMul(ray.dx, part), ray.y + fixedMul(ray.dy, part));
        const bool hasStep = gap.floor != outer.floor;
        const bool hasLintel = gap.ceiling != outer.ceiling;
        if (hasStep)
            lowest = std::max(lowest, fixedDiv(gap.floor - eye.z, part));
        if (hasLintel)
            highest = std::min(highest, fixedDiv(gap.ceiling - eye.z, part));
        return !(hasStep || hasLintel) || (gap.floor < gap.ceiling && lowest < highest);
    };
    return everyCellAlong(ray, [&](int at) { return std::ranges::all_of(wallsIn(at), letsThrough); });
}

} // namespace diorama::srb2
