#include "editor/window/main_window.h"

#include "editor/debug/debugging.h"
#include "editor/script/assistant.h"
#include "editor/script/find_bar.h"
#include "editor/script/script_panel.h"
#include "editor/window/level_tab.h"

#include <QMenuBar>

namespace diorama::editor {
namespace {

/// Shows, beside each command that has no keys of its own, those that it takes while a script has the focus.
void showBorrowedKeys(const Commands& commands, bool isShown) {
    for (const auto& [lender, borrower] : ScriptPanel::borrowedKeys) {
        auto* action = commands[borrower];
        const auto keys = commands[lender]->shortcut().toString(QKeySequence::NativeText);
        action->setText(action->text().section('\t', 0, 0) +
                        (isShown && action->shortcut().isEmpty() ? '\t' + keys : ""));
    }
}

} // namespace

void MainWindow::addScriptMenu() {
    auto* menu = menuBar()->addMenu("&Script");
    const auto needsScript = needsLevel(
        [this] { return unless(tab_->panel<ScriptPanel>()->current(), "This level has no scripts"); });
    const auto add = [&](Commands::Spec spec, const std::function<void(ScriptPanel&, CodeView&)>& run) {
        spec.obstacle = needsScript;
        menu->addAction(commands_.add(std::move(spec), [=, this] {
            auto& scripts = *tab_->panel<ScriptPanel>();
            docks_.reveal("Scripts");
            run(scripts, *scripts.current());
        }));
    };
    add({"findInScript", "&Find in Script"}, [](auto& scripts, auto&) { scripts.findBar().open(false); });
    add({"replaceInScript", "&Replace in Script", "Ctrl+H"},
        [](auto& scripts, auto&) { scripts.findBar().open(true); });
    add({"findNext", "Find &Next", "F3"}, [](auto& scripts, auto&) { scripts.findBar().findNext(); });
    add({"findPrevious", "Find &Previous", "Shift+F3"},
        [](auto& scripts, auto&) { scripts.findBar().findNext(true); });
    menu->addSeparator();
    add({"complete", "&Complete Name", "Ctrl+Space"},
        [](auto& scripts, auto& view) { scripts.assistant().complete(view); });
    add({"explainName", "&Explain Name"},
        [](auto& scripts, auto& view) { scripts.assistant().explain(view); });
    add({"goToDefinition", "Go to &Definition"},
        [](auto& scripts, auto& view) { scripts.assistant().goToDefinition(view); });
    connect(menu, &QMenu::aboutToShow, this, [this] { showBorrowedKeys(commands_, true); });
    connect(menu, &QMenu::aboutToHide, this, [this] { showBorrowedKeys(commands_, false); });

    menu->addSeparator();
    add({"toggleBreakpoint", "Set or Remove &Breakpoint", "F9"}, [this](auto&, CodeView& view) {
        Debugging::of(*level_).toggleBreakpoint(
            view.file(), static_cast<std::uint32_t>(view.textCursor().blockNumber() + 1));
    });
    menu->addAction(commands_.add({"clearBreakpoints", "Remove &All Breakpoints", "", needsLevel()},
                                  [this] { Debugging::of(*level_).clearBreakpoints(); }));
    auto* only =
        commands_.add({"onlySelected", "Break Only in the Se&lected Object", "", needsLevel()}, [this] {
            auto& debugging = Debugging::of(*level_);
            debugging.setOnlySelected(!debugging.isOnlySelected());
        });
    only->setCheckable(true);
    menu->addAction(only);
    connect(menu, &QMenu::aboutToShow, this,
            [=, this] { only->setChecked(level_ && Debugging::of(*level_).isOnlySelected()); });

    menu->addSeparator();
    const auto needsPause = needsLevel([this] { return Debugging::of(*level_).stepObstacle(); });
    menu->addAction(commands_.add({"continue", "Contin&ue", "", needsPause, "skip-forward"},
                                  [this] { commands_["play"]->trigger(); }));
    const auto addStep = [&](Commands::Spec spec, DebugStep step) {
        menu->addAction(commands_.add(std::move(spec), [=, this] { Debugging::of(*level_).step(step); }));
    };
    addStep({"stepOver", "Step &Over", "F10", needsPause, "arrow-clockwise"}, DebugStep::Over);
    addStep({"stepInto", "Step &Into", "F11", needsPause, "box-arrow-in-down"}, DebugStep::Into);
    addStep({"stepOut", "Step Ou&t", "Shift+F11", needsPause, "arrow-bar-up"}, DebugStep::Out);
}

} // namespace diorama::editor
