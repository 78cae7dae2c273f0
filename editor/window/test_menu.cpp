#include "editor/window/main_window.h"

#include "editor/panels/tests_panel.h"
#include "editor/window/level_tab.h"

#include <QMenuBar>

namespace diorama::editor {

void MainWindow::addTestMenu() {
    auto* menu = menuBar()->addMenu("&Test");
    const auto add = [&](Commands::Spec spec, const std::function<void(TestsPanel&)>& run) {
        menu->addAction(commands_.add(std::move(spec), [=, this] {
            commitTyping();
            docks_.reveal("Tests");
            run(*tab_->panel<TestsPanel>());
        }));
    };
    const auto needsRun = needsLevel(
        [this] { return unless(level_->preview().mode() != PlayMode::Stopped, "Play the level first"); });
    add({"runTests", "&Run All Tests", "Ctrl+Shift+T", needsLevel(), "play"}, &TestsPanel::runAll);
    add({"recordTest", "Re&cord This Play as a Test…", "", needsRun, "record-circle"}, &TestsPanel::record);
    add({"expect", "&Expect…", "Ctrl+K", needsRun, "check-lg"},
        [this](TestsPanel& panel) { panel.chooseExpectation(pickerTop()); });
}

} // namespace diorama::editor
