#include "editor/window/main_window.h"

#include "editor/model/object_edits.h"
#include "editor/viewport/viewport.h"
#include "editor/window/level_tab.h"

#include <QMenuBar>

namespace diorama::editor {

void MainWindow::addObjectMenu() {
    auto* menu = menuBar()->addMenu("&Object");
    const auto add = [&](Commands::Spec spec, const std::function<void(OpenLevel&)>& run) {
        menu->addAction(commands_.add(std::move(spec), [=, this] { run(*level_); }));
    };
    add({"add", "&Add Here…", "Shift+A", needsLevel()}, [this](OpenLevel&) { chooseType(); });
    add({"drop", "Drop to the &Floor", "End", needsSelection()}, dropSelectionToFloor);
    add({"behaviour", "&Go to Script", "F12", needsSelection()},
        [](OpenLevel& open) { goToBehaviour(open, open.level().find(open.selection().front())->type); });
    add({"inspectType", "&Inspect a Type…", "Ctrl+T", needsLevel()},
        [this](OpenLevel&) { chooseTypeToInspect(); });
}

} // namespace diorama::editor
