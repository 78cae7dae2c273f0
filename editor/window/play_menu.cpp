#include "editor/window/main_window.h"

#include "editor/viewport/viewport.h"
#include "editor/window/level_tab.h"

#include <QMenuBar>

namespace diorama::editor {

void MainWindow::play(std::optional<Vec3> pointer) {
    level_->preview().play(
        pointer ? std::optional(viewport()->landingPlaceFor(level_->description().playerType, *pointer))
                : std::nullopt);
    viewport()->takeKeysForGame();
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

} // namespace diorama::editor
