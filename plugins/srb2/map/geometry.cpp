#include "plugins/srb2/map/limits.h"
#include "plugins/srb2/map/sector_finder.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::srb2 {
namespace {

using Wide = __int128;

/// Every lookup reads all the lines of a cell, and every line is listed in all the cells that it crosses.
constexpr std::size_t mostLinesInCell = 5'000;
constexpr std::size_t mostUnitsOfLine = 500'000'000;

/// Where a line meets a horizontal ray: at x = `numerator / rise`.
struct Crossing {
    const Line* line = nullptr;
    Wide numerator = 0;
    /// Upward along the line, so `rise` is positive.
    std::int64_t run = 0, rise = 1;
    bool goesUp = false;

    /// Lines that meet on the ray are compared just below it.
    bool isBefore(const Crossing& other) const {
        const auto lead = numerator * other.rise - other.numerator * rise;
        return lead != 0 ? lead < 0 : Wide{run} * other.rise > Wide{other.run} * rise;
    }
};

double squaredDistance(const MapVertex& from, const MapVertex& to, double x, double y) {
    const double dx = static_cast<double>(to.x) - from.x;
    const double dy = static_cast<double>(to.y) - from.y;
    const double length = dx * dx + dy * dy;
    const double along =
        length == 0 ? 0 : std::clamp(((x - from.x) * dx + (y - from.y) * dy) / length, 0.0, 1.0);
    return std::pow(from.x + along * dx - x, 2) + std::pow(from.y + along * dy - y, 2);
}

} // namespace

struct Geometry::Grid : LineGrid {
    std::optional<SectorFinder> finder;

    /// No point of the cell is nearer than this.
    double squaredGap(std::int64_t across, std::int64_t up, std::int64_t x, std::int64_t y) const {
        const auto gap = [&](std::int64_t start, std::int64_t point) {
            return static_cast<double>(
                std::max<std::int64_t>({start - point - 2, point - start - cellSize - 2, 0}));
        };
        return std::pow(gap(left + across * cellSize, x), 2) + std::pow(gap(bottom + up * cellSize, y), 2);
    }

    void add(std::int32_t line, Span span, MapVertex low, MapVertex high) {
        if (low.y > high.y)
            std::swap(low, high);
        const auto xAt = [&](std::int64_t y, std::int64_t ifLevel) {
            const Wide rise = std::int64_t{high.y} - low.y;
            const Wide climbed = std::clamp<std::int64_t>(y, low.y, high.y) - low.y;
            return rise == 0
                       ? ifLevel
                       : low.x + static_cast<std::int64_t>(climbed * (std::int64_t{high.x} - low.x) / rise);
        };
        for (auto at = row(low.y); at <= row(high.y); ++at) {
            const auto enters = xAt(bottom + at * cellSize, low.x);
            const auto leaves = xAt(bottom + (at + 1) * cellSize, high.x);
            for (auto across = column(std::min(enters, leaves) - 1);
                 across <= column(std::max(enters, leaves) + 1); ++across) {
                auto& cell = cells[at * columns + across];
                cell.push_back(line);
                requireAtMost(cell.size(), mostLinesInCell, "linedefs crowded into one spot", span);
            }
        }
    }
};

void Geometry::index() {
    constexpr std::int64_t smallestCell = 128 << 16;
    constexpr std::int64_t mostCellsAcross = 128;
    auto grid = std::make_shared<Grid>();
    if (!vertices.empty()) {
        const auto [west, east] = std::ranges::minmax_element(vertices, {}, &MapVertex::x);
        const auto [south, north] = std::ranges::minmax_element(vertices, {}, &MapVertex::y);
        const auto width = std::int64_t{east->x} - west->x;
        const auto height = std::int64_t{north->y} - south->y;
        const auto size = std::max(smallestCell, std::max(width, height) / mostCellsAcross);
        static_cast<LineGrid&>(*grid) = {west->x, south->y, size, width / size + 1, height / size + 1};
    }
    grid->cells.resize(grid->columns * grid->rows);
    std::size_t length = 0;
    for (std::int32_t number = 0; const auto& line : lines) {
        const auto &from = vertices[line.from], &to = vertices[line.to];
        length += (std::abs(std::int64_t{to.x} - from.x) + std::abs(std::int64_t{to.y} - from.y)) >> 16;
        requireAtMost(length, mostUnitsOfLine, "units of linedefs, laid end to end", line.span);
        grid->add(number++, line.span, from, to);
    }
    grid->finder.emplace(*this, *grid);
    grid_ = std::move(grid);
}

