#include "editor/debug/debug_panel.h"

#include "editor/debug/breakpoint_list.h"
#include "editor/debug/variable_tree.h"
#include "editor/look/theme.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"
#include "editor/window/commands.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>
#include <QTextDocument>

#include <algorithm>
#include <span>
#include <utility>

namespace diorama::editor {
namespace {

const QString watchesTitle = "Watches";
const QString objectTitle = "Object";

} // namespace

DebugPanel::DebugPanel(OpenLevel& open, Commands& commands)
    : open_(open), debugging_(Debugging::of(open)), status_(makeParagraph("", "")),
      again_(new QPushButton("Show the Call Stack")), lists_(new QTabWidget), stack_(new QTreeWidget),
      noStack_(makePlaceholder("The call stack shows here at a breakpoint or a trap.")),
      variables_(new VariableTree), watch_(new QLineEdit) {
    stack_->setObjectName("callStack");
    stack_->setAccessibleName("Call stack");
    stack_->setColumnCount(2);
    stack_->setHeaderHidden(true);
    stack_->setRootIsDecorated(false);
    stack_->header()->setStretchLastSection(false);
    stack_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    stack_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* calls = new QWidget;
    auto* column = makeColumn(calls);
    column->addWidget(stack_);
    column->addWidget(noStack_);
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    lists_->setObjectName("debugLists");
    lists_->addTab(calls, "Call Stack");
    lists_->addTab(new BreakpointList(open), "Breakpoints");
    lists_->setCurrentIndex(1);
    splitter->addWidget(lists_);
    splitter->addWidget(makeVariables());
    splitter->setSizes({4600, 5400});
    // Rows are scarce down here.
    setStyleSheet("QTreeView::item { height: 20px; }");
    column = makeColumn(this);
    column->addWidget(makeHeader(commands));
    column->addWidget(splitter, 1);

    connect(stack_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            debugging_.setLevel(static_cast<std::size_t>(stack_->indexOfTopLevelItem(item)));
    });
    connect(&debugging_, &Debugging::pauseChanged, this, [this] {
        showStatus();
        if (debugging_.pause() != shown_)
            showStack();
        showVariables();
    });
    connect(&debugging_, &Debugging::breakpointsChanged, this, &DebugPanel::showVariables);
    connect(&open.preview(), &Preview::modeChanged, this, &DebugPanel::showStatus);
    connect(&open.preview(), &Preview::momentChanged, this, &DebugPanel::showStatus);
    // Later, to come in front of the problems, which a trap brings up.
    connect(
        &debugging_, &Debugging::stopped, this, [this] { Q_EMIT open_.panelRequested("Debug"); },
        Qt::QueuedConnection);
    showStatus();
    showStack();
    showVariables();
}

QWidget* DebugPanel::makeHeader(Commands& commands) {
    auto* header = new QWidget;
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(4, 2, 4, 2);
    row->setSpacing(2);
    for (const auto* id : {"continue", "stepOver", "stepInto", "stepOut"}) {
        auto* button = new QToolButton;
        button->setDefaultAction(commands[id]);
        button->setAccessibleName(commands[id]->text().remove('&'));
        button->setFocusPolicy(Qt::NoFocus);
        button->setAutoRaise(true);
        row->addWidget(button);
    }
    status_->setObjectName("debugStatus");
    row->addSpacing(8);
    row->addWidget(status_, 1);
    again_->setToolTip("Plays the last frame again, with the debugger");
    row->addWidget(again_);
    connect(again_, &QPushButton::clicked, this, [this] {
        if (open_.preview().moment()->number == 1)
            return open_.preview().restart();
        open_.preview().step(-1);
        open_.preview().step(1);
    });
    return header;
}

QWidget* DebugPanel::makeVariables() {
    variables_->setObjectName("variables");
    variables_->setAccessibleName("Variables");
    variables_->setContextMenuPolicy(Qt::CustomContextMenu);
    variables_->installEventFilter(this);
    watch_->setObjectName("newWatch");
    watch_->setAccessibleName("Add a watch");
    watch_->setPlaceholderText("Watch a variable, a member or a field…");
    connect(watch_, &QLineEdit::returnPressed, this, &DebugPanel::addWatch);
    connect(variables_, &QWidget::customContextMenuRequested, this, &DebugPanel::showMenu);
    auto* part = new QWidget;
    auto* column = makeColumn(part);
    column->addWidget(variables_, 1);
    column->addLayout(withMargin(watch_, 4));
    return part;
}

