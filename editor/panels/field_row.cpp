#include "editor/panels/field_row.h"

#include "core/level/values.h"
#include "editor/look/icons.h"
#include "editor/look/picker.h"
#include "editor/model/qt_text.h"

#include <QAction>
#include <QComboBox>
#include <QMouseEvent>

namespace diorama::editor {
namespace {

constexpr double pixelsPerScrubStep = 4;

} // namespace

QString fieldText(const Value& value, const FieldSchema& schema) {
    // The names of flags are on their check boxes.
    const auto* bits =
        schema.showsHex || schema.kind == FieldKind::Flags ? std::get_if<std::int64_t>(&value) : nullptr;
    const auto digits = fmt::format("{:X}", static_cast<std::uint64_t>(schema.maximum)).size();
    return toQt(bits && *bits >= 0                     ? fmt::format("0x{:0{}X}", *bits, digits)
                : std::holds_alternative<float>(value) ? typedText(value)
                                                       : formatValue(value, schema));
}

QString helpOf(const FieldSchema& schema) {
    const bool hasRange = schema.minimum < schema.maximum && schema.kind != FieldKind::Flags;
    const auto range = hasRange ? rangeText(schema.minimum, schema.maximum, schema.unit)
                       : schema.kind == FieldKind::Real ? QString("Any number.")
                                                        : QString();
    return (toQt(schema.help) + '\n' + range).trimmed();
}

FieldRow::FieldRow(const FieldSchema& schema, Actions actions, QToolButton* button,
                   const std::vector<Choice>& choices)
    : actions_(std::move(actions)), label_(makeLabel("")), button_(button) {
    const auto name = toQt(schema.name);
    const auto title = schema.label.empty() ? name : toQt(schema.label);
    caption_ = schema.unit.empty() ? title : QString("%1 (%2)").arg(title, toQt(schema.unit));
    // A unit that does not fit is left to the tool tip.
    const auto metrics = label_->fontMetrics();
    label_->setText(metrics.horizontalAdvance(caption_) <= labelWidth - 4
                        ? caption_
                        : metrics.elidedText(title, Qt::ElideMiddle, labelWidth - 4));
    if (!name.endsWith(' ' + title) && name.compare(title, Qt::CaseInsensitive) != 0)
        caption_ += " · " + name;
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
    live_->setObjectName("live " + name);
    live_->setAccessibleName(name + " in play");
    live_->setProperty("role", "live");
    live_->setReadOnly(!actions_.commitLive);
    live_->setToolTip(actions_.commitLive ? "Its value in play. A change here lasts for this run only."
                                          : "Its value in play");
    live_->setFixedWidth(live_->fontMetrics().horizontalAdvance("-0000.0") + 12);
    connect(live_, &QLineEdit::editingFinished, this, [this] {
        if (!live_->isModified())
            return;
        live_->setModified(false);
        live_->clearFocus();
        showReason(actions_.commitLive(live_->text()));
    });
    live_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto keepsRoom = button_->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    button_->setSizePolicy(keepsRoom);
    connect(button_, &QToolButton::clicked, this, [this] { actions_.button(); });

    value_->setObjectName("field " + name);
    value_->setAccessibleName(name);
    value_->installEventFilter(this);
    if (actions_.names) {
        auto* search = value_->addAction(icon("search", &Theme::faintText), QLineEdit::TrailingPosition);
        search->setObjectName("pick " + name);
        search->setToolTip(plainTip("Choose " + title + " from a list"));
        connect(search, &QAction::triggered, this, [=, this] { pickName(title); });
    }
    if (actions_.pickTarget) {
        auto* pick = value_->addAction(icon("link-45deg", &Theme::accent), QLineEdit::TrailingPosition);
        pick->setObjectName("link " + name);
        pick->setToolTip("Click its target in the viewport");
        connect(pick, &QAction::triggered, this, actions_.pickTarget);
    }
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
    setToolTip(plainTip(label_->text() == caption_ ? state.help : (caption_ + '\n' + state.help).trimmed()));
    setStyleProperty(label_, "role", state.isStressed ? "" : "faint");
    if (!live_->hasFocus() && live_->text() != state.live)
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

void FieldRow::pickName(const QString& prompt) {
    std::vector<Pick> picks;
    for (const auto& named : actions_.names())
        picks.push_back({.title = toQt(named.name),
                         .detail = QString::number(named.value),
                         .run = [this, text = toQt(named.name)] { commit(text); }});
    showPicker(this, value_->mapToGlobal(QPoint(0, value_->height())), prompt, std::move(picks));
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