// The first line east of the point tells its sector. The game puts a point on a level line south of it, one
// on an upright line west of it, and one on any other line behind it.
std::int32_t Geometry::sectorAt(std::int32_t x, std::int32_t y) const {
    if (!grid_)
        return none;
    if (const auto sector = grid_->finder->find(x, y))
        return *sector;
    Crossing first;
    const auto row = grid_->row(y);
    for (auto column = grid_->column(x); column < grid_->columns; ++column) {
        for (const auto number : grid_->cells[row * grid_->columns + column]) {
            const auto& line = lines[number];
            const bool goesUp = vertices[line.from].y < y;
            if (goesUp == (vertices[line.to].y < y))
                continue;
            const auto& low = vertices[goesUp ? line.from : line.to];
            const auto& high = vertices[goesUp ? line.to : line.from];
            Crossing crossing{&line, 0, std::int64_t{high.x} - low.x, std::int64_t{high.y} - low.y, goesUp};
            crossing.numerator = Wide{low.x} * crossing.rise + Wide{std::int64_t{y} - low.y} * crossing.run;
            if (crossing.numerator >= Wide{x} * crossing.rise && (!first.line || crossing.isBefore(first)))
                first = crossing;
        }
        if (first.line && first.numerator < Wide{grid_->left + (column + 1) * grid_->cellSize} * first.rise)
            break;
    }
    if (!first.line)
        return none;
    if (first.run != 0 && first.numerator == Wide{x} * first.rise)
        return first.line->back == none ? first.line->front : first.line->back;
    return first.goesUp ? first.line->back : first.line->front;
}

std::int32_t Geometry::sectorNear(std::int32_t x, std::int32_t y) const {
    if (const auto sector = sectorAt(x, y); sector != none || !grid_ || lines.empty())
        return sector;
    // Of lines that are equally near, the first counts.
    std::pair best{std::numeric_limits<double>::infinity(), 0};
    const auto search = [&](std::int64_t column, std::int64_t row) {
        if (column < 0 || column >= grid_->columns)
            return;
        const auto& cell = grid_->cells[row * grid_->columns + column];
        if (cell.empty() || grid_->squaredGap(column, row, x, y) > best.first)
            return;
        for (const auto number : cell)
            best = std::min(
                best,
                {squaredDistance(vertices[lines[number].from], vertices[lines[number].to], x, y), number});
    };
    const auto column = grid_->column(x), row = grid_->row(y);
    for (std::int64_t ring = 0;
         ring < std::max(grid_->columns, grid_->rows) &&
         static_cast<double>((ring - 1) * grid_->cellSize - 2) <= std::sqrt(best.first);
         ++ring)
        for (auto up = std::max<std::int64_t>(row - ring, 0); up <= std::min(row + ring, grid_->rows - 1);
             ++up)
            for (auto across = column - ring; across <= column + ring;
                 across += std::abs(up - row) == ring ? 1 : 2 * ring)
                search(across, up);
    return lines[best.second].front;
}

std::vector<std::int32_t> Geometry::linesNear(std::int64_t left, std::int64_t bottom, std::int64_t right,
                                              std::int64_t top) const {
    std::vector<std::int32_t> found;
    if (!grid_)
        return found;
    for (auto row = grid_->row(bottom); row <= grid_->row(top); ++row)
        for (auto column = grid_->column(left); column <= grid_->column(right); ++column) {
            const auto& cell = grid_->cells[row * grid_->columns + column];
            found.insert(found.end(), cell.begin(), cell.end());
        }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace diorama::srb2
