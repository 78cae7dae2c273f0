#pragma once

#include "editor/window/panels.h"

#include <QDockWidget>

#include <set>
#include <vector>

class QMainWindow;

namespace diorama::editor {

/// A dock for each of `allPanels()`, known by its title. They outlast the levels whose widgets they hold.
class Docks {
public:
    explicit Docks(QMainWindow& window);

    QDockWidget& operator[](const QString& title) const;
    /// Brings it to the front, with enough room to be of use.
    void reveal(const QString& title);
    /// Whether it is open and not behind another.
    bool isInFront(const QString& title) const;
    /// Shows a level's widgets, one for each panel, and puts away the panels that it has no use for.
    void hold(const OpenLevel& open, std::span<QWidget* const> widgets);
    /// Leaves the widgets with no parent.
    void release();

    void resetLayout();
    /// Call it as the window is resized.
    void adaptToWidth();
    /// Remembers the layout, and closes every panel until `restoreLayout`.
    void putAway();
    void saveLayout();
    void restoreLayout();

private:
    std::vector<QDockWidget*> docksAt(DockPlace place) const;
    void stackOn(QDockWidget* front, DockPlace place);
    int scriptsWidth() const;
    void arrangeRightSide();

    QMainWindow& window_;
    bool isWide_ = false;
    std::vector<QDockWidget*> docks_;
    /// Closed only because the level has no use for them.
    std::set<QDockWidget*> unused_;
};

} // namespace diorama::editor
