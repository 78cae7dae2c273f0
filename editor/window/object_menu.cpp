#include "editor/window/main_window.h"

#include "editor/look/picker.h"
#include "editor/model/layers.h"
#include "editor/model/object_edits.h"
#include "editor/model/qt_text.h"
#include "editor/panels/outliner.h"
#include "editor/viewport/viewport.h"
#include "editor/window/level_tab.h"
#include "editor/window/new_type_dialog.h"

#include <QMenuBar>

namespace diorama::editor {
namespace {

void chooseLayer(OpenLevel& open, QWidget* window, const QPoint& top) {
    std::vector<Pick> picks;
    for (const auto& [key, folder] : open.marks().folders)
        if (!folder.isGroup)
            picks.push_back({.title = toQt(folder.name),
                             .run = [&open, layer = key] { moveSelectionToLayer(open, layer); }});
    picks.push_back({.title = "A new layer", .run = [&open] { addLayer(open); }});
    showPicker(window, top, "Move to…", std::move(picks));
}

} // namespace

void MainWindow::addObjectMenu() {
    auto* menu = menuBar()->addMenu("&Object");
    auto* into = menu;
    const auto add = [&](Commands::Spec spec, const std::function<void(OpenLevel&)>& run) {
        into->addAction(commands_.add(std::move(spec), [=, this] { run(*level_); }));
    };
    add({"add", "&Add Here…", "Shift+A", needsLevel()}, [this](OpenLevel&) { chooseType(); });
    add({"newType", "&New Object Type…", "Ctrl+Shift+N", needsLevel(), "plus-lg"},
        [this](OpenLevel& open) { askForNewType(open, *viewport(), this); });
    add({"behaviour", "&Go to Script", "F12", needsSelection()},
        [](OpenLevel& open) { goToBehaviour(open, open.level().find(open.selection().front())->type); });
    add({"inspectType", "&Inspect a Type…", "Ctrl+T", needsLevel()},
        [this](OpenLevel&) { chooseTypeToInspect(); });
    menu->addSeparator();
    add({"drop", "Drop to the &Floor", "End", needsSelection()}, dropSelectionToFloor);
    auto* aligning = menu->addMenu("A&lign");
    auto* spacing = menu->addMenu("&Distribute");
    for (int axis = 0; axis < 3; ++axis) {
        const QString letter(QChar('X' + axis));
        const auto needs = [=, this](std::size_t count) {
            return [=, this] {
                return axis == 2 && !needsSpace()().isEmpty() ? needsSpace()() : needsSelection(count)();
            };
        };
        into = aligning;
        into->addSeparator();
        for (const auto& [side, name] :
             {std::pair(Side::Low, QString("Lowest")), {Side::Middle, "Middle"}, {Side::High, "Highest"}})
            add({"align" + name + letter, QString("Align to the %1 %2").arg(name, letter), "", needs(2)},
                [axis, to = side](OpenLevel& open) { alignSelection(open, axis, to); });
        into = spacing;
        add({"distribute" + letter, "Distribute Along " + letter, "", needs(3)},
            [axis](OpenLevel& open) { distributeSelection(open, axis); });
    }
    addNudgeCommands(menu->addMenu("Nud&ge"));
    into = menu;
    menu->addSeparator();
    add({"rename", "&Rename", "F2", needsLevel()}, [this](OpenLevel&) {
        docks_.reveal("Outliner");
        tab_->panel<Outliner>()->rename();
    });
    add({"group", "Gr&oup", "Ctrl+G", needsSelection(2)}, groupSelection);
    add({"ungroup", "&Ungroup", "Ctrl+Shift+G", needsLevel([this] {
             return unless(
                 std::ranges::any_of(level_->selection(),
                                     [this](PlacementId id) { return level_->marks().of(id).group != 0; }),
                 "Select a group first");
         })},
        ungroupSelection);
    add({"newLayer", "New La&yer", "Ctrl+L", needsLevel(), "layers"}, addLayer);
    add({"moveToLayer", "&Move to a Layer…", "Ctrl+Shift+L", needsSelection()},
        [this](OpenLevel& open) { chooseLayer(open, this, pickerTop()); });
}

void MainWindow::addNudgeCommands(QMenu* menu) {
    // In a list or a text these keys have their own jobs, so they belong to the viewport.
    const auto add = [&](Commands::Spec spec, const std::function<void()>& run) {
        auto* action = viewportActions_.emplace_back(commands_.add(std::move(spec), run));
        action->setShortcutContext(Qt::WidgetShortcut);
        menu->addAction(action);
        return action;
    };
    const auto along = [this](bool isThirdAxis, const Commands::Obstacle& further) -> Commands::Obstacle {
        return [=, this] { return isThirdAxis && !needsSpace()().isEmpty() ? needsSpace()() : further(); };
    };
    const std::array<std::tuple<QString, QString, Vec3>, 6> ways{{{"Left", "Left", {-1, 0, 0}},
                                                                  {"Right", "Right", {1, 0, 0}},
                                                                  {"Up or Away", "Up", {0, 1, 0}},
                                                                  {"Down or Nearer", "Down", {0, -1, 0}},
                                                                  {"Higher", "PgUp", {0, 0, 1}},
                                                                  {"Lower", "PgDown", {0, 0, -1}}}};
    for (const bool isGridStep : {false, true}) {
        for (const auto& [name, key, direction] : ways)
            add({(isGridStep ? "step" : "nudge") + key, "Nudge " + name + (isGridStep ? " by the Grid" : ""),
                 (isGridStep ? "Shift+" : "") + key, along(direction.z != 0, needsSelection())},
                [=, this, by = direction] { viewport()->nudge(by * (isGridStep ? options_.gridSize : 1)); });
        menu->addSeparator();
    }
    for (int axis = 0; axis < 3; ++axis) {
        const QString letter(QChar('X' + axis));
        add({"hold" + letter, "Hold the Drag to " + letter, letter, along(axis == 2, needsLevel())}, [=,
                                                                                                      this] {
            viewport()->holdToAxis(axis);
        })->setProperty(steersDrags, true);
    }
}

} // namespace diorama::editor
