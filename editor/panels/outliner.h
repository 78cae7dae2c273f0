#pragma once

#include "editor/panels/placement_list.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;
class QTreeView;

namespace diorama::editor {

class Commands;

class Outliner : public QWidget {
public:
    Outliner(OpenLevel& open, Commands& commands);
    void focusFilter();
    /// The layer, group or object that is current.
    void rename();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void showSelection();
    void takeSelection();
    /// False if nothing there takes a click for itself.
    bool pressSwitch(const QPoint& point);
    void showMenu(const QPoint& point);

    OpenLevel& open_;
    Commands& commands_;
    PlacementList list_{open_};
    QLineEdit* filter_;
    QToolButton* sorts_;
    QTreeView* view_;
    QLabel* placeholder_;
    bool isSyncing_ = false;
};

} // namespace diorama::editor
