#include "editor/window/main_window.h"

#include "editor/look/theme.h"
#include "editor/model/object_edits.h"
#include "editor/panels/reports.h"
#include "editor/viewport/viewport.h"
#include "editor/window/level_tab.h"
#include "editor/window/status_line.h"

#include <QActionGroup>
#include <QMenuBar>
#include <QSettings>
#include <QStackedWidget>

namespace diorama::editor {

void MainWindow::afterOptionChange() {
    viewport()->redraw();
    tab_->status->refresh();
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
    addOption(menu, {"screen", "Screen and Activation Distance", "V", needsLevel(), "aspect-ratio"},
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
    auto* panels = menu->addMenu("&Panels");
    for (const auto& panel : allPanels()) {
        const auto needsUse =
            needsLevel([&panel, this] { return panel.obstacle ? panel.obstacle(*level_) : QString(); });
        auto* action = commands_.add(
            {"show" + panel.title, panel.title + " Panel", panel.keys, needsUse}, [&panel, this] {
                docks_.isInFront(panel.title) ? docks_[panel.title].hide() : docks_.reveal(panel.title);
            });
        action->setCheckable(true);
        panels->addAction(action);
        connect(panels, &QMenu::aboutToShow, action,
                [&panel, action, this] { action->setChecked(docks_.isInFront(panel.title)); });
    }
    add({"nextProblem", "Next Problem", "F4", needsLevel()}, [this] {
        docks_.reveal("Problems");
        tab_->panel<ProblemsPanel>()->goToNext();
    });
    add({"resetLayout", "&Reset Layout", "", needsLevel()}, [this] {
        docks_.resetLayout();
        docks_.hold(*level_, tab_->panels);
    });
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

} // namespace diorama::editor
