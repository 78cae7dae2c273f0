// Opening and closing a level, and joining its panels to the window.
#include "editor/window/main_window.h"

#include "core/base/readers.h"
#include "editor/look/theme.h"
#include "editor/model/qt_text.h"
#include "editor/panels/inspector.h"
#include "editor/panels/outliner.h"
#include "editor/panels/reports.h"
#include "editor/panels/table_panel.h"
#include "editor/panels/type_palette.h"
#include "editor/script/script_panel.h"
#include "editor/window/level_files.h"
#include "editor/window/remembered.h"
#include "editor/window/stage.h"
#include "editor/window/start_page.h"
#include "editor/window/status_line.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStandardPaths>
#include <QStatusBar>
#include <QToolBar>

namespace diorama::editor {

void prepareApplication() {
    QCoreApplication::setOrganizationName("Diorama");
    QCoreApplication::setApplicationName("Diorama");
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    QSurfaceFormat::setDefaultFormat(format);
}

MainWindow::MainWindow(Engines engines) : engines_(engines), pages_(new QStackedWidget) {
    applyTheme(savedThemeChoice());
    setAcceptDrops(true);
    setCentralWidget(pages_);
    // Qt would close and reopen a window that is on screen when it gets its first OpenGL widget.
    (new QOpenGLWidget(this))->hide();
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addPlayMenu();
    addToolBar();
    statusBar()->setSizeGripEnabled(false);
    statusBar()->hide();

    auto* start = new StartPage(engines, commands_);
    pages_->addWidget(start);
    connect(start, &StartPage::recentChosen, this, &MainWindow::openPaths);
    connect(start, &StartPage::starterChosen, this, [this](const Engine* engine) {
        const auto documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
        openStarter(*engine, QString("%1/Diorama/%2-starter").arg(documents, toQt(engine->describe().id)));
    });
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(screen()->availableSize().boundedTo({1680, 960}));
    refresh();
}

MainWindow::~MainWindow() {
    dropLevel();
}

Viewport* MainWindow::viewport() const {
    return stage_ ? &stage_->viewport() : nullptr;
}

bool MainWindow::load(const OpenRequest& request, Diagnostics& diagnostics) {
    auto workspace = Workspace::open(request, engines_, Reach::Related, diagnostics);
    if (!workspace)
        return false;
    if (const auto folder = gameFolder(workspace->engine().describe());
        workspace->project().root.empty() && !folder.isEmpty()) {
        auto rooted = request;
        rooted.root = folder.toStdString();
        return load(rooted, diagnostics = {});
    }
    request_ = request;
    showLevel(std::move(workspace));
    return true;
}

void MainWindow::open(const OpenRequest& request) {
    commitTyping();
    if (files_ && !files_->mayClose())
        return;
    QStringList paths;
    for (const auto& path : request.paths)
        paths << toQt(FileId(path).path());
    if (Diagnostics diagnostics; load(request, diagnostics))
        addRecentLevel(paths);
    else
        showFailure(this, "The level could not be opened.", diagnostics, DiskReader());
}

void MainWindow::showLevel(std::unique_ptr<Workspace> workspace) {
    const bool isFirst = !level_;
    if (level_)
        rememberView(*level_, *viewport());
    dropLevel();
    level_ = std::make_unique<OpenLevel>(std::move(workspace));
    files_ = std::make_unique<LevelFiles>(*level_, this);
    options_.gridSize = level_->description().gridSize;
    options_.tool = Tool::Select;
    commands_["selectTool"]->setChecked(true);
    pages_->setCurrentIndex(pages_->addWidget(stage_ = new Stage(*level_, options_)));
    pages_->widget(0)->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    docks_[Docks::Outliner].setWidget(outliner_ = new Outliner(*level_));
    docks_[Docks::Palette].setWidget(new TypePalette(*level_));
    docks_[Docks::Scripts].setWidget(scripts_ = new ScriptPanel(*level_));
    docks_[Docks::Inspector].setWidget(new Inspector(*level_));
    docks_[Docks::Problems].setWidget(problems_ = new ProblemsPanel(*level_));
    docks_[Docks::Events].setWidget(new EventsPanel(*level_));
    docks_[Docks::Tables].setWidget(new TablePanel(*level_));
    statusBar()->addWidget(
        status_ = new StatusLine(*level_, *viewport(), options_, commands_["showProblems"]), 1);
    statusBar()->show();
    if (isFirst)
        docks_.restoreLayout();
    if (level_->level().tables.empty())
        docks_[Docks::Tables].hide();
    else if (level_->level().placements.empty())
        docks_.reveal(Docks::Tables);
    toolBar_->show();
    commands_["plan"]->setChecked(false);
    connectLevel();
    restoreView(*level_, *viewport());
    viewport()->setFocus();
    refresh();
}

void MainWindow::connectLevel() {
    auto& preview = level_->preview();
    connect(level_.get(), &OpenLevel::historyChanged, this, &MainWindow::refresh);
    connect(level_.get(), &OpenLevel::selectionChanged, this, &MainWindow::refresh);
    connect(level_.get(), &OpenLevel::sourceRequested, this, &MainWindow::revealSource);
    connect(level_.get(), &OpenLevel::fieldRequested, this, [this] { docks_.reveal(Docks::Inspector); });
    connect(viewport(), &Viewport::menuRequested, this, &MainWindow::showViewportMenu);
    connect(viewport(), &Viewport::planChanged, commands_["plan"], &QAction::setChecked);
    connect(&preview, &Preview::modeChanged, this, &MainWindow::refresh);
    connect(&preview, &Preview::ended, this, &MainWindow::onRunEnded);
    connect(&preview, &Preview::couldNotStart, this, [this] {
        docks_.reveal(Docks::Problems);
        Q_EMIT level_->noted("The level cannot play until its errors are mended", true);
    });
    connect(
        &preview, &Preview::analysisChanged, this,
        [this] {
            const auto& problems = level_->problems();
            if (!problems.empty() && problems.front().diagnostic.severity == Severity::Error)
                docks_.reveal(Docks::Problems);
        },
        Qt::SingleShotConnection);
}

void MainWindow::dropLevel() {
    if (!level_)
        return;
    // A widget that loses the focus as it goes must not set the others off.
    level_->blockSignals(true);
    delete std::exchange(status_, nullptr);
    for (int name = 0; name < Docks::Count; ++name)
        delete docks_[static_cast<Docks::Name>(name)].widget();
    delete std::exchange(stage_, nullptr);
    files_.reset();
    level_.reset();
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
        commands_["pause"]->setChecked(level_->preview().mode() == PlayMode::Paused);
        commands_["play"]->setChecked(level_->preview().mode() == PlayMode::Playing);
    }
    commands_.refresh();
}

void MainWindow::revealSource(Span span) {
    if (scripts_->reveal(span, false)) {
        docks_.reveal(Docks::Scripts);
        scripts_->reveal(span, true);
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
    docks_.reveal(Docks::Problems);
    Q_EMIT level_->noted(errorText(moment->diagnostics, *moment->files), true);
    // Half-typed code often faults, and the cursor must stay where it is. Nor may held keys reach the text.
    const bool isTyping = scripts_->current() && scripts_->current()->hasFocus();
    if (!isTyping && level_->isCurrent(fault->span, moment->files) && scripts_->reveal(fault->span, false))
        docks_.reveal(Docks::Scripts);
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
    if (files_ && !files_->mayClose())
        return event->ignore();
    QSettings().setValue("geometry", saveGeometry());
    if (level_) {
        level_->preview().stop();
        rememberView(*level_, *viewport());
        docks_.saveLayout();
    }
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
