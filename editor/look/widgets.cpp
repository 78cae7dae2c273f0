#include "editor/look/widgets.h"

#include "editor/look/icons.h"
#include "editor/model/qt_text.h"

#include <QAction>
#include <QStyle>

namespace diorama::editor {

void setStyleProperty(QWidget* widget, const char* name, const QVariant& value) {
    if (widget->property(name) == value)
        return;
    widget->setProperty(name, value);
    widget->setAttribute(Qt::WA_StyledBackground);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    auto* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QLabel* makePlaceholder(const QString& text) {
    auto* label = makeParagraph(text);
    label->setAlignment(Qt::AlignCenter);
    label->setMargin(12);
    return label;
}

QLineEdit* makeSearchField(const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->addAction(icon("search", &Theme::faintText), QLineEdit::LeadingPosition)->setText(placeholder);
    return field;
}

QToolButton* makeIconButton(const QString& iconName, const QString& purpose) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName, &Theme::faintText));
    button->setIconSize({12, 12});
    button->setFixedSize(20, 20);
    button->setToolTip(plainTip(purpose));
    button->setAccessibleName(purpose);
    button->setFocusPolicy(Qt::NoFocus);
    button->setProperty("small", true);
    return button;
}

QToolButton* makeActionButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text().remove('&'));
    button->setIconSize({16, 16});
    button->setFixedSize(24, 24);
    button->setFocusPolicy(Qt::NoFocus);
    button->setProperty("small", true);
    return button;
}

QVBoxLayout* makeColumn(QWidget* owner, int margin, int spacing) {
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins(margin, margin, margin, margin);
    column->setSpacing(spacing);
    return column;
}

QLayout* withMargin(QWidget* widget, int margin) {
    auto* column = makeColumn(nullptr, margin);
    column->addWidget(widget);
    return column;
}

} // namespace diorama::editor