QString DebugPanel::statusText() const {
    const auto& pause = debugging_.pause();
    const auto& preview = open_.preview();
    if (!pause) {
        const bool isTrapped = preview.moment() && preview.moment()->state == Stop::Fault;
        return isTrapped ? "The run has ended in a trap."
               : preview.mode() == PlayMode::Paused
                   ? "Between two frames. A step goes to the next line that runs."
               : preview.mode() == PlayMode::Playing ? "Playing."
                                                     : "Set a breakpoint, then play.";
    }
    auto reason = toQt(pause->message);
    if (pause->reason == Pause::Reason::Breakpoint || pause->reason == Pause::Reason::Step)
        reason = pause->reason == Pause::Reason::Step ? "Stepped" : "Breakpoint";
    else if (pause->reason == Pause::Reason::Trap)
        reason = "Trap: " + reason;
    else if (!pause->span.file)
        reason += ", in the engine's own code";
    QStringList parts{reason};
    if (pause->object)
        parts << QString("%1, object %2").arg(open_.titleOf(pause->object->type)).arg(pause->object->id);
    parts << QString("frame %1").arg(pause->frame);
    return parts.join("  ·  ");
}

void DebugPanel::showStatus() {
    status_->setText(statusText());
    const auto& moment = open_.preview().moment();
    again_->setVisible(!debugging_.pause() && moment && moment->state == Stop::Fault);
}

void DebugPanel::showStack() {
    const auto& pause = debugging_.pause();
    const QSignalBlocker quiet(stack_);
    stack_->clear();
    for (const auto& frame : pause ? std::span(pause->stack) : std::span<const StackFrame>()) {
        auto* item = new QTreeWidgetItem(
            stack_, {toQt(frame.name), frame.isUsers() ? placeOf(frame.span, *pause->files) : "engine"});
        item->setToolTip(0, Qt::convertFromPlainText(toQt(frame.name)));
        item->setForeground(1, theme().faintText);
        if (!frame.isUsers())
            item->setForeground(0, theme().faintText);
    }
    stack_->setCurrentItem(stack_->topLevelItem(static_cast<int>(debugging_.level())));
    if (pause)
        lists_->setCurrentIndex(0);
    stack_->setVisible(stack_->topLevelItemCount() != 0);
    noStack_->setVisible(stack_->topLevelItemCount() == 0);
}

void DebugPanel::showVariables() {
    const auto& pause = debugging_.pause();
    const auto level = debugging_.level();
    std::vector<VariableTree::Group> groups{{watchesTitle}};
    for (const auto& watch : debugging_.watches())
        groups[0].variables.push_back(
            pause ? pause->evaluate(level, watch.toStdString())
                  : Variable{.name = watch.toStdString(), .value = "not stopped", .isError = true});
    if (pause && level < pause->stack.size())
        groups.push_back({"Locals", pause->stack[level].locals});
    if (pause)
        groups.push_back({objectTitle, pause->objectFields()});
    const bool isNew = std::exchange(shown_, pause) != pause;
    variables_->setGroups(groups, isNew && pause);
}

void DebugPanel::addWatch() {
    const auto watch = watch_->text().trimmed();
    watch_->clear();
    if (!watch.isEmpty() && !debugging_.watches().contains(watch))
        debugging_.setWatches(debugging_.watches() + QStringList{watch});
    variables_->scrollToTop();
}

void DebugPanel::removeWatch(const QString& watch) {
    auto watches = debugging_.watches();
    watches.removeAll(watch);
    debugging_.setWatches(std::move(watches));
}

void DebugPanel::showMenu(const QPoint& point) {
    const auto* item = variables_->itemAt(point);
    const auto group = VariableTree::groupOf(item);
    if (group.isEmpty())
        return;
    const auto name = item->text(0);
    QMenu menu;
    if (group == watchesTitle)
        menu.addAction("Remove Watch", this, [&] { removeWatch(name); });
    else
        menu.addAction("Watch", this, [&] {
            watch_->setText(name);
            addWatch();
        });
    if (shown_ && shown_->object && shown_->world->runtime->hasField(name.toStdString())) {
        const FieldBreak wanted{{.object = shown_->object->id}, name.toStdString()};
        auto* action =
            menu.addAction("Break When It Changes", this, [=, this] { debugging_.toggleFieldBreak(wanted); });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(debugging_.fieldBreaks(), wanted) != 0);
    }
    menu.exec(variables_->viewport()->mapToGlobal(point));
}

bool DebugPanel::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete))
        return QWidget::eventFilter(watched, event);
    event->accept();
    if (event->type() == QEvent::KeyPress && VariableTree::groupOf(variables_->currentItem()) == watchesTitle)
        removeWatch(variables_->currentItem()->text(0));
    return true;
}

} // namespace diorama::editor
