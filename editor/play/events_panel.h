#pragma once

#include "editor/model/open_level.h"

#include <QTimer>
#include <QWidget>

#include <array>

class QCheckBox;
class QLabel;
class QTreeView;

namespace diorama::editor {

/// What a run did, up to the frame that it is at, that the viewport cannot show.
class EventsPanel : public QWidget {
public:
    explicit EventsPanel(OpenLevel& open);

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Rows;

    QWidget* makeFilters();
    void refresh();

    OpenLevel& open_;
    /// It outlasts the run, so that the list can be read afterwards.
    std::shared_ptr<const Moment> moment_;
    Rows* rows_;
    QTreeView* view_;
    QLabel* placeholder_;
    /// By `Event::Kind`.
    std::array<QCheckBox*, 4> filters_{};
    QTimer pacing_;
};

} // namespace diorama::editor
