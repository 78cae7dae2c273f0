#include "editor/panels/history_panel.h"

#include "editor/look/theme.h"
#include "editor/model/qt_text.h"

namespace diorama::editor {

HistoryPanel::HistoryPanel(OpenLevel& open) : open_(open) {
    setObjectName("history");
    setAccessibleName("Undo history");
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&open, &OpenLevel::historyChanged, this, &HistoryPanel::refresh);
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            open_.travelTo(row);
    });
}

void HistoryPanel::showEvent(QShowEvent* event) {
    QListWidget::showEvent(event);
    refresh();
}

void HistoryPanel::refresh() {
    const auto& history = open_.workspace().history();
    if (!isVisible() || history.inGesture())
        return;
    const QSignalBlocker quiet(this);
    auto names = history.stepNames();
    names.insert(names.begin(), "As opened");
    const int done = static_cast<int>(history.doneCount());
    while (count() > std::ssize(names))
        delete takeItem(count() - 1);
    for (int row = 0; row < std::ssize(names); ++row) {
        auto* step = row < count() ? item(row) : new QListWidgetItem(this);
        auto style = font();
        style.setItalic(row > done);
        step->setText(toQt(names[row]));
        step->setFont(style);
        step->setSizeHint({0, 24});
        step->setData(Qt::ForegroundRole, row > done ? QVariant(theme().faintText) : QVariant());
    }
    setCurrentRow(done);
}

} // namespace diorama::editor
