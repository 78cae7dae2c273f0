#include "editor/window/main_window.h"

#include "editor/look/icons.h"

#include <QToolBar>
#include <QToolButton>

namespace diorama::editor {

void MainWindow::addToolBar() {
    toolBar_ = QMainWindow::addToolBar("Tools");
    toolBar_->setObjectName("toolBar");
    toolBar_->setMovable(false);
    toolBar_->setIconSize({16, 16});
    toolBar_->toggleViewAction()->setVisible(false);
    toolBar_->hide();
    setContextMenuPolicy(Qt::NoContextMenu);
    for (const auto& id :
         QString(
             "selectTool moveTool rotateTool scaleTool shapesTool brushTool | undo redo | save "
             "export exportAndRun ~ play simulate pause stop | "
             "restart stepBack step speed showTimeline thisRun ~ snap grid | plan collision shapes screen")
             .split(' ')) {
        if (id == "|") {
            toolBar_->addSeparator();
        } else if (id == "~") {
            auto* gap = new QWidget;
            gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
            toolBar_->addWidget(gap);
        } else {
            toolBar_->addAction(commands_[id]);
        }
    }
    commands_["showTimeline"]->setIcon(icon("clock-history"));
    commands_["play"]->setIcon(icon("play", &Theme::playing));
    for (const auto* id : {"play", "export"}) {
        commands_[id]->setIconText(' ' + commands_[id]->text().remove('&'));
        static_cast<QToolButton*>(toolBar_->widgetForAction(commands_[id]))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
}

} // namespace diorama::editor
