#pragma once

#include "core/level/schema.h"

#include <QWidget>

#include <functional>
#include <span>

class QCheckBox;

namespace diorama::editor {

/// A check box for each named bit of a field.
class FlagsRow : public QWidget {
public:
    FlagsRow(const FieldSchema& schema, const std::function<void(std::int64_t mask, bool isOn)>& set);
    /// A bit that only some of them have is half ticked.
    void setValues(std::span<const std::int64_t> values);

private:
    std::vector<std::pair<std::int64_t, QCheckBox*>> boxes_;
};

} // namespace diorama::editor
