#include "plugins/srb2/runtime/ground.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace diorama::srb2 {
namespace {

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

Ground::Ground(const Map& map) : geometry_(map.geometry), relief_(map.relief) {
    const auto& vertices = geometry_->vertices;
    if (!vertices.empty()) {
        const auto [west, east] = std::ranges::minmax(vertices, {}, &MapVertex::x);
        const auto [south, north] = std::ranges::minmax(vertices, {}, &MapVertex::y);
        originX_ = toFixed(west.x >> 16);
        originY_ = toFixed(south.y >> 16);
        columns_ = columnOf(east.x) + 1;
        rows_ = rowOf(north.y) + 1;
    }
    for (const auto& line : geometry_->lines) {
        const auto& from = vertices[static_cast<std::size_t>(line.from)];
        const auto& to = vertices[static_cast<std::size_t>(line.to)];
        const Segment segment{from.x, from.y, to.x - from.x, to.y - from.y};
        walls_.push_back(
            {segment, segment.bounds(), angleOf(segment.dx, segment.dy), line.front, line.back, line.flags});
    }
    traits_.emplace_back();
    for (std::int32_t index = 0; const auto& sector : geometry_->sectors)
        traits_.emplace_back(traitsOf(sector, map.format)).isConvex = isConvex(index++);
    listWalls();
    findOpenCells();
}

bool Ground::isConvex(std::int32_t sector) const {
    constexpr std::size_t mostSides = 64;
    const auto& lines = relief_->room(sector).lines;
    if (lines.size() > mostSides)
        return false;
    for (const auto line : lines)
        for (const auto other : lines) {
            const auto& edge = wall(line);
            const auto leftward = double(edge.dx) * (double(wall(other).y) - edge.y) -
                                  double(edge.dy) * (double(wall(other).x) - edge.x);
            if (edge.front == sector ? leftward > 0 : leftward < 0)
                return false;
        }
    return true;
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

bool Ground::isInside(std::int32_t sector, Fixed x, Fixed y) const {
    bool inside = sector == none;
    for (const auto line : relief_->room(sector).lines) {
        const auto& edge = wall(line);
        if (edge.front == edge.back || edge.dy == 0 || y <= edge.box.bottom || y > edge.box.top)
            continue;
        const auto lowX = edge.dy > 0 ? edge.x : edge.x + edge.dx;
        inside ^= lowX + std::int64_t{edge.dx} * (y - edge.box.bottom) / edge.dy < x;
    }
    return inside;
}

Point Ground::offCellEdges(const Point& point) const {
    const auto nudge = [](Fixed offset) { return offset % (1 << cellShift) == 0 ? fracUnit : 0; };
    return point + Point{nudge(point.x - originX_), nudge(point.y - originY_)};
}

} // namespace diorama::srb2
