// Opening, showing and closing levels.
#include "editor/window/main_window.h"

#include "core/base/readers.h"
#include "core/document/open_checkout.h"
#include "editor/look/picker.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/window/level_tab.h"
#include "editor/window/long_work.h"
#include "editor/window/remembered.h"
#include "editor/window/stage.h"
#include "editor/window/start_page.h"
#include "editor/window/status_line.h"

#include <QFile>
#include <QLayout>
#include <QLocale>
#include <QMessageBox>
#include <QPushButton>
#include <QStackedWidget>
#include <QStandardPaths>
#include <QStatusBar>
#include <QTabBar>
#include <QToolBar>

namespace diorama::editor {
namespace {

struct Opening {
    OpenRequest request;
    Diagnostics diagnostics;
    std::unique_ptr<Workspace> workspace;
    /// Where the request names the top of a checkout.
    std::vector<CheckoutLevel> choices;

    /// Indexes the checkout that the level is in, if it is in one. False if there is no level to open yet.
    bool enterCheckout(Engines engines, const Progress& progress) {
        if (request.paths.empty())
            return true;
        const DiskReader files;
        const FileId named(request.paths.front());
        const auto checkout = checkoutAround(request.root.empty() ? named : FileId(request.root),
                                             request.engine, engines, files);
        if (!checkout)
            return true;
        checkout->engine->checkouts()->index(checkout->root, files, progress);
        progress.report("", 0, 0);
        if (named == checkout->root && request.paths.size() == 1 && request.map.empty())
            choices = checkout->engine->checkouts()->levels(checkout->root, files);
        return choices.empty() && !progress.stop.stop_requested();
    }

