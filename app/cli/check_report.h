// What `check` found, as CSV or as JSON. docs/your-build.md has the shape.
#pragma once

#include "core/base/diagnostics.h"
#include "core/level/level.h"

#include <span>

namespace diorama::cli {

struct BudgetRow {
    Budget budget;
    /// The first at the peak; none for a table.
    std::optional<std::int64_t> frame;
    /// For the pool: the object that the most others came from, and how many.
    std::string spawner;
    std::optional<std::int64_t> index;
    std::optional<std::int64_t> spawned;
};

std::string budgetsAsCsv(std::span<const BudgetRow> rows);

/// `level` is null if it could not be read.
std::string checkAsJson(const Diagnostics& diagnostics, const Level* level, std::span<const BudgetRow> rows);

} // namespace diorama::cli
