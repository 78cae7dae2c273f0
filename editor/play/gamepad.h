#pragma once

#include "editor/model/open_level.h"

#include <QStringList>
#include <QTimer>

namespace diorama::editor {

/// Every gamepad that is plugged in, as one.
class Gamepads {
public:
    struct State {
        /// Of the first; empty if there is none.
        QString name;
        /// As `Binding::control` names them. The left stick counts as the D-pad.
        QStringList held;
    };

    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    State poll();

private:
    struct Devices;

    /// Null if SDL could not start.
    std::unique_ptr<Devices> devices_;
};

/// Gives a level's run the gamepads' buttons. It looks at them only while the user plays.
class GamepadInput : public QObject {
public:
    /// The level owns it.
    explicit GamepadInput(OpenLevel& open);

private:
    void followMode();
    void poll();

    OpenLevel& open_;
    QTimer timer_;
    std::optional<Gamepads> gamepads_;
    QString name_;
};

} // namespace diorama::editor
