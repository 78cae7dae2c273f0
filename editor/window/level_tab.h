#pragma once

#include "editor/viewport/view_options.h"
#include "editor/window/level_export.h"
#include "editor/window/level_files.h"
#include "editor/window/recovery.h"

namespace diorama::editor {

class Commands;
class Stage;
class StatusLine;

/// An open level with all of its widgets, which the window shows while this is the current tab.
class LevelTab {
public:
    LevelTab(std::unique_ptr<Workspace> workspace, OpenRequest openedWith, const ViewOptions& options,
             Commands& commands, QWidget* window);
    ~LevelTab();
    LevelTab(const LevelTab&) = delete;
    LevelTab& operator=(const LevelTab&) = delete;

    /// Never null for a class that `allPanels()` makes.
    template <class Widget>
    Widget* panel() const {
        for (auto* widget : panels)
            if (auto* found = dynamic_cast<Widget*>(widget))
                return found;
        return nullptr;
    }
    LevelExport exporter();
    void remember() const;

    OpenLevel open;
    /// What it was opened with.
    const OpenRequest request;
    LevelFiles files;
    Recovery recovery;
    Stage* const stage;
    StatusLine* const status;
    /// One for each of `allPanels()`.
    std::vector<QWidget*> panels;
    double gridSize;

private:
    QWidget* window_;
};

} // namespace diorama::editor
