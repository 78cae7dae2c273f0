#include "editor/script/script_panel.h"

#include "editor/debug/debugging.h"
#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/script/assistant.h"
#include "editor/script/find_bar.h"
#include "editor/window/commands.h"

#include <QKeyEvent>
#include <QMenu>
#include <QTabBar>
#include <QTabWidget>

namespace diorama::editor {

ScriptPanel::ScriptPanel(OpenLevel& open, Commands& commands)
    : open_(open), commands_(commands), assistant_(new Assistant(open)), tabs_(new QTabWidget),
      findBar_(new FindBar), banner_(makeParagraph("", "banner")),
      placeholder_(
          makePlaceholder("This level has no scripts. Open it together with them, or open the game's folder, "
                          "to edit its behaviours.")) {
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });
    auto* files = makeIconButton("folder2-open", "Open another script");
    files->setFixedSize(24, 24);
    files->setIconSize({14, 14});
    connect(files, &QToolButton::clicked, this,
            [=] { menu->popup(files->mapToGlobal(files->rect().bottomLeft())); });
    tabs_->setCornerWidget(files);
    tabs_->setMovable(true);
    tabs_->tabBar()->setExpanding(false);
    auto* column = makeColumn(this);
    column->addWidget(tabs_, 1);
    column->addWidget(findBar_);
    column->addWidget(banner_);
    column->addWidget(placeholder_, 1);

    assistant_->setParent(this);
    for (auto* field : findBar_->findChildren<QLineEdit*>())
        field->installEventFilter(this);
    connect(tabs_, &QTabWidget::currentChanged, findBar_, [this] { findBar_->setView(current()); });
    connect(&Debugging::of(open), &Debugging::pauseChanged, this, &ScriptPanel::followDebugger);
    connect(&open, &OpenLevel::historyChanged, this, &ScriptPanel::refresh);
    connect(&open, &OpenLevel::problemsChanged, this, &ScriptPanel::refresh);
    connect(&open, &OpenLevel::selectionChanged, this, &ScriptPanel::followSelection);
    connect(&open, &OpenLevel::sourceChanged, this, [this](Span span) {
        if (std::ranges::count(scriptFiles(), span.file) != 0)
            reveal(span, false);
    });
    if (const auto& scripts = open.level().scripts; !scripts.empty())
        passing_ = viewOf(scripts.front());
    refresh();
}

CodeView* ScriptPanel::current() const {
    return static_cast<CodeView*>(tabs_->currentWidget());
}

std::vector<FileId> ScriptPanel::scriptFiles() const {
    auto files = open_.level().scripts;
    for (const auto file : open_.preview().analysis().sources) {
        const auto bytes = file.isBuiltIn() ? nullptr : open_.files()->read(file);
        if (bytes && bytes->find('\0') == std::string::npos && std::ranges::count(files, file) == 0)
            files.push_back(file);
    }
    return files;
}

void ScriptPanel::fillMenu(QMenu& menu) {
    menu.clear();
    auto files = scriptFiles();
    std::ranges::sort(files, [](FileId left, FileId right) { return left.name() < right.name(); });
    for (const auto file : files)
        menu.addAction(toQt(file.name()).replace('&', "&&"), this, [this, file] {
            tabs_->setCurrentWidget(viewOf(file));
            current()->setFocus();
        });
}

CodeView* ScriptPanel::viewOf(FileId file) {
    for (int tab = 0; tab < tabs_->count(); ++tab)
        if (auto* view = static_cast<CodeView*>(tabs_->widget(tab)); view->file() == file)
            return view;
    auto* view = new CodeView(open_, file);
    view->installEventFilter(this);
    assistant_->attach(*view);
    const int tab = tabs_->addTab(view, "");
    tabs_->setTabToolTip(tab, plainTip(toQt(file.path())));
    // Edits live in the level's documents, so closing a tab loses none.
    auto* close = makeIconButton("x-lg", "Close " + toQt(file.name()));
    close->setFixedSize(16, 16);
    connect(close, &QToolButton::clicked, this, [this, view] {
        if (tabs_->count() == 1)
            return;
        passing_ = passing_ == view ? nullptr : passing_;
        tabs_->removeTab(tabs_->indexOf(view));
        view->deleteLater();
        refresh();
    });
    tabs_->tabBar()->setTabButton(tab, QTabBar::RightSide, close);
    refresh();
    return view;
}

bool ScriptPanel::reveal(Span span, bool takesFocus) {
    const auto bytes = span.file ? open_.files()->read(span.file) : nullptr;
    if (!bytes || bytes->find('\0') != std::string::npos)
        return false;
    auto* view = viewOf(span.file);
    tabs_->setCurrentWidget(view);
    if (takesFocus)
        view->setFocus();
    view->reveal(takesFocus ? Span{span.file, span.offset} : span);
    return true;
}

bool ScriptPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    const QKeySequence keys(static_cast<QKeyEvent*>(event)->keyCombination());
    for (const auto& [lender, borrower] : borrowedKeys) {
        if (!commands_[lender]->shortcuts().contains(keys))
            continue;
        event->accept();
        if (event->type() == QEvent::KeyPress)
            commands_[borrower]->trigger();
        return true;
    }
    return false;
}

void ScriptPanel::followDebugger() {
    const auto& debugging = Debugging::of(open_);
    const auto place = debugging.place();
    // Half-typed code often faults, and the cursor must stay where it is. Nor may held keys reach the text.
    const bool isTyping = current() && current()->hasFocus() && !open_.preview().debugger().isParked() &&
                          debugging.pause() && debugging.level() == debugging.pause()->usersLevel();
    if (!isTyping && reveal({place.file, place.offset}, false))
        Q_EMIT open_.panelRequested("Scripts");
}

void ScriptPanel::followSelection() {
    const auto* placement = open_.selection().size() == 1 ? open_.find(open_.selection().front()) : nullptr;
    const auto* type = placement ? open_.findType(placement->type) : nullptr;
    if (!type || Debugging::of(open_).pause() || (current() && current()->hasFocus()) ||
        std::exchange(followedType_, type->key) == type->key)
        return;
    const int tabsBefore = tabs_->count();
    if (!reveal({type->span.file, type->span.offset}, false) || tabs_->count() == tabsBefore)
        return;
    delete std::exchange(passing_, current());
    refresh();
}

void ScriptPanel::refresh() {
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        const auto* view = static_cast<CodeView*>(tabs_->widget(tab));
        const bool isUnsaved = open_.workspace().documents().isUnsaved(view->file());
        const auto title = toQt(view->file().name()).replace('&', "&&") + (isUnsaved ? " •" : "");
        if (tabs_->tabText(tab) != title)
            tabs_->setTabText(tab, title);
        tabs_->tabBar()->tabButton(tab, QTabBar::RightSide)->setEnabled(tabs_->count() > 1);
        passing_ = passing_ == view && isUnsaved ? nullptr : passing_;
    }
    const auto& analysis = open_.preview().analysis();
    banner_->setText(analysis.surveyFiles
                         ? "The scripts do not compile. The preview keeps the last version that did."
                         : "The scripts do not compile, so there is nothing to play yet.");
    banner_->setVisible(analysis.scriptsFailed);
    tabs_->setVisible(tabs_->count() != 0);
    placeholder_->setVisible(tabs_->count() == 0);
}

} // namespace diorama::editor
