// The two lists whose rows lead to a source line.
#pragma once

#include "editor/model/open_level.h"

#include <QWidget>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace diorama::editor {

class ReportList : public QWidget {
protected:
    ReportList(const QString& name, const QString& emptyText);
    void showIfFilled();
    QTreeWidget& rows() const { return *rows_; }

private:
    QTreeWidget* rows_;
    QLabel* placeholder_;
};

class ProblemsPanel : public ReportList {
public:
    explicit ProblemsPanel(OpenLevel& open);
    void goToNext();

private:
    void refresh();
    void goTo(const QTreeWidgetItem* row);

    OpenLevel& open_;
};

/// What a run did that the viewport cannot show, such as a sound.
class EventsPanel : public ReportList {
public:
    explicit EventsPanel(OpenLevel& open);

private:
    void add(const std::vector<LoggedEvent>& events);

    std::deque<Span> spans_;
};

} // namespace diorama::editor
