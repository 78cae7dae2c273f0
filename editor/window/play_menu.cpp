#include "editor/window/main_window.h"

#include "core/play/debugger.h"
#include "editor/play/bindings_dialog.h"
#include "editor/play/captions.h"
#include "editor/viewport/viewport.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMenuBar>
#include <QPointer>

#include <algorithm>

namespace diorama::editor {
namespace {

bool canGoOn(const Preview& preview) {
    return preview.debugger().isParked() || (preview.moment() && preview.moment()->state == Stop::EndOfFrame);
}

bool hasFuture(const Preview& preview) {
    return preview.moment() && canGoOn(preview) && preview.moment()->number < preview.moment()->length;
}

void shiftSpeed(OpenLevel& open, int notches) {
    const auto index =
        std::ranges::lower_bound(playSpeeds, open.preview().speed()) - playSpeeds.begin() + notches;
    const double speed = playSpeeds.at(std::clamp<std::ptrdiff_t>(index, 0, playSpeeds.size() - 1));
    open.preview().setSpeed(speed);
    Q_EMIT open.noted("Speed " + speedText(speed));
}

QMenu* makeSpeedMenu(MainWindow& window) {
    auto* menu = new QMenu(&window);
    menu->setObjectName("speeds");
    auto* group = new QActionGroup(menu);
    for (const double speed : playSpeeds) {
        auto* choice = menu->addAction(speedText(speed), menu,
                                       [&window, speed] { window.level()->preview().setSpeed(speed); });
        group->addAction(choice)->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, choice, [&window, choice, speed] {
            choice->setChecked(window.level()->preview().speed() == speed);
        });
    }
    return menu;
}

} // namespace

void MainWindow::play(std::optional<Vec3> pointer) {
    level_->preview().play(
        pointer ? std::optional(viewport()->landingPlaceFor(level_->description().playerType, *pointer))
                : std::nullopt);
    viewport()->takeKeysForGame();
}

void MainWindow::addPlayMenu() {
    auto* menu = menuBar()->addMenu("&Play");
    const auto make = [this](Commands::Spec spec, const std::function<void(Preview&)>& run) {
        return commands_.add(std::move(spec), [=, this] {
            commitTyping();
            run(level_->preview());
            refresh();
        });
    };
    const auto add = [&](Commands::Spec spec, const std::function<void(Preview&)>& run) {
        menu->addAction(make(std::move(spec), run));
    };
    const auto giveKeys = [this](const Preview& preview) {
        if (!preview.isSimulating())
            viewport()->takeKeysForGame();
    };
    const auto needsScripts = needsLevel([this] {
        return unless(canPlay(level_->workspace().engine(), level_->level()),
                      "This level has no scripts to play");
    });
    const auto needsRun = needsLevel(
        [this] { return unless(level_->preview().mode() != PlayMode::Stopped, "Nothing is playing"); });

    add({"play", "&Play", "F5", needsScripts, "play"}, [=, this](Preview& preview) {
        if (!canGoOn(preview) || preview.isSimulating())
            return play(std::nullopt);
        preview.setPaused(false);
        giveKeys(preview);
    });
    add({"playFromHere", "Play from &Here", "Ctrl+F5", needsScripts},
        [this](Preview&) { play(viewport()->pointerInLevel()); });
    add({"simulate", "Si&mulate", "F6", needsScripts, "play-circle"}, [](Preview& preview) {
        if (canGoOn(preview) && preview.isSimulating())
            preview.setPaused(false);
        else
            preview.simulate();
    });
    add({"restart", "&Restart", "Shift+F5", needsRun, "arrow-counterclockwise"}, [=](Preview& preview) {
        preview.restart();
        giveKeys(preview);
    });
    // A replay that this paused goes on as a replay, so that pressing it twice loses nothing.
    const auto pausedReplay = std::make_shared<QPointer<Preview>>();
    add({"pause", "P&ause", "F7", needsRun, "pause"}, [=](Preview& preview) {
        const bool resumesReplay = *pausedReplay == &preview && hasFuture(preview);
        *pausedReplay = preview.isReplaying() ? &preview : nullptr;
        if (preview.mode() == PlayMode::Paused && resumesReplay)
            preview.replay();
        else
            preview.setPaused(preview.mode() == PlayMode::Playing);
    });
    add({"stop", "&Stop", "F8", needsRun, "stop"}, &Preview::stop);

    menu->addSeparator();
    add({"stepBack", "One Frame &Back", ",", needsRun, "skip-start"},
        [](Preview& preview) { preview.step(-1); });
    add({"step", "One Frame &Forward", ".", needsScripts, "skip-end"},
        [](Preview& preview) { preview.step(1); });
    add({"replay", "Repla&y", "Shift+F7", needsRun, "film"}, &Preview::replay);
    add({"takeOver", "&Take Over", "", needsRun, "controller"}, [=, this](Preview& preview) {
        if (!canGoOn(preview)) {
            Q_EMIT level_->noted("The run ends here; go back to an earlier frame first");
            return;
        }
        preview.setPaused(false);
        giveKeys(preview);
    });

    menu->addSeparator();
    add({"slower", "S&lower", "Ctrl+,", needsScripts}, [this](Preview&) { shiftSpeed(*level_, -1); });
    add({"faster", "Fast&er", "Ctrl+.", needsScripts}, [this](Preview&) { shiftSpeed(*level_, 1); });
    add({"speed", "Spee&d…", "", needsScripts, "speedometer2"},
        [speeds = makeSpeedMenu(*this)](Preview&) { speeds->popup(QCursor::pos()); });

    menu->addSeparator();
    menu->addAction(commands_["showTimeline"]);
    connect(&docks_["Timeline"], &QDockWidget::visibilityChanged, commands_["showTimeline"],
            &QAction::setChecked);
    add({"controls", "&Controls…", "", needsLevel()},
        [this](Preview&) { editBindings(level_->description(), this); });
    for (const auto* id : {"play", "pause", "simulate"})
        commands_[id]->setCheckable(true);
}

} // namespace diorama::editor
