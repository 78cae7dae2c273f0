#include "editor/window/main_window.h"

#include "core/base/readers.h"
#include "core/checkouts.h"
#include "editor/panels/output_panel.h"
#include "editor/window/level_tab.h"
#include "editor/window/mesh_dialog.h"
#include "editor/window/remembered.h"
#include "editor/window/retarget_dialog.h"

#include <QFileDialog>
#include <QMenuBar>
#include <QTabBar>

namespace diorama::editor {

void MainWindow::addFileMenu() {
    auto* menu = menuBar()->addMenu("&File");
    const auto add = [&](Commands::Spec spec, const std::function<void()>& run) {
        menu->addAction(commands_.add(std::move(spec), [=, this] {
            commitTyping();
            run();
        }));
    };
    add({"new", "&New Level…", "Ctrl+N"}, [this] { chooseStarter(); });
    add({"open", "&Open Files…", "Ctrl+O"}, [this] { chooseFiles(); });
    add({"openFolder", "Open &Folder…", "Ctrl+Shift+O"},
        [this] { openPaths({QFileDialog::getExistingDirectory(this, "Open Folder")}); });
    const auto needsCheckout = needsLevel([this] {
        const auto* checkouts = level_->workspace().engine().checkouts();
        const auto& root = level_->workspace().project().root;
        return unless(checkouts && !root.empty() && checkouts->isRoot(FileId(root), DiskReader()),
                      "This level is not in a checkout");
    });
    add({"openInCheckout", "Open Level of This Chec&kout…", "Ctrl+Alt+O", needsCheckout}, [this] {
        const auto& project = level_->workspace().project();
        open({.paths = {project.root}, .engine = project.engine});
    });
    auto* recent = menu->addMenu("Open &Recent");
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        recent->clear();
        for (const auto& paths : recentLevels())
            recent->addAction(recentTitle(paths), this, [=, this] { openPaths(paths); });
        recent->setEnabled(!recent->isEmpty());
    });
    add({"close", "&Close Level", "Ctrl+W", needsLevel()}, [this] { closeTab(*tab_); });
    const auto needsOthers = [this] { return unless(tabs_.size() > 1, "No other level is open"); };
    for (const int step : {1, -1})
        add(step == 1 ? Commands::Spec{"nextLevel", "Next Level", "Ctrl+Tab", needsOthers}
                      : Commands::Spec{"previousLevel", "Previous Level", "Ctrl+Shift+Tab", needsOthers},
            [=, this] {
                tabBar_->setCurrentIndex((tabBar_->currentIndex() + tabBar_->count() + step) %
                                         tabBar_->count());
            });
    menu->addSeparator();
    add({"save", "&Save All", "Ctrl+S", needsLevel(), "save"}, [this] { tab_->files.save(); });
    add({"saveAs", "Save Project &As…", "Ctrl+Shift+S", needsLevel()}, [this] { saveAsProject(); });
    add({"importMesh", "&Import Mesh…", "Ctrl+I", needsSpace()}, [this] {
        addMesh(QFileDialog::getOpenFileName(this, "Import Mesh", {},
                                             "Meshes (" + meshPatterns().join(' ') + ')'));
    });
    add({"gameFolder", "Locate the &Game Folder…", "", needsLevel()}, [this] { chooseGameFolder(); });
    add({"headerFolder", "Locate &Headers…", "", needsLevel()}, [this] { chooseHeaderFolder(); });
    menu->addSeparator();
    add({"export", "&Export", "Ctrl+E", needsLevel(), "box-arrow-up"},
        [this] { tab_->exporter().exportTables(false); });
    add({"exportTo", "Export &To…", "Ctrl+Shift+E", needsLevel()},
        [this] { tab_->exporter().exportTables(true); });
    add({"exportAndRun", "Export and R&un", "Ctrl+R", needsLevel(), "terminal"},
        [this] { tab_->exporter().exportAndRun(); });
    const auto needsOtherEngine =
        needsLevel([this] { return unless(engines_.size() > 1, "This Diorama has no other engine"); });
    add({"retarget", "E&xport to Another Engine…", "", needsOtherEngine}, [this] {
        if (const auto level = exportToOtherEngine(*level_, tab_->files.folder(), engines_,
                                                   *tab_->panel<OutputPanel>(), this))
            open({{level.path()}});
    });
    add({"exportSettings", "Export Settings…", "", needsLevel()},
        [this] { tab_->exporter().editSettings(); });
    menu->addSeparator();
    add({"quit", "&Quit", "Ctrl+Q"}, [this] { close(); });
}

} // namespace diorama::editor