    /// With the folders that the user has located before.
    void run(Engines engines) {
        workspace = Workspace::open(request, engines, Reach::Related, diagnostics);
        if (!workspace)
            return;
        const auto& project = workspace->project();
        const auto game = gameFolder(workspace->engine().describe());
        const bool takesGame = project.root.empty() && !game.isEmpty();
        const auto headers = headerFolders(*workspace->level());
        if (takesGame)
            request.root = game.toStdString();
        for (const auto& folder : headers)
            request.includePaths.push_back(folder.toStdString());
        if (takesGame || !headers.isEmpty())
            workspace = Workspace::open(request, engines, Reach::Related, diagnostics = {});
    }
};

std::vector<Pick> picksOf(const Opening& checkout, const std::function<void(const OpenRequest&)>& open) {
    std::vector<Pick> picks;
    for (const auto& level : checkout.choices) {
        auto chosen = checkout.request;
        chosen.root = FileId(chosen.paths.front()).path();
        chosen.paths = {level.path.path()};
        picks.push_back({toQt(level.name), toQt(level.description), {}, [=] { open(chosen); }});
    }
    return picks;
}

bool isSameLevel(const Level& one, const Level& other) {
    return one.name == other.name && !one.files.empty() && !other.files.empty() &&
           one.files.front() == other.files.front();
}

} // namespace

bool MainWindow::load(const OpenRequest& request, Diagnostics& diagnostics) {
    Opening opening{request};
    opening.run(engines_);
    diagnostics.append(opening.diagnostics);
    if (!opening.workspace)
        return false;
    addTab(std::move(opening.workspace), request);
    return true;
}

bool MainWindow::open(const OpenRequest& request) {
    commitTyping();
    QStringList paths;
    for (const auto& path : request.paths)
        paths << toQt(FileId(path).path());
    const auto opening = std::make_shared<Opening>(Opening{request});
    if (!runMeasuredWork(this, "Opening " + recentTitle(paths) + "…",
                         [opening, engines = engines_](const Progress& progress) {
                             if (opening->enterCheckout(engines, progress))
                                 opening->run(engines);
                         }))
        return false;
    if (!opening->choices.empty()) {
        addRecentLevel(paths);
        showPicker(this, pickerTop(), "Open a level of " + toQt(FileId(request.paths.front()).name()),
                   picksOf(*opening, [this](const OpenRequest& chosen) { open(chosen); }));
        return true;
    }
    if (!opening->workspace) {
        showFailure(this, "The level could not be opened.", opening->diagnostics, DiskReader());
        return false;
    }
    addRecentLevel(paths);
    const auto same = std::ranges::find_if(
        tabs_, [&](const auto& tab) { return isSameLevel(tab->open.level(), *opening->workspace->level()); });
    if (same == tabs_.end()) {
        addTab(std::move(opening->workspace), request);
        return true;
    }
    showTab(same->get());
    if (level_->workspace().project() == opening->workspace->project()) {
        tab_->files.followDisk();
        return true;
    }
    // It is to be read another way, and from the disk as any save leaves it.
    return closeTab(*tab_) && open(request);
}

void MainWindow::offerRecovery() {
    for (const auto& work : abandonedWork()) {
        QStringList names;
        for (const auto& path : work.files.keys())
            names << path.section('/', -1);
        auto detail =
            QString("A copy of %1 is kept from %2. Recovering it is a step that you can undo, and your files "
                    "stay as they are until you save.")
                .arg(names.join(", "), QLocale().toString(work.time, QLocale::ShortFormat));
        if (const auto changed = changedSince(work); !changed.isEmpty())
            detail += "\n\nChanged on the disk since then: " + changed.join(", ") +
                      ". If you recover and save, the copy replaces those changes.";
        QMessageBox box(this);
        fillBox(box, "Diorama stopped with unsaved changes to " + work.levelName + ".", detail);
        auto* recovers = box.addButton("Recover", QMessageBox::AcceptRole);
        const auto* discards = box.addButton("Discard", QMessageBox::DestructiveRole);
        box.addButton("Decide Later", QMessageBox::RejectRole);
        box.setDefaultButton(recovers);
        box.exec();
        const bool isRecovered =
            box.clickedButton() == recovers && open(work.request) && recover(*level_, work);
        if (isRecovered)
            tab_->recovery.writeNow();
        if (isRecovered || box.clickedButton() == discards)
            QFile::remove(work.path);
    }
}

void MainWindow::addTab(std::unique_ptr<Workspace> workspace, const OpenRequest& request) {
    auto& tab = *tabs_.emplace_back(
        std::make_unique<LevelTab>(std::move(workspace), request, options_, commands_, this));
    pages_->addWidget(tab.stage);
    tab.stage->viewport().addActions(viewportActions_);
    statusLines_->addWidget(tab.status);
    const QSignalBlocker quiet(tabBar_);
    auto* close = makeIconButton("x-lg", "Close " + toQt(tab.open.level().name));
    connect(close, &QToolButton::clicked, &tab.open, [this, &tab] {
        // Later, because the button goes with its tab.
        QMetaObject::invokeMethod(
            this,
            [this, &tab] {
                if (std::ranges::count(tabs_, &tab, &std::unique_ptr<LevelTab>::get) != 0)
                    closeTab(tab);
            },
            Qt::QueuedConnection);
    });
    tabBar_->setTabButton(tabBar_->addTab(""), QTabBar::RightSide, close);
    connectLevel(tab);
    showTab(&tab);
    if (!level_->level().tables.empty() && level_->level().placements.empty())
        docks_.reveal("Tables");
}

void MainWindow::showTab(LevelTab* tab) {
    if (tab == tab_)
        return;
    commitTyping();
    const bool wasOnStartPage = !tab_;
    if (tab_) {
        tab_->gridSize = options_.gridSize;
        if (level_->preview().mode() == PlayMode::Playing)
            level_->preview().setPaused(true);
    }
    if (!tab)
        docks_.putAway();
    docks_.release();
    tab_ = tab;
    level_ = tab ? &tab->open : nullptr;
    if (!tab)
        return showStartPage();
    options_.gridSize = tab->gridSize;
    options_.tool = Tool::Select;
    commands_["selectTool"]->setChecked(true);
    commands_["plan"]->setChecked(viewport()->camera().isPlan());
    pages_->setCurrentWidget(tab->stage);
    statusLines_->setCurrentWidget(tab->status);
    statusBar()->show();
    docks_.hold(*level_, tab->panels);
    if (wasOnStartPage) {
        // One of its buttons may be the caller.
        pages_->removeWidget(startPage_);
        std::exchange(startPage_, nullptr)->deleteLater();
        // Or the panels would widen the window, to leave the start page its room.
        pages_->updateGeometry();
        centralWidget()->layout()->activate();
        docks_.restoreLayout();
        docks_.hold(*level_, tab->panels);
    }
    toolBar_->show();
    viewport()->setFocus();
    afterOptionChange();
    refresh();
}

void MainWindow::showStartPage() {
    auto* start = new StartPage(engines_, commands_);
    pages_->setCurrentIndex(pages_->addWidget(startPage_ = start));
    connect(start, &StartPage::recentChosen, this, &MainWindow::openPaths);
    connect(start, &StartPage::starterChosen, this, [this](const Engine* engine) {
        const auto documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
        openStarter(*engine, QString("%1/Diorama/%2-starter").arg(documents, toQt(engine->describe().id)));
    });
    toolBar_->hide();
    statusBar()->hide();
    refresh();
}

bool MainWindow::closeTab(LevelTab& tab) {
    commitTyping();
    if (tab.open.workspace().isUnsaved())
        showTab(&tab);
    if (!tab.files.mayClose())
        return false;
    tab.open.preview().stop();
    tab.remember();
    const auto index = std::ranges::find(tabs_, &tab, &std::unique_ptr<LevelTab>::get) - tabs_.begin();
    if (&tab == tab_)
        showTab(tabs_.size() == 1 ? nullptr : tabs_[index == 0 ? 1 : index - 1].get());
    const auto closed = std::move(tabs_[index]);
    tabs_.erase(tabs_.begin() + index);
    const QSignalBlocker quiet(tabBar_);
    tabBar_->removeTab(static_cast<int>(index));
    refresh();
    return true;
}

void MainWindow::refreshTabs() {
    const QSignalBlocker quiet(tabBar_);
    for (int index = 0; index < tabBar_->count(); ++index) {
        const auto& open = tabs_[index]->open;
        const auto text = QString("%1%2 · %3")
                              .arg(toQt(open.level().name).replace('&', "&&"),
                                   open.workspace().isUnsaved() ? "*" : "", toQt(open.description().title));
        if (tabBar_->tabText(index) != text)
            tabBar_->setTabText(index, text);
        tabBar_->setTabToolTip(index, plainTip(tabs_[index]->files.folder()));
        if (tabs_[index].get() == tab_)
            tabBar_->setCurrentIndex(index);
    }
}

} // namespace diorama::editor
