#include "editor/panels/field_row.h"

#include <QComboBox>
#include <QMouseEvent>

namespace diorama::editor {
namespace {

constexpr double pixelsPerScrubStep = 4;

} // namespace

FieldRow::FieldRow(const QString& name, const QString& unit, Actions actions, QToolButton* button,
                   const std::vector<Choice>& choices)
    : actions_(std::move(actions)), label_(makeLabel(name)), button_(button) {
    const auto caption = unit.isEmpty() ? name : QString("%1 (%2)").arg(name, unit);
    label_->setText(label_->fontMetrics().elidedText(caption, Qt::ElideRight, labelWidth - 4));
    label_->setFixedWidth(labelWidth);
    label_->setObjectName("label " + name);
    label_->installEventFilter(this);
    if (actions_.scrub)
        label_->setCursor(Qt::SizeHorCursor);

    auto* line = new QHBoxLayout;
    line->setSpacing(4);
    line->addWidget(label_);
    line->addWidget(makeEditor(choices), 1);
    line->addWidget(live_);
    line->addWidget(button_);
    auto* column = makeColumn(this, 0, 4);
    column->addLayout(line);
    column->addWidget(reason_);
    reason_->hide();
    live_->setToolTip("Its value in play");
    live_->setMinimumWidth(live_->fontMetrics().horizontalAdvance("-0000"));
    live_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto keepsRoom = button_->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    button_->setSizePolicy(keepsRoom);
    connect(button_, &QToolButton::clicked, this, [this] { actions_.button(); });

    value_->setObjectName("field " + name);
    value_->setAccessibleName(name);
    value_->installEventFilter(this);
    connect(value_, &QLineEdit::editingFinished, this, [this] {
        if (!value_->isModified())
            return;
        const int choice = choices_ ? choices_->findText(value_->text(), Qt::MatchStartsWith) : -1;
        commit(choice >= 0 && !value_->text().isEmpty() ? choices_->itemData(choice).toString()
                                                        : value_->text());
    });
}

QWidget* FieldRow::makeEditor(const std::vector<Choice>& choices) {
    if (choices.empty())
        return value_ = new QLineEdit;
    choices_ = new QComboBox;
    choices_->setEditable(true);
    choices_->setInsertPolicy(QComboBox::NoInsert);
    // It would mark typed text as unmodified; the start of a title is enough anyway.
    choices_->setCompleter(nullptr);
    choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choices_->setFocusPolicy(Qt::StrongFocus);
    choices_->installEventFilter(this);
    for (const auto& choice : choices)
        choices_->addItem(choice.title, choice.value);
    connect(choices_, &QComboBox::activated, this,
            [this](int index) { commit(choices_->itemData(index).toString()); });
    value_ = choices_->lineEdit();
    return choices_;
}

void FieldRow::setState(const State& state) {
    state_ = state;
    setToolTip(state.help);
    setStyleProperty(label_, "role", state.isStressed ? "" : "faint");
    live_->setText(state.live);
    live_->setVisible(!state.live.isEmpty());
    button_->setVisible(state.showsButton);
    value_->setReadOnly(state.isReadOnly);
    if (value_->isModified() || !reason_->isHidden())
        return;
    const int choice = choices_ && state.text ? choices_->findData(*state.text) : -1;
    if (choices_ && choices_->currentIndex() != choice)
        choices_->setCurrentIndex(choice);
    const auto text = choice >= 0 ? choices_->itemText(choice) : state.text.value_or("");
    value_->setPlaceholderText(state.text ? "" : "—");
    if (value_->text() != text)
        value_->setText(text);
    if (!value_->hasFocus())
        value_->setCursorPosition(0);
}

void FieldRow::focusValue() {
    value_->setFocus();
    value_->selectAll();
}

void FieldRow::commit(const QString& text) {
    value_->setModified(false);
    showReason(actions_.commit(text));
}

void FieldRow::showReason(const QString& reason) {
    reason_->setText(reason);
    reason_->setHidden(reason.isEmpty());
    setStyleProperty(value_, "invalid", !reason.isEmpty());
    setState(State(state_));
}

void FieldRow::scrubWith(const QMouseEvent& event) {
    const double x = event.globalPosition().x();
    if (event.type() == QEvent::MouseButtonPress && !state_.isReadOnly && actions_.beginScrub()) {
        scrubStart_ = x;
    } else if (event.type() == QEvent::MouseMove && scrubStart_) {
        actions_.scrub(static_cast<int>((x - *scrubStart_) / pixelsPerScrubStep));
    } else if (event.type() == QEvent::MouseButtonRelease && scrubStart_) {
        scrubStart_.reset();
        actions_.endScrub();
    }
}

bool FieldRow::eventFilter(QObject* watched, QEvent* event) {
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event); mouse && watched == label_ && actions_.scrub) {
        scrubWith(*mouse);
        return true;
    }
    if (event->type() == QEvent::Wheel && watched == choices_) {
        event->ignore();
        return true;
    }
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (!key)
        return false;
    const bool isPending = value_->isModified() || !reason_->isHidden();
    // With nothing typed, undo is the level's.
    if (!isPending)
        return event->type() == QEvent::ShortcutOverride &&
               (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
    if (key->key() != Qt::Key_Escape)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        value_->setModified(false);
        showReason({});
    }
    return true;
}

} // namespace diorama::editor
