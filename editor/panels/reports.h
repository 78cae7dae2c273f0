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

} // namespace diorama::editor
