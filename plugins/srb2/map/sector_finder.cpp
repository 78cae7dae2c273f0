#include "plugins/srb2/map/sector_finder.h"

namespace diorama::srb2 {
namespace {

/// Far more than floating point can be off by, and less than the least step of a coordinate.
constexpr double doubt = 0.25;
constexpr double never = 1e20;
constexpr std::int64_t mostSquaresAcross = 1024;
/// Among more, a square is taken to be mixed.
constexpr std::size_t mostEdgesForASquare = 64;

} // namespace

SectorFinder::SectorFinder(const Geometry& geometry, const LineGrid& grid)
    : grid_(grid), left_(grid.left), bottom_(grid.bottom) {
    for (const auto& line : geometry.lines) {
        const auto &from = geometry.vertices[line.from], &to = geometry.vertices[line.to];
        const auto &low = from.y < to.y ? from : to, &high = from.y < to.y ? to : from;
        const auto rise = static_cast<double>(high.y) - low.y;
        edges_.push_back({low.y, high.y, low.x, from.y < to.y ? line.back : line.front,
                          rise == 0 ? 0 : (static_cast<double>(high.x) - low.x) / rise});
    }
    for (std::int64_t cell = 0; cell < std::ssize(grid.cells); ++cell) {
        cellStarts_.push_back(static_cast<std::uint32_t>(listed_.size()));
        for (const auto line : grid.cells[cell])
            if (edges_[line].lowY != edges_[line].highY)
                listed_.push_back(
                    {line, static_cast<std::int32_t>(left_ + cell % grid.columns * grid.cellSize)});
    }
    cellStarts_.push_back(static_cast<std::uint32_t>(listed_.size()));

    const auto width = grid.columns * grid.cellSize, height = grid.rows * grid.cellSize;
    while (std::max(width, height) >> squareShift_ > mostSquaresAcross)
        ++squareShift_;
    columns_ = static_cast<std::uint64_t>(width >> squareShift_);
    rows_ = static_cast<std::uint64_t>(height >> squareShift_);
    squares_ = std::vector<std::atomic<std::uint16_t>>(columns_ * rows_);
}

std::span<const SectorFinder::Listed> SectorFinder::eastOf(std::int64_t x, std::int64_t row) const {
    return {listed_.data() + cellStarts_[row * grid_.columns + grid_.column(x)],
            listed_.data() + cellStarts_[(row + 1) * grid_.columns]};
}

std::optional<std::int32_t> SectorFinder::castRay(std::int64_t x, std::int64_t y) const {
    const auto start = static_cast<double>(x);
    double nearest = never;
    const Edge* first = nullptr;
    for (const auto& item : eastOf(x, grid_.row(y))) {
        if (item.cellLeft > nearest + doubt)
            break;
        const auto& edge = edges_[item.line];
        if (y <= edge.lowY || y > edge.highY || &edge == first)
            continue;
        const auto meets = edge.xAt(static_cast<double>(y));
        if (meets < start - doubt || meets > nearest + doubt)
            continue;
        if (meets < start + doubt || meets > nearest - doubt)
            return std::nullopt;
        nearest = meets;
        first = &edge;
    }
    return first ? first->sectorToTheWest : none;
}

std::uint16_t SectorFinder::settleSquare(std::uint64_t column, std::uint64_t row) const {
    const auto west = left_ + static_cast<std::int64_t>(column << squareShift_);
    const auto south = bottom_ + static_cast<std::int64_t>(row << squareShift_);
    const auto sector = castRay(west + 1, south + 1).value_or(none);
    const auto known = sector != none && sector + 1 < mixed && isAllOf(sector, west, south)
                           ? static_cast<std::uint16_t>(sector + 1)
                           : mixed;
    squares_[row * columns_ + column].store(known, std::memory_order_relaxed);
    return known;
}

// It is so if the sector's own edges hide all others, at every height of the square.
bool SectorFinder::isAllOf(std::int32_t sector, std::int64_t west, std::int64_t south) const {
    const auto east = west + (std::int64_t{1} << squareShift_), north = south + (east - west);
    struct Part {
        std::int64_t lowY, highY;
        double furthest;
    };
    std::vector<Part> own;
    double nearestOther = never;
    for (auto row = grid_.row(south + 1); row <= grid_.row(north); ++row)
        for (std::size_t count = 0; const auto& item : eastOf(west + 1, row)) {
            if (item.cellLeft > nearestOther)
                break;
            // Any of the rest may be another's.
            if (++count > mostEdgesForASquare) {
                nearestOther = item.cellLeft;
                break;
            }
            const auto& edge = edges_[item.line];
            const auto low = std::max<std::int64_t>(edge.lowY, south);
            const auto high = std::min<std::int64_t>(edge.highY, north);
            if (low >= high)
                continue;
            const auto atLow = edge.xAt(static_cast<double>(low)),
                       atHigh = edge.xAt(static_cast<double>(high));
            const auto nearest = std::min(atLow, atHigh), furthest = std::max(atLow, atHigh);
            if (furthest < static_cast<double>(west) + doubt)
                continue;
            // A point on an upright line is west of it.
            if (nearest < static_cast<double>(east) + (edge.runPerRise == 0 ? 0 : doubt))
                return false;
            if (edge.sectorToTheWest == sector)
                own.push_back({low, high, furthest});
            else
                nearestOther = std::min(nearestOther, nearest);
        }
    std::ranges::sort(own, [](const Part& a, const Part& b) { return a.lowY < b.lowY; });
    auto hiddenUpTo = south;
    for (const auto& part : own)
        if (part.lowY <= hiddenUpTo && part.furthest < nearestOther - doubt)
            hiddenUpTo = std::max(hiddenUpTo, part.highY);
    return hiddenUpTo == north;
}

} // namespace diorama::srb2
