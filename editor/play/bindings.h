// Which key and which gamepad control stand for each of an engine's buttons.
#pragma once

#include "core/engine.h"

#include <QString>

namespace diorama::editor {

/// Either may be empty.
struct Binding {
    /// As `Button::key` spells it.
    QString key;
    /// As SDL names a button or a trigger: "a", "dpleft", "lefttrigger".
    QString control;
};

/// One for each of the description's buttons: the user's, or else the usual ones.
std::vector<Binding> bindingsOf(const Description& description);
/// Remembered. A button that had this key or control gets the one that it replaces.
void rebind(const Description& description, std::size_t button, QString Binding::* part,
            const QString& value);
void restoreBindings(const Description& description);

/// The buttons' indices as a player reads them: directions, actions, the camera, then the rest.
std::vector<std::size_t> readingOrder(const Description& description);
/// "A", "C Left", "Jump".
QString titleOf(const Button& button);
/// "D-pad left", "Left trigger".
QString titleOfControl(const QString& control);

} // namespace diorama::editor
