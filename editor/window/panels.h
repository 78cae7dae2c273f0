// The one list of the window's panels.
#pragma once

#include <QString>

#include <functional>
#include <span>

class QWidget;

namespace diorama::editor {

class Commands;
class OpenLevel;

/// Panels in one place share it as tabs, and the first is in front.
enum class DockPlace : std::uint8_t {
    UpperLeft,
    LowerLeft,
    Middle, ///< between the viewport and the right; in a small window, one with the right
    Right,
    Bottom,
    Strip, ///< beneath the bottom
};

struct Panel {
    /// Also names its dock in a stored layout, and after "show", its command.
    QString title;
    DockPlace place = DockPlace::Bottom;
    QString keys;
    /// Called once for each open level.
    std::function<QWidget*(OpenLevel&, Commands&)> make;
    bool startsOpen = false;
    /// Gives why a level has no use for it, or nothing. May be empty.
    std::function<QString(const OpenLevel&)> obstacle;
    /// What it opens with, at the bottom.
    int height = 160;
};

std::span<const Panel> allPanels();

} // namespace diorama::editor
