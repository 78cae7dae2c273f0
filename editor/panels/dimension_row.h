#pragma once

#include "editor/model/open_level.h"
#include "editor/panels/field_row.h"

namespace diorama::editor {

/// One number of a type's shape, which edits the source that it came from.
struct DimensionRow {
    FieldRow* widget = nullptr;
    /// `differs` where the selected objects do not agree on it.
    std::function<void(const Dimension& dimension, bool differs, const QString& live)> show;
};

/// `prefix` tells its widgets' names from those of the same number in another panel.
DimensionRow makeDimensionRow(OpenLevel& open, const std::string& type, const Dimension& dimension,
                              const QString& prefix = {});

} // namespace diorama::editor
