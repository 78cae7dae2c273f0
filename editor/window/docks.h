#pragma once

#include <QDockWidget>

#include <array>

class QMainWindow;

namespace diorama::editor {

/// The window's panels, and where they sit. They outlast the level whose widgets they hold.
class Docks {
public:
    enum Name : std::uint8_t { Outliner, Palette, Scripts, Inspector, Problems, Events, Tables, Count };

    explicit Docks(QMainWindow& window);

    QDockWidget& operator[](Name name) const { return *docks_[name]; }
    /// Brings it to the front, with enough room to be of use.
    void reveal(Name name);
    /// Whether it is open and not behind another.
    bool isInFront(Name name) const;
    void resetLayout();
    /// Call it as the window is resized.
    void adaptToWidth();
    void saveLayout() const;
    void restoreLayout();

private:
    int scriptsWidth() const;
    void arrangeRightSide();

    QMainWindow& window_;
    bool isWide_ = false;
    std::array<QDockWidget*, Count> docks_{};
};

} // namespace diorama::editor
