#include "editor/script/find_bar.h"

#include "editor/look/widgets.h"
#include "editor/script/code_view.h"

#include <QKeyEvent>
#include <QPushButton>

#include <algorithm>
#include <functional>

namespace diorama::editor {
namespace {

QToolButton* makeSmallButton(const QString& icon, const QString& purpose) {
    auto* button = makeIconButton(icon, purpose);
    button->setFixedSize(24, 24);
    button->setIconSize({14, 14});
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

QHBoxLayout* makeRow(QWidget* owner) {
    auto* row = new QHBoxLayout(owner);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(2);
    return row;
}

bool isInWord(const QString& text, qsizetype at) {
    return at >= 0 && at < text.size() && (text[at].isLetterOrNumber() || text[at] == '_');
}

} // namespace

FindBar::FindBar()
    : wanted_(new QLineEdit), replacement_(new QLineEdit),
      matchesCase_(makeSmallButton("type", "Match case")),
      wholeWords_(makeSmallButton("input-cursor-text", "Whole words")), count_(makeLabel("", "faint")),
      replacing_(new QWidget) {
    wanted_->setObjectName("findText");
    replacement_->setObjectName("replaceText");
    count_->setObjectName("matchCount");
    for (const auto& [field, name] : {std::pair(wanted_, "Find"), {replacement_, "Replace with"}}) {
        field->setPlaceholderText(name);
        field->setAccessibleName(name);
    }
    auto* finding = new QWidget;
    auto* row = makeRow(finding);
    row->addWidget(wanted_, 1);
    count_->setContentsMargins(4, 0, 4, 0);
    row->addWidget(count_);
    for (auto* option : {matchesCase_, wholeWords_}) {
        option->setCheckable(true);
        connect(option, &QToolButton::toggled, this, &FindBar::search);
        row->addWidget(option);
    }
    const auto addButton = [this](QHBoxLayout* to, QAbstractButton* button,
                                  const std::function<void()>& run) {
        connect(button, &QAbstractButton::clicked, this, run);
        to->addWidget(button);
    };
    addButton(row, makeSmallButton("chevron-up", "Previous match"), [this] { findNext(true); });
    addButton(row, makeSmallButton("chevron-down", "Next match"), [this] { findNext(); });
    addButton(row, makeSmallButton("x-lg", "Close the search"), [this] { putAway(); });
    row = makeRow(replacing_);
    row->addWidget(replacement_, 1);
    addButton(row, new QPushButton("Replace"), [this] { replaceOne(); });
    addButton(row, new QPushButton("Replace All"), [this] { replaceAll(); });
    auto* column = makeColumn(this, 4, 4);
    column->addWidget(finding);
    column->addWidget(replacing_);
    setTabOrder(wanted_, replacement_);
    connect(wanted_, &QLineEdit::textEdited, this, [this] {
        search();
        if (view_)
            select(view_->textCursor().selectionStart(), false);
    });
    hide();
}

void FindBar::setView(CodeView* view) {
    if (view_) {
        view_->disconnect(this);
        view_->showMatches({}, 0);
    }
    view_ = view;
    if (!view)
        return;
    connect(view, &QPlainTextEdit::textChanged, this, &FindBar::search);
    connect(view, &QPlainTextEdit::cursorPositionChanged, this, &FindBar::showCount);
    search();
}

void FindBar::open(bool replaces) {
    auto cursor = view_->textCursor();
    if (!cursor.hasSelection())
        cursor.select(QTextCursor::WordUnderCursor);
    const auto text = cursor.selectedText();
    if (!wanted_->hasFocus() && !replacement_->hasFocus() && !text.isEmpty() &&
        !text.contains(QChar::ParagraphSeparator))
        wanted_->setText(text);
    replacing_->setVisible(replaces);
    show();
    wanted_->setFocus();
    wanted_->selectAll();
    search();
}

void FindBar::putAway() {
    if (view_)
        view_->setFocus();
    hide();
    search();
}

void FindBar::search() {
    if (!view_ || (isHidden() && matches_.empty()))
        return;
    matches_.clear();
    const auto text = view_->document()->toRawText();
    const auto wanted = isHidden() ? QString() : wanted_->text();
    const auto sensitivity = matchesCase_->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive;
    for (qsizetype at = 0; !wanted.isEmpty() && (at = text.indexOf(wanted, at, sensitivity)) >= 0;) {
        const bool counts =
            !wholeWords_->isChecked() || (!isInWord(text, at - 1) && !isInWord(text, at + wanted.size()));
        if (counts)
            matches_.push_back(at);
        at += counts ? wanted.size() : 1;
    }
    view_->showMatches(matches_, wanted.size());
    replacing_->setEnabled(!view_->isReadOnly());
    showCount();
}

qsizetype FindBar::selectedMatch() const {
    const auto cursor = view_->textCursor();
    const auto found = std::ranges::lower_bound(matches_, cursor.selectionStart());
    const bool isMatch = found != matches_.end() && *found == cursor.selectionStart() &&
                         *found + wanted_->text().size() == cursor.selectionEnd();
    return isMatch ? found - matches_.begin() : -1;
}

void FindBar::showCount() {
    const auto selected = selectedMatch();
    count_->setText(wanted_->text().isEmpty() ? QString()
                    : matches_.empty()        ? QString("None")
                    : selected < 0            ? QString("%1 found").arg(matches_.size())
                                              : QString("%1 of %2").arg(selected + 1).arg(matches_.size()));
}

void FindBar::select(qsizetype from, bool backward) {
    if (matches_.empty())
        return;
    const auto after = static_cast<std::size_t>(std::ranges::lower_bound(matches_, from) - matches_.begin());
    const auto start = matches_[(after + matches_.size() - (backward ? 1 : 0)) % matches_.size()];
    auto cursor = view_->textCursor();
    cursor.setPosition(static_cast<int>(start));
    cursor.setPosition(static_cast<int>(start + wanted_->text().size()), QTextCursor::KeepAnchor);
    view_->setTextCursor(cursor);
    showCount();
}

void FindBar::findNext(bool backward) {
    if (!view_)
        return;
    if (wanted_->text().isEmpty())
        return open(false);
    show();
    search();
    const auto cursor = view_->textCursor();
    select(backward ? cursor.selectionStart() : cursor.selectionEnd(), backward);
}

void FindBar::replaceOne() {
    if (!view_ || view_->isReadOnly())
        return;
    if (const auto selected = selectedMatch(); selected >= 0)
        view_->replace({matches_[static_cast<std::size_t>(selected)]}, wanted_->text().size(),
                       replacement_->text());
    findNext();
}

void FindBar::replaceAll() {
    if (!view_ || view_->isReadOnly() || matches_.empty())
        return;
    const auto count = matches_.size();
    view_->replace(matches_, wanted_->text().size(), replacement_->text());
    count_->setText(QString("%1 replaced").arg(count));
}

bool FindBar::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
        event->accept();
    return QWidget::event(event);
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape)
        putAway();
    else if (isReturn && replacement_->hasFocus())
        replaceOne();
    else if (isReturn)
        findNext(event->modifiers().testFlag(Qt::ShiftModifier));
    else
        QWidget::keyPressEvent(event);
}

} // namespace diorama::editor
