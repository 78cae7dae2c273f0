#include "editor/panels/flags_row.h"

#include "editor/model/qt_text.h"

#include <QCheckBox>
#include <QGridLayout>

#include <bit>

namespace diorama::editor {

FlagsRow::FlagsRow(const FieldSchema& schema, const std::function<void(std::int64_t, bool)>& set) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 4);
    grid->setSpacing(4);
    const bool areShort =
        std::ranges::all_of(schema.names, [](const NamedValue& flag) { return flag.name.size() <= 6; });
    const int across = areShort ? 3 : 1;
    for (const auto& flag : schema.names) {
        if (!std::has_single_bit(static_cast<std::uint64_t>(flag.value)))
            continue;
        auto* box = new QCheckBox(toQt(flag.name));
        box->setObjectName("flag " + box->text());
        box->setMinimumWidth(1);
        connect(box, &QCheckBox::clicked, this, [set, mask = flag.value](bool isOn) { set(mask, isOn); });
        grid->addWidget(box, grid->count() / across, grid->count() % across);
        boxes_.emplace_back(flag.value, box);
    }
}

void FlagsRow::setValues(std::span<const std::int64_t> values) {
    for (const auto& [mask, box] : boxes_) {
        const auto count =
            std::ranges::count_if(values, [&](std::int64_t value) { return (value & mask) != 0; });
        const auto state = count == 0                    ? Qt::Unchecked
                           : count == std::ssize(values) ? Qt::Checked
                                                         : Qt::PartiallyChecked;
        box->setTristate(state == Qt::PartiallyChecked);
        box->setCheckState(state);
    }
}

} // namespace diorama::editor
