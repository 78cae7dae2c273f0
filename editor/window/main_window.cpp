// The window itself, and how it answers a level's requests.
#include "editor/window/main_window.h"

#include "editor/look/theme.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/script/script_panel.h"
#include "editor/window/level_tab.h"
#include "editor/window/long_work.h"
#include "editor/window/stage.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QStyleHints>
#include <QTabBar>

#include <clocale>

namespace diorama::editor {

void prepareApplication() {
    QCoreApplication::setOrganizationName("Diorama");
    QCoreApplication::setApplicationName("Diorama");
    QSettings::setDefaultFormat(QSettings::IniFormat);
}

MainWindow::MainWindow(Engines engines)
    : blockingEngines_(engines), tabBar_(new QTabBar), pages_(new QStackedWidget),
      statusLines_(new QStackedWidget) {
    // QApplication takes on the user's locale, in which the C library, and so Dear ImGui, may write 1,5.
    std::setlocale(LC_NUMERIC, "C");
    applyTheme(savedThemeChoice());
    // A text cursor that blinks would keep an idle editor painting.
    QGuiApplication::styleHints()->setCursorFlashTime(0);
    QGuiApplication::setDesktopFileName("diorama");
    QGuiApplication::setWindowIcon(QIcon(":/logo/diorama.svg"));
    setAcceptDrops(true);
    tabBar_->setObjectName("levels");
    tabBar_->setAccessibleName("Open levels");
    tabBar_->setAutoHide(true);
    tabBar_->setExpanding(false);
    tabBar_->setFocusPolicy(Qt::NoFocus);
    connect(tabBar_, &QTabBar::currentChanged, this, [this](int index) { showTab(tabs_[index].get()); });
    setCentralWidget(new QWidget);
    auto* column = makeColumn(centralWidget());
    column->addWidget(tabBar_);
    column->addWidget(pages_, 1);
    addFileMenu();
    addEditMenu();
    addObjectMenu();
    addViewMenu();
    addPlayMenu();
    addTestMenu();
    addScriptMenu();
    addHelpMenu();
    addToolBar();
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(statusLines_, 1);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(screen()->availableSize().boundedTo({1680, 960}));
    showStartPage();
}

MainWindow::~MainWindow() {
    tab_ = nullptr;
    level_ = nullptr;
    for (const auto& tab : tabs_)
        tab->open.preview().disconnect(this);
    tabs_.clear();
    finishLongWork();
}

Viewport* MainWindow::viewport() const {
    return tab_ ? &tab_->stage->viewport() : nullptr;
}

Commands::Obstacle MainWindow::needsLevel(const Commands::Obstacle& further) const {
    return [=, this] { return !level_ ? "Open a level first" : further ? further() : QString(); };
}

Commands::Obstacle MainWindow::needsSelection(std::size_t atLeast) const {
    return needsLevel([=, this] {
        return level_->selection().size() >= atLeast ? QString()
               : atLeast == 1                        ? QString("Select an object first")
                                                     : QString("Select at least %1 objects").arg(atLeast);
    });
}

Commands::Obstacle MainWindow::needsSpace() const {
    return needsLevel(
        [this] { return unless(level_->description().dimensions == 3, "This level has two dimensions"); });
}

void MainWindow::connectLevel(LevelTab& tab) {
    auto* open = &tab.open;
    auto* preview = &open->preview();
    // A level behind another's tab has no say in the window.
    const auto inFront = [=, this](const std::function<void()>& respond) {
        return [=, this] {
            if (open == level_)
                respond();
        };
    };
    connect(open, &OpenLevel::historyChanged, this, &MainWindow::refresh);
    connect(open, &OpenLevel::selectionChanged, this, &MainWindow::refresh);
    connect(open, &OpenLevel::sourceRequested, this,
            [=, this](Span span) { inFront([&] { revealSource(span); })(); });
    connect(open, &OpenLevel::panelRequested, this,
            [=, this](const QString& title) { inFront([&] { docks_.reveal(title); })(); });
    // Later, because the command may close the level of the widget that asks.
    connect(
        open, &OpenLevel::commandRequested, this, [this](const QString& id) { commands_[id]->trigger(); },
        Qt::QueuedConnection);
    connect(open, &OpenLevel::fieldRequested, this, inFront([this] { docks_.reveal("Inspector"); }));
    connect(&tab.stage->viewport(), &Viewport::menuRequested, this, &MainWindow::showViewportMenu);
    connect(&tab.stage->viewport(), &Viewport::planChanged, commands_["plan"], &QAction::setChecked);
    connect(preview, &Preview::modeChanged, this, &MainWindow::refresh);
    connect(preview, &Preview::ended, this, inFront([this] { onRunEnded(); }));
    connect(preview, &Preview::couldNotStart, this, inFront([this] {
                docks_.reveal("Problems");
                Q_EMIT level_->noted("The level cannot play until its errors are mended", true);
            }));
    connect(preview, &Preview::analysisChanged, this, inFront([this] {
                const auto& problems = level_->problems();
                if (!problems.empty() && problems.front().diagnostic.severity == Severity::Error)
                    docks_.reveal("Problems");
            }),
            Qt::SingleShotConnection);
}

void MainWindow::refresh() {
    setWindowTitle(level_ ? QString("%1[*] · %2 · Diorama")
                                .arg(toQt(level_->level().name), toQt(level_->description().title))
                          : "Diorama");
    if (level_) {
        const auto& history = level_->workspace().history();
        setWindowModified(level_->workspace().isUnsaved());
        commands_["undo"]->setText(("&Undo " + toQt(history.undoName()).replace('&', "&&")).trimmed());
        commands_["redo"]->setText(("&Redo " + toQt(history.redoName()).replace('&', "&&")).trimmed());
        options_.touchesRun = options_.touchesRun && level_->preview().mode() != PlayMode::Stopped;
        commands_["thisRun"]->setChecked(options_.touchesRun);
        commands_["pause"]->setChecked(level_->preview().mode() == PlayMode::Paused);
        const bool isPlaying = level_->preview().mode() == PlayMode::Playing;
        commands_["play"]->setChecked(isPlaying && !level_->preview().isSimulating());
        commands_["simulate"]->setChecked(level_->preview().isSimulating());
    }
    refreshTabs();
    commands_.refresh();
}

void MainWindow::revealSource(Span span) {
    auto* scripts = tab_->panel<ScriptPanel>();
    if (scripts->reveal(span, false)) {
        docks_.reveal("Scripts");
        scripts->reveal(span, true);
    }
}

void MainWindow::onRunEnded() {
    const auto moment = level_->preview().moment();
    const auto& all = moment->diagnostics.all();
    const auto fault = std::ranges::find(all, Severity::Error, &Diagnostic::severity);
    if (fault == all.end()) {
        Q_EMIT level_->noted("The game has ended");
        return;
    }
    docks_.reveal("Problems");
    Q_EMIT level_->noted(errorText(moment->diagnostics, *moment->files), true);
    // Half-typed code often faults, and the cursor must stay where it is. Nor may held keys reach the text.
    auto* scripts = tab_->panel<ScriptPanel>();
    const bool isTyping = scripts->current() && scripts->current()->hasFocus();
    if (!isTyping && level_->isCurrent(fault->span, moment->files) && scripts->reveal(fault->span, false))
        docks_.reveal("Scripts");
}

void MainWindow::commitTyping() {
    if (auto* field = qobject_cast<QLineEdit*>(focusWidget()))
        Q_EMIT field->editingFinished();
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    docks_.adaptToWidth();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    commitTyping();
    for (const auto& tab : tabs_) {
        if (tab->open.workspace().isUnsaved())
            showTab(tab.get());
        if (!tab->files.mayClose())
            return event->ignore();
    }
    QSettings().setValue("geometry", saveGeometry());
    for (const auto& tab : tabs_) {
        tab->open.preview().stop();
        tab->remember();
    }
    if (level_)
        docks_.saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const auto urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const auto& url : event->mimeData()->urls())
        paths << url.toLocalFile();
    // Later, so that a question does not hold up the program that is dropping.
    QMetaObject::invokeMethod(this, [=, this] { openPaths(paths); }, Qt::QueuedConnection);
}

} // namespace diorama::editor
