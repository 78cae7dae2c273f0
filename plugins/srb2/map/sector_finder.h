#pragma once

#include "plugins/srb2/map/map.h"

#include <algorithm>
#include <atomic>
#include <span>

namespace diorama::srb2 {

/// Square cells, each listing the lines that pass through it.
struct LineGrid {
    std::int64_t left = 0, bottom = 0, cellSize = 1, columns = 1, rows = 1;
    std::vector<std::vector<std::int32_t>> cells;

    std::int64_t column(std::int64_t x) const {
        return std::clamp<std::int64_t>((x - left) / cellSize, 0, columns - 1);
    }
    std::int64_t row(std::int64_t y) const {
        return std::clamp<std::int64_t>((y - bottom) / cellSize, 0, rows - 1);
    }
};

/// Gives what `Geometry::sectorAt` would, wherever that is quick to tell. Any thread may ask.
class SectorFinder {
public:
    /// It keeps `grid`.
    SectorFinder(const Geometry& geometry, const LineGrid& grid);

    /// Empty on a line, or where two meet, since rounding could matter there.
    std::optional<std::int32_t> find(std::int32_t x, std::int32_t y) const {
        const auto column = static_cast<std::uint64_t>(x - left_ - 1) >> squareShift_;
        const auto row = static_cast<std::uint64_t>(y - bottom_ - 1) >> squareShift_;
        if (column >= columns_ || row >= rows_)
            return castRay(x, y);
        auto known = squares_[row * columns_ + column].load(std::memory_order_relaxed);
        if (known == unasked)
            known = settleSquare(column, row);
        return known == mixed ? castRay(x, y) : known - 1;
    }

private:
    static constexpr std::uint16_t unasked = 0, mixed = 0xFFFF;

    /// A line that is not level. A ray meets it above its low end, up to its high one.
    struct Edge {
        std::int32_t lowY = 0, highY = 0, lowX = 0;
        std::int32_t sectorToTheWest = none;
        double runPerRise = 0;

        double xAt(double y) const { return lowX + (y - lowY) * runPerRise; }
    };
    struct Listed {
        std::int32_t line = 0, cellLeft = 0;
    };

    /// From the cell of `x` to the end of the row.
    std::span<const Listed> eastOf(std::int64_t x, std::int64_t row) const;
    std::optional<std::int32_t> castRay(std::int64_t x, std::int64_t y) const;
    std::uint16_t settleSquare(std::uint64_t column, std::uint64_t row) const;
    /// Whether a ray from anywhere in the square, whose west and south sides are not part of it, finds this.
    bool isAllOf(std::int32_t sector, std::int64_t west, std::int64_t south) const;

    const LineGrid& grid_;
    /// By line.
    std::vector<Edge> edges_;
    /// The grid's cells end to end and without their level lines, so that a ray skips the empty ones.
    std::vector<Listed> listed_;
    std::vector<std::uint32_t> cellStarts_;

    /// Small squares remember 1 + their sector, once they have been asked about.
    std::int64_t left_, bottom_;
    int squareShift_ = 21;
    std::uint64_t columns_ = 0, rows_ = 0;
    mutable std::vector<std::atomic<std::uint16_t>> squares_;
};

} // namespace diorama::srb2
