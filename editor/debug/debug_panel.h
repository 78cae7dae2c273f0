#pragma once

#include "editor/debug/debugging.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTabWidget;
class QTreeWidget;

namespace diorama::editor {

class Commands;
class VariableTree;

/// Why it has stopped and in whose code, the call stack, the variables and the breakpoints.
class DebugPanel : public QWidget {
public:
    DebugPanel(OpenLevel& open, Commands& commands);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeHeader(Commands& commands);
    QWidget* makeVariables();
    QString statusText() const;
    void showStatus();
    void showStack();
    void showVariables();
    void addWatch();
    void removeWatch(const QString& watch);
    void showMenu(const QPoint& point);

    OpenLevel& open_;
    Debugging& debugging_;
    QLabel* status_;
    QPushButton* again_;
    QTabWidget* lists_;
    QTreeWidget* stack_;
    QLabel* noStack_;
    VariableTree* variables_;
    QLineEdit* watch_;
    std::shared_ptr<const Pause> shown_;
};

} // namespace diorama::editor
