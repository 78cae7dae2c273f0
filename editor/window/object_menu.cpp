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

} // namespace diorama::editor
