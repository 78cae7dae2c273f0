#pragma once

#include "editor/debug/debugging.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace diorama::editor {

/// The breakpoints and the breaks on fields, with the means to add the latter and to narrow the former.
class BreakpointList : public QWidget {
public:
    explicit BreakpointList(OpenLevel& open);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    QString nameOf(const DebugTarget& target) const;
    void addFieldBreak();
    void removeRow(int row);
    void visitRow(int row);

    OpenLevel& open_;
    Debugging& debugging_;
    QListWidget* list_;
    QLabel* placeholder_;
    QLineEdit* field_;
    QCheckBox* onlySelected_;
};

} // namespace diorama::editor
