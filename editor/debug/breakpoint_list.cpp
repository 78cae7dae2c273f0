#include "editor/debug/breakpoint_list.h"

#include "core/base/text_file.h"
#include "editor/look/icons.h"
#include "editor/look/widgets.h"
#include "editor/model/qt_text.h"

#include <QCheckBox>
#include <QCompleter>
#include <QKeyEvent>
#include <QListWidget>
#include <QMenu>
#include <QStringListModel>

#include <algorithm>

namespace diorama::editor {

BreakpointList::BreakpointList(OpenLevel& open)
    : open_(open), debugging_(Debugging::of(open)), list_(new QListWidget),
      placeholder_(makePlaceholder("Click in a script's margin to set a breakpoint.")), field_(new QLineEdit),
      onlySelected_(new QCheckBox("Only in the selected object")) {
    list_->setObjectName("breakpoints");
    list_->setAccessibleName("Breakpoints");
    list_->setIconSize({10, 10});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    list_->installEventFilter(this);
    field_->setObjectName("fieldBreak");
    field_->setAccessibleName("Break when a field changes");
    field_->setPlaceholderText("Break when a field changes…");
    field_->setToolTip("The name of a field of the selected object, such as x");
    auto* names = new QStringListModel(this);
    field_->setCompleter(new QCompleter(names, this));
    field_->completer()->setCompletionMode(QCompleter::InlineCompletion);
    onlySelected_->setObjectName("onlySelected");
    onlySelected_->setToolTip("Breakpoints stop only while the selected object's code runs");
    auto* column = makeColumn(this);
    column->addWidget(list_, 1);
    column->addWidget(placeholder_, 1);
    column->addLayout(withMargin(onlySelected_, 4));
    column->addLayout(withMargin(field_, 4));

    connect(list_, &QListWidget::itemClicked, this, [this] { visitRow(list_->currentRow()); });
    connect(list_, &QWidget::customContextMenuRequested, this, [this](const QPoint& point) {
        QMenu menu;
        const int row = list_->indexAt(point).row();
        menu.addAction("Remove", this, [=, this] { removeRow(row); })->setEnabled(row >= 0);
        menu.addAction("Remove All", &debugging_, &Debugging::clearBreakpoints);
        menu.exec(list_->viewport()->mapToGlobal(point));
    });
    connect(field_, &QLineEdit::returnPressed, this, &BreakpointList::addFieldBreak);
    connect(&open.preview(), &Preview::analysisChanged, this, [=, this] {
        QStringList fields;
        if (const auto& runtime = open_.preview().analysis().runtime)
            for (const auto& name : runtime->fieldNames())
                fields << toQt(name);
        fields.sort();
        names->setStringList(fields);
    });
    connect(onlySelected_, &QCheckBox::toggled, &debugging_, &Debugging::setOnlySelected);
    connect(&debugging_, &Debugging::breakpointsChanged, this, &BreakpointList::refresh);
    refresh();
}

QString BreakpointList::nameOf(const DebugTarget& target) const {
    if (const auto* placement = target.placement ? open_.find(*target.placement) : nullptr)
        return open_.titleOf(placement->type);
    return target.object ? QString("object %1").arg(*target.object) : QString("a deleted object");
}

void BreakpointList::refresh() {
    list_->clear();
    for (const auto& breakpoint : debugging_.breakpoints())
        new QListWidgetItem(icon("circle-fill", &Theme::error),
                            QString("%1 line %2").arg(toQt(breakpoint.file.name())).arg(breakpoint.line),
                            list_);
    for (const auto& [target, field] : debugging_.fieldBreaks())
        new QListWidgetItem(icon("diamond-fill", &Theme::error),
                            QString("%1 of %2").arg(toQt(field), nameOf(target)), list_);
    list_->setVisible(list_->count() != 0);
    placeholder_->setVisible(list_->count() == 0);
    onlySelected_->setChecked(debugging_.isOnlySelected());
}

void BreakpointList::addFieldBreak() {
    const auto name = field_->text().trimmed();
    const auto target = debugging_.target();
    const auto& runtime = open_.preview().analysis().runtime;
    if (name.isEmpty())
        return;
    if (!target)
        return Q_EMIT open_.noted("Select the one object whose field it is.", true);
    if (!runtime || !runtime->hasField(name.toStdString()))
        return Q_EMIT open_.noted(QString("Objects have no field '%1'.").arg(name), true);
    const FieldBreak wanted{*target, name.toStdString()};
    if (std::ranges::count(debugging_.fieldBreaks(), wanted) == 0)
        debugging_.toggleFieldBreak(wanted);
    field_->clear();
}

void BreakpointList::removeRow(int row) {
    const auto index = static_cast<std::size_t>(row);
    const auto& breakpoints = debugging_.breakpoints();
    if (index < breakpoints.size())
        debugging_.toggleBreakpoint(breakpoints[index].file, breakpoints[index].line);
    else if (index - breakpoints.size() < debugging_.fieldBreaks().size())
        debugging_.toggleFieldBreak(FieldBreak(debugging_.fieldBreaks()[index - breakpoints.size()]));
}

void BreakpointList::visitRow(int row) {
    if (static_cast<std::size_t>(row) >= debugging_.breakpoints().size())
        return;
    const auto& breakpoint = debugging_.breakpoints()[static_cast<std::size_t>(row)];
    if (const auto lines = lineSpans(breakpoint.file, *breakpoint.text); breakpoint.line <= lines.size())
        Q_EMIT open_.sourceRequested(lines[breakpoint.line - 1]);
    // So that Delete removes the breakpoint, and not a letter of the script.
    list_->setFocus();
}

bool BreakpointList::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete))
        return QWidget::eventFilter(watched, event);
    event->accept();
    if (event->type() == QEvent::KeyPress)
        removeRow(list_->currentRow());
    return true;
}

} // namespace diorama::editor
