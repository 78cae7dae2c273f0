#include "editor/window/main_window.h"

#include "core/level/tile_edits.h"
#include "editor/model/object_edits.h"
#include "editor/panels/outliner.h"
#include "editor/panels/tile_panel.h"
#include "editor/viewport/viewport.h"
#include "editor/window/level_tab.h"

#include <QActionGroup>
#include <QMenuBar>

namespace diorama::editor {

void MainWindow::addEditMenu() {
    auto* menu = menuBar()->addMenu("&Edit");
    const auto add = [&](Commands::Spec spec, const std::function<void(OpenLevel&)>& run) {
        menu->addAction(commands_.add(std::move(spec), [=, this] { run(*level_); }));
    };
    const auto needsStep = [this](bool (History::*has)() const) {
        return needsLevel(
            [=, this] { return unless((level_->workspace().history().*has)(), "There is no such step"); });
    };
    add({"undo", "&Undo", "Ctrl+Z", needsStep(&History::canUndo), "arrow-90deg-left"}, &OpenLevel::undo);
    add({"redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", needsStep(&History::canRedo), "arrow-90deg-right"},
        &OpenLevel::redo);
    menu->addSeparator();
    add({"cut", "Cu&t", "Ctrl+X", needsSelection()}, [](OpenLevel& open) {
        copySelection(open);
        deleteSelection(open);
    });
    add({"copy", "&Copy", "Ctrl+C", needsSelection()}, copySelection);
    add({"paste", "&Paste", "Ctrl+V", needsLevel()}, [this](OpenLevel& open) {
        if (open.description().dimensions == 3)
            return paste(open, viewport()->landingPlaceFor({}, viewport()->pointerInLevel()));
        const double step = options_.snaps ? options_.gridSize : 1;
        const auto point = viewport()->pointerInLevel() / step;
        paste(open, Vec3(std::floor(point.x), std::floor(point.y), 0) * step);
    });
    add({"pasteInPlace", "Paste in Place", "Ctrl+Shift+V", needsLevel()},
        [](OpenLevel& open) { paste(open, std::nullopt); });
    add({"duplicate", "&Duplicate", "Ctrl+D", needsSelection()}, duplicateSelection);
    add({"delete", "De&lete", "Del", needsSelection()}, deleteSelection);
    menu->addSeparator();
    add({"selectAll", "Select All", "Ctrl+A", needsLevel()}, selectAll);
    add({"selectNone", "Select None", "Ctrl+Shift+A", needsSelection()},
        [](OpenLevel& open) { open.select({}); });
    add({"selectSame", "Select Same Type", "", needsSelection()}, selectSameType);
    add({"find", "Find Objects", "Ctrl+F", needsLevel()}, [this](OpenLevel&) {
        docks_.reveal("Outliner");
        tab_->panel<Outliner>()->focusFilter();
    });
    addAction(commands_.add({"escape", "Cancel or Deselect", "Esc", needsLevel()}, [this] {
        if (viewport()->escape())
            return;
        if (!viewport()->hasFocus())
            viewport()->setFocus();
        else if (options_.tool != Tool::Select)
            commands_["selectTool"]->trigger();
        else
            level_->inspectType({});
    }));
    menu->addSeparator();
    addToolCommands(menu->addMenu("T&ools"));
    menu->addSeparator();
    menu->addAction(
        commands_.add({"commands", "Find a Command…", "Ctrl+Shift+P"}, [this] { chooseCommand(); }));
    menu->addAction(
        commands_.add({"shortcuts", "&Keyboard Shortcuts…"}, [this] { editShortcuts(commands_, this); }));
}

void MainWindow::addToolCommands(QMenu* menu) {
    auto* tools = new QActionGroup(this);
    const auto addTool = [&](Tool tool, Commands::Spec spec) {
        menu->addAction(commands_.add(std::move(spec), [=, this] {
            options_.tool = tool;
            if (paintsTiles(tool)) {
                viewport()->stopPlacing();
                docks_.reveal("Tiles");
            }
            afterOptionChange();
        }));
        auto* action = tools->addAction(menu->actions().back());
        action->setCheckable(true);
        action->setChecked(tool == options_.tool);
    };
    addTool(Tool::Select, {"selectTool", "Select Tool", "Q", needsLevel(), "cursor"});
    addTool(Tool::Move, {"moveTool", "Move Tool", "W", needsLevel(), "arrows-move"});
    const auto needsFields = [this](std::array<std::string, 3> Description::* fields, const char* reason) {
        return needsLevel([=, this] {
            return unless(level_->description().*fields != std::array<std::string, 3>(), reason);
        });
    };
    addTool(Tool::Rotate,
            {"rotateTool", "Rotate Tool", "E",
             needsFields(&Description::rotationFields, "This engine stores no angles for its objects"),
             "arrow-repeat"});
    addTool(Tool::Scale,
            {"scaleTool", "Scale Tool", "R",
             needsFields(&Description::scaleFields, "This engine stores no scale for its objects"),
             "arrows-angle-expand"});
    addTool(Tool::Shapes, {"shapesTool", "Hitbox and Range Tool", "T", needsLevel(), "bounding-box"});
    menu->addAction(commands_.add({"thisRun", "Drag and Place in This Run Only", "U", needsLevel([this] {
                                       return unless(level_->preview().mode() != PlayMode::Stopped,
                                                     "Nothing is playing");
                                   }),
                                   "hand-index"},
                                  [this] {
                                      options_.touchesRun = commands_["thisRun"]->isChecked();
                                      afterOptionChange();
                                  }));
    commands_["thisRun"]->setCheckable(true);
    menu->addSeparator();
    const auto needsTiles =
        needsLevel([this] { return unless(hasTilesToPaint(*level_), "This level has no tiles to paint"); });
    addTool(Tool::Brush, {"brushTool", "Paint Tiles", "P", needsTiles, "brush"});
    addTool(Tool::Rectangle,
            {"rectangleTool", "Paint a Rectangle of Tiles", "Shift+P", needsTiles, "square-half"});
    addTool(Tool::Fill, {"fillTool", "Fill with Tiles", "K", needsTiles, "paint-bucket"});
    addTool(Tool::Eraser, {"eraserTool", "Erase Tiles", "Shift+E", needsTiles, "eraser"});
    for (const int axis : {0, 1})
        menu->addAction(commands_.add(axis == 0
                                          ? Commands::Spec{"flipBrushX", "Flip the Brush Sideways", "Shift+X",
                                                           needsTiles, "symmetry-vertical"}
                                          : Commands::Spec{"flipBrushY", "Flip the Brush Upside Down",
                                                           "Shift+Y", needsTiles, "symmetry-horizontal"},
                                      [=, this] {
                                          auto toolbox = level_->toolbox();
                                          toolbox.brush.tiles = flipped(toolbox.brush.tiles, axis);
                                          level_->setToolbox(std::move(toolbox));
                                          viewport()->redraw();
                                      }));
}

} // namespace diorama::editor
