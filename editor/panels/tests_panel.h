#pragma once

#include "editor/model/behaviour_tests.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace diorama::editor {

class Commands;

/// Records, runs and explains the level's behaviour tests.
class TestsPanel : public QWidget {
public:
    TestsPanel(OpenLevel& open, Commands& commands);

    void runAll() { tests_.runAll(); }
    /// Asks for its name. False if there is no new test.
    bool record();
    /// Offers what could be expected of the selected object, and of the pool, at this frame.
    void chooseExpectation(const QPoint& top);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void goTo(const QTreeWidgetItem* row);
    void expect(const Expectation& expectation);

    OpenLevel& open_;
    BehaviourTests tests_{open_};
    QTreeWidget* rows_;
    QLabel* placeholder_;
    QLabel* summary_;
    QPushButton* cancel_;
    /// The one that expectations go into, while its input is the run's.
    FileId current_;
    /// It waits for its box to be drawn.
    std::optional<Expectation> unboxed_;
};

} // namespace diorama::editor
