// What floats over the code. These are children of the window, not windows, so the keys stay with the code.
#pragma once

#include "core/level/symbols.h"

#include <QFrame>
#include <QLabel>

#include <functional>
#include <optional>
#include <span>

class QListWidget;

namespace diorama::editor {

/// A declaration and its help, as markup, with one parameter marked.
QString symbolMarkup(const Symbol& symbol, std::optional<std::size_t> argument = {});

class CodeTip : public QLabel {
public:
    CodeTip();

    /// Above `line`, a rectangle of `owner`, if there is room.
    void showAt(const QString& markup, QWidget& owner, const QRect& line);
};

class CompletionList : public QFrame {
public:
    /// `onChosen` hears of a click.
    explicit CompletionList(const std::function<void()>& onChosen);

    /// Below `line`, a rectangle of `owner`, if there is room.
    void showAt(std::span<const Symbol* const> symbols, QWidget& owner, const QRect& line);
    void moveBy(int rows);
    QString chosen() const;

private:
    QListWidget* list_;
    QLabel* detail_;
};

} // namespace diorama::editor
