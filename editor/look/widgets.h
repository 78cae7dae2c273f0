// The small parts that panels are made of. A role chooses a rule of the theme's style sheet.
#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace diorama::editor {

/// Also restyles it, if that changes anything.
void setStyleProperty(QWidget* widget, const char* name, const QVariant& value);
/// Shows its text as it is, never as markup.
QLabel* makeLabel(const QString& text, const char* role = "");
/// Wraps, and never widens its panel.
QLabel* makeParagraph(const QString& text, const char* role = "faint");
/// What an empty panel says.
QLabel* makePlaceholder(const QString& text);
QLineEdit* makeSearchField(const QString& placeholder);
QToolButton* makeIconButton(const QString& iconName, const QString& purpose);
/// Follows the action: its icon, tool tip and state.
QToolButton* makeActionButton(QAction* action);
QVBoxLayout* makeColumn(QWidget* owner, int margin = 0, int spacing = 0);
QLayout* withMargin(QWidget* widget, int margin);

} // namespace diorama::editor
