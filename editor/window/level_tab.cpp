#include "editor/window/level_tab.h"

#include "editor/panels/output_panel.h"
#include "editor/play/gamepad.h"
#include "editor/window/commands.h"
#include "editor/window/panels.h"
#include "editor/window/remembered.h"
#include "editor/window/stage.h"
#include "editor/window/status_line.h"

namespace diorama::editor {

LevelTab::LevelTab(std::unique_ptr<Workspace> workspace, OpenRequest openedWith, const ViewOptions& options,
                   Commands& commands, QWidget* window)
    : open(std::move(workspace)), request(std::move(openedWith)),
      // A crash just after a save must not offer work that is older than the files.
      files(open, window, [this] { recovery.writeNow(); }), recovery(open, request),
      stage(new Stage(open, options)),
      status(new StatusLine(open, stage->viewport(), options, commands["showProblems"])),
      gridSize(open.description().gridSize), window_(window) {
    new GamepadInput(open);
    restoreMarks(open);
    restoreView(open, stage->viewport());
    for (const auto& panel : allPanels())
        panels.push_back(panel.make(open, commands));
    for (const auto change : {&OpenLevel::saved, &OpenLevel::mapAboutToChange})
        QObject::connect(&open, change, &open, [this] { rememberMarks(open); });
    QObject::connect(&open, &OpenLevel::mapChanged, &open, [this] { restoreMarks(open); });
    // Layers are in no file, so nothing else would keep them through a crash.
    auto* due = new QTimer(&open);
    due->setSingleShot(true);
    due->setInterval(1000);
    QObject::connect(&open, &OpenLevel::visibilityChanged, due, [due] {
        if (!due->isActive())
            due->start();
    });
    QObject::connect(due, &QTimer::timeout, &open, [this] { rememberMarks(open); });
}

LevelTab::~LevelTab() {
    // A widget that loses the focus as it goes must not set the others off.
    open.blockSignals(true);
    delete status;
    qDeleteAll(panels);
    delete stage;
}

LevelExport LevelTab::exporter() {
    return {open, files, *panel<OutputPanel>(), window_};
}

void LevelTab::remember() const {
    rememberView(open, stage->viewport());
    rememberMarks(open);
}

} // namespace diorama::editor
