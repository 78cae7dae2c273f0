#pragma once

#include "editor/viewport/viewport.h"

class QLabel;
class QToolButton;

namespace diorama::editor {

/// What the status bar says about the open level.
class StatusLine : public QWidget {
public:
    StatusLine(OpenLevel& open, Viewport& viewport, const ViewOptions& options, QAction* showProblems);
    void refresh();

private:
    void showCount();

    const OpenLevel& open_;
    const Viewport& viewport_;
    const ViewOptions& options_;
    QLabel* hint_;
    QLabel* position_;
    QLabel* selection_;
    QLabel* grid_;
    QLabel* count_;
    QToolButton* problems_;
};

} // namespace diorama::editor
