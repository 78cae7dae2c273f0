#pragma once

#include "core/level/schema.h"

namespace diorama {

/// A file of rows and columns, as the table view shows it.
struct Table {
    std::vector<FieldSchema> columns;
    /// Each has a value for each column.
    std::vector<std::vector<Value>> rows;
};

/// Rows are counted as they were before the edit.
struct TableEdit {
    struct Set {
        std::size_t row = 0;
        std::size_t column = 0;
        Value value;
    };

    std::vector<Set> sets;
    /// Go after the other rows: a copy of that row, or with none, the columns' fallbacks.
    std::vector<std::optional<std::size_t>> adds;
    std::vector<std::size_t> removes;
};

} // namespace diorama
