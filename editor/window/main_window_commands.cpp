// The menus and the tool bar.
#include "editor/window/main_window.h"

#include "editor/look/icons.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"
#include "editor/panels/outliner.h"
#include "editor/panels/reports.h"
#include "editor/viewport/viewport.h"
#include "editor/window/level_files.h"
#include "editor/window/mesh_dialog.h"
#include "editor/window/remembered.h"
#include "editor/window/status_line.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QMenuBar>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>

namespace diorama::editor {
namespace {

QString unless(bool holds, const char* reason) {
    return holds ? "" : reason;
}

} // namespace

Commands::Obstacle MainWindow::needsLevel(const Commands::Obstacle& further) const {
    return [=, this] { return !level_ ? "Open a level first" : further ? further() : QString(); };
}

Commands::Obstacle MainWindow::needsSelection() const {
    return needsLevel([this] { return unless(!level_->selection().empty(), "Select an object first"); });
}

Commands::Obstacle MainWindow::needsSpace() const {
    return needsLevel(
        [this] { return unless(level_->description().dimensions == 3, "This level has two dimensions"); });
}

void MainWindow::addFileMenu() {
    auto* menu = menuBar()->addMenu("&File");
    const auto add = [&](Commands::Spec spec, const std::function<void()>& run) {
        menu->addAction(commands_.add(std::move(spec), [=, this] {
            commitTyping();
            run();
        }));
    };
    add({"new", "&New from a Starter…", "Ctrl+N"}, [this] { chooseStarter(); });
    add({"open", "&Open Files…", "Ctrl+O"}, [this] { chooseFiles(); });
    add({"openFolder", "Open &Folder…", "Ctrl+Shift+O"},
        [this] { openPaths({QFileDialog::getExistingDirectory(this, "Open Folder")}); });
    auto* recent = menu->addMenu("Open &Recent");
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        recent->clear();
        for (const auto& paths : recentLevels())
            recent->addAction(recentTitle(paths), this, [=, this] { openPaths(paths); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    add({"save", "&Save All", "Ctrl+S", needsLevel(), "save"}, [this] { files_->save(); });
    add({"saveAs", "Save Project &As…", "Ctrl+Shift+S", needsLevel()}, [this] { saveAsProject(); });
    add({"importMesh", "&Import Mesh…", "Ctrl+I", needsSpace()}, [this] {
        addMesh(QFileDialog::getOpenFileName(this, "Import Mesh", {},
                                             "Meshes (" + meshPatterns().join(' ') + ')'));
    });
    add({"gameFolder", "Locate the &Game Folder…", "", needsLevel()}, [this] { chooseGameFolder(); });
    add({"export", "&Export", "Ctrl+E", needsLevel(), "box-arrow-up"},
        [this] { files_->exportTables(false); });
    add({"exportTo", "Export &To…", "Ctrl+Shift+E", needsLevel()}, [this] { files_->exportTables(true); });
    menu->addSeparator();
    add({"quit", "&Quit", "Ctrl+Q"}, [this] { close(); });
}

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
    add({"add", "&Add Here…", "Shift+A", needsLevel()}, [this](OpenLevel&) { chooseType(); });
    add({"drop", "Drop to the &Floor", "End", needsSelection()}, dropSelectionToFloor);
    add({"behaviour", "&Go to Script", "F12", needsSelection()},
        [](OpenLevel& open) { goToBehaviour(open, open.level().find(open.selection().front())->type); });
    add({"inspectType", "&Inspect a Type…", "Ctrl+T", needsLevel()},
        [this](OpenLevel&) { chooseTypeToInspect(); });
    menu->addSeparator();
    add({"selectAll", "Select All", "Ctrl+A", needsLevel()}, selectAll);
    add({"selectNone", "Select None", "Ctrl+Shift+A", needsSelection()},
        [](OpenLevel& open) { open.select({}); });
    add({"selectSame", "Select Same Type", "", needsSelection()}, selectSameType);
    add({"find", "Find Objects", "Ctrl+F", needsLevel()}, [this](OpenLevel&) {
        docks_.reveal(Docks::Outliner);
        outliner_->focusFilter();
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
    auto* tools = new QActionGroup(this);
    const auto addTool = [&](Tool tool, Commands::Spec spec) {
        add(std::move(spec), [=, this](OpenLevel&) {
            options_.tool = tool;
            afterOptionChange();
        });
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
    menu->addSeparator();
    menu->addAction(
        commands_.add({"commands", "Find a Command…", "Ctrl+Shift+P"}, [this] { chooseCommand(); }));
    menu->addAction(
        commands_.add({"shortcuts", "&Keyboard Shortcuts…"}, [this] { editShortcuts(commands_, this); }));
}

void MainWindow::afterOptionChange() {
    viewport()->redraw();
    status_->refresh();
}

void MainWindow::addOption(QMenu* menu, Commands::Spec spec, bool ViewOptions::* option) {
    const auto id = spec.id;
    options_.*option = QSettings().value("view/" + id, options_.*option).toBool();
    auto* action = commands_.add(std::move(spec), [=, this] {
        options_.*option = !(options_.*option);
        QSettings().setValue("view/" + id, options_.*option);
        afterOptionChange();
    });
    action->setCheckable(true);
    action->setChecked(options_.*option);
    menu->addAction(action);
}

void MainWindow::addViewMenu() {
    auto* menu = menuBar()->addMenu("&View");
    const auto add = [&](Commands::Spec spec, const std::function<void()>& run) {
        menu->addAction(commands_.add(std::move(spec), run));
    };
    const auto scaleGrid = [this](double factor) {
        options_.gridSize = std::clamp(options_.gridSize * factor, 1.0, level_->description().gridSize * 32);
        afterOptionChange();
    };
    add({"frameSelection", "Frame &Selection", "F", needsSelection()},
        [this] { viewport()->frameSelection(); });
    add({"frameLevel", "Frame &Level", "Home", needsLevel()}, [this] { viewport()->frameLevel(); });
    add({"zoomIn", "Zoom &In", "Ctrl+=; Ctrl++", needsLevel()}, [this] { viewport()->zoomBy(1); });
    add({"zoomOut", "Zoom &Out", "Ctrl+-", needsLevel()}, [this] { viewport()->zoomBy(-1); });
    // In a list these two keys go to its ends.
    for (const auto* id : {"frameLevel", "drop"}) {
        commands_[id]->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        pages_->addAction(commands_[id]);
    }
    menu->addSeparator();
    addOption(menu, {"snap", "S&nap to the Grid", "Shift+G", needsLevel(), "magnet"}, &ViewOptions::snaps);
    addOption(menu, {"grid", "&Grid", "G", needsLevel(), "grid-3x3"}, &ViewOptions::showsGrid);
    add({"finerGrid", "Finer Grid", "[", needsLevel()}, [=] { scaleGrid(0.5); });
    add({"coarserGrid", "Coarser Grid", "]", needsLevel()}, [=] { scaleGrid(2); });
    addOption(menu, {"collision", "&Collision", "C", needsLevel(), "bricks"}, &ViewOptions::showsCollision);
    addOption(menu, {"shapes", "Hit&boxes and Ranges", "B", needsLevel(), "square"},
              &ViewOptions::showsShapes);
    addOption(menu, {"screen", "Screen and Culling Boxes", "V", needsLevel(), "aspect-ratio"},
              &ViewOptions::showsScreen);
    add({"plan", "2D &Map View", "M", needsSpace(), "map"}, [this] { viewport()->togglePlan(); });
    commands_["plan"]->setCheckable(true);
    auto* space = menu->addMenu("&3D View");
    for (const auto& [name, keys, turn] :
         {std::tuple(QString("Front"), "Num+1", 1), {"Side", "Num+3", 2}, {"Top", "Num+7", 0}})
        space->addAction(
            commands_.add({"view" + name, name + " View", keys, needsSpace()}, [this, steps = turn] {
                viewport()->lookAlong((level_->description().verticalAxis + steps) % 3);
            }));
    space->addAction(commands_.add({"perspective", "Perspective On or Off", "Num+5", needsSpace()},
                                   [this] { viewport()->togglePerspective(); }));
    addOption(space, {"local", "Move Along the Object's Axes", "L", needsSpace()}, &ViewOptions::isLocal);
    addOption(space, {"middleOrbits", "Middle Drag Orbits", "", needsSpace()}, &ViewOptions::middleOrbits);
    menu->addSeparator();
    add({"hide", "&Hide", "H", needsSelection()}, [this] {
        level_->setHidden(level_->selection(), true);
        level_->select({});
    });
    add({"isolate", "Isolate", "Shift+H", needsSelection()}, [this] { isolateSelection(*level_); });
    add({"showAll", "Show All", "Alt+H", needsLevel()}, [this] { showAll(*level_); });
    menu->addSeparator();
    for (int index = 0; index < Docks::Count; ++index) {
        const auto name = static_cast<Docks::Name>(index);
        auto& dock = docks_[name];
        add({"show" + dock.objectName(), dock.windowTitle(), QString("Ctrl+%1").arg(index + 1), needsLevel()},
            [this, name] { docks_.isInFront(name) ? docks_[name].hide() : docks_.reveal(name); });
        auto* action = menu->actions().back();
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action, [=, this] { action->setChecked(docks_.isInFront(name)); });
    }
    add({"nextProblem", "Next Problem", "F4", needsLevel()}, [this] {
        docks_.reveal(Docks::Problems);
        problems_->goToNext();
    });
    add({"resetLayout", "&Reset Layout", "", needsLevel()}, [this] { docks_.resetLayout(); });
    menu = menu->addMenu("&Theme");
    auto* themes = new QActionGroup(this);
    for (const auto& [choice, name] : {std::pair(ThemeChoice::System, QString("System")),
                                       {ThemeChoice::Dark, "Dark"},
                                       {ThemeChoice::Light, "Light"}}) {
        add({"theme" + name, name + " Theme"}, [chosen = choice] { applyTheme(chosen); });
        themes->addAction(menu->actions().back())->setCheckable(true);
        menu->actions().back()->setChecked(choice == savedThemeChoice());
    }
}

void MainWindow::addPlayMenu() {
    auto* menu = menuBar()->addMenu("&Play");
    const auto add = [&](Commands::Spec spec, const std::function<void(Preview&)>& run) {
        menu->addAction(commands_.add(std::move(spec), [=, this] {
            commitTyping();
            run(level_->preview());
            refresh();
        }));
    };
    const auto needsScripts = needsLevel([this] {
        return unless(canPlay(level_->workspace().engine(), level_->level()),
                      "This level has no scripts to play");
    });
    const auto needsRun = needsLevel(
        [this] { return unless(level_->preview().mode() != PlayMode::Stopped, "Nothing is playing"); });
    add({"play", "&Play", "F5", needsScripts, "play"}, [this](Preview& preview) {
        const bool canGoOn = preview.moment() && preview.moment()->state == Stop::EndOfFrame;
        if (!canGoOn)
            return play(std::nullopt);
        preview.setPaused(false);
        viewport()->takeKeysForGame();
    });
    add({"playFromHere", "Play from &Here", "Ctrl+F5", needsScripts},
        [this](Preview&) { play(viewport()->pointerInLevel()); });
    add({"restart", "&Restart", "Shift+F5", needsRun, "arrow-counterclockwise"},
        [this](Preview&) { play(std::nullopt); });
    add({"pause", "P&ause", "F7", needsRun, "pause"},
        [](Preview& preview) { preview.setPaused(preview.mode() == PlayMode::Playing); });
    add({"stop", "&Stop", "F8", needsRun, "stop"}, &Preview::stop);
    add({"stepBack", "One Frame &Back", ",", needsRun, "skip-start"},
        [](Preview& preview) { preview.step(-1); });
    add({"step", "One Frame &Forward", ".", needsScripts, "skip-end"},
        [](Preview& preview) { preview.step(1); });
    commands_["play"]->setCheckable(true);
    commands_["pause"]->setCheckable(true);
}

void MainWindow::addToolBar() {
    toolBar_ = QMainWindow::addToolBar("Tools");
    toolBar_->setObjectName("toolBar");
    toolBar_->setMovable(false);
    toolBar_->setIconSize({16, 16});
    toolBar_->toggleViewAction()->setVisible(false);
    toolBar_->hide();
    setContextMenuPolicy(Qt::NoContextMenu);
    for (const auto& id : QString("selectTool moveTool rotateTool scaleTool shapesTool | undo redo | save "
                                  "export ~ play pause stop | "
                                  "restart stepBack step ~ snap grid | plan collision shapes screen")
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
    commands_["play"]->setIcon(icon("play", &Theme::playing));
    for (const auto* id : {"play", "export"}) {
        commands_[id]->setIconText(' ' + commands_[id]->text().remove('&'));
        static_cast<QToolButton*>(toolBar_->widgetForAction(commands_[id]))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
}

} // namespace diorama::editor
