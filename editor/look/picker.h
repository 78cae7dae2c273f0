#pragma once

#include <QIcon>
#include <QPoint>

#include <functional>

class QWidget;

namespace diorama::editor {

struct Pick {
    QString title;
    /// Shown at the right, such as its keys.
    QString detail;
    QIcon icon;
    std::function<void()> run;
};

/// A list that narrows as the user types. `top` is the middle of its top edge, on the screen.
void showPicker(QWidget* parent, const QPoint& top, const QString& prompt, std::vector<Pick> picks);

} // namespace diorama::editor
