#include "editor/play/gamepad.h"

#include "editor/play/bindings.h"

#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>

#include <map>
#include <utility>

namespace diorama::editor {
namespace {

constexpr int pollMs = 8;
/// Of an axis's 32,767. Below half, so that a stick's diagonals are wide.
constexpr int pushed = 14'000;

struct Lean {
    SDL_GameControllerAxis axis;
    int sign;
    const char* control;
};

constexpr Lean leans[] = {{SDL_CONTROLLER_AXIS_LEFTX, -1, "dpleft"},
                          {SDL_CONTROLLER_AXIS_LEFTX, 1, "dpright"},
                          {SDL_CONTROLLER_AXIS_LEFTY, -1, "dpup"},
                          {SDL_CONTROLLER_AXIS_LEFTY, 1, "dpdown"},
                          {SDL_CONTROLLER_AXIS_RIGHTX, -1, "-rightx"},
                          {SDL_CONTROLLER_AXIS_RIGHTX, 1, "+rightx"},
                          {SDL_CONTROLLER_AXIS_RIGHTY, -1, "-righty"},
                          {SDL_CONTROLLER_AXIS_RIGHTY, 1, "+righty"},
                          {SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, "lefttrigger"},
                          {SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, "righttrigger"}};

void addHeld(SDL_GameController* pad, QStringList& held) {
    for (int index = 0; index < SDL_CONTROLLER_BUTTON_MAX; ++index)
        if (const auto button = static_cast<SDL_GameControllerButton>(index);
            SDL_GameControllerGetButton(pad, button) != 0)
            held << SDL_GameControllerGetStringForButton(button);
    for (const auto& [axis, sign, control] : leans)
        if (sign * SDL_GameControllerGetAxis(pad, axis) > pushed)
            held << control;
}

} // namespace

struct Gamepads::Devices {
    /// Null for one that would not open, so that it is not tried again and again.
    std::map<SDL_JoystickID, std::shared_ptr<SDL_GameController>> open;
};

Gamepads::Gamepads() {
    // The window and the signals are Qt's.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0)
        devices_ = std::make_unique<Devices>();
}

Gamepads::~Gamepads() {
    if (!devices_)
        return;
    devices_.reset();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Gamepads::State Gamepads::poll() {
    if (!devices_)
        return {};
    SDL_GameControllerUpdate();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    State state;
    const auto known = std::exchange(devices_->open, {});
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        if (SDL_IsGameController(index) == SDL_FALSE)
            continue;
        const auto id = SDL_JoystickGetDeviceInstanceID(index);
        auto& pad = devices_->open[id];
        if (const auto found = known.find(id); found != known.end())
            pad = found->second;
        else if (auto* opened = SDL_GameControllerOpen(index))
            pad.reset(opened, SDL_GameControllerClose);
        if (!pad)
            continue;
        if (const char* name = SDL_GameControllerName(pad.get()); state.name.isEmpty())
            state.name = name ? name : "Gamepad";
        addHeld(pad.get(), state.held);
    }
    return state;
}

GamepadInput::GamepadInput(OpenLevel& open) : QObject(&open), open_(open) {
    timer_.setInterval(pollMs);
    connect(&timer_, &QTimer::timeout, this, &GamepadInput::poll);
    connect(&open.preview(), &Preview::modeChanged, this, &GamepadInput::followMode);
}

void GamepadInput::followMode() {
    auto& preview = open_.preview();
    if (preview.mode() == PlayMode::Playing && !preview.isSimulating() && !preview.isReplaying())
        return timer_.start();
    timer_.stop();
    preview.setGamepadButtons(0);
    // SDL keeps threads of its own while it watches for devices.
    if (preview.mode() == PlayMode::Stopped)
        gamepads_.reset();
}

void GamepadInput::poll() {
    const auto [name, held] = (gamepads_ ? *gamepads_ : gamepads_.emplace()).poll();
    std::uint32_t buttons = 0;
    if (!held.isEmpty())
        for (std::uint32_t bit = 1; const auto& binding : bindingsOf(open_.description())) {
            buttons |= held.contains(binding.control) ? bit : 0;
            bit <<= 1;
        }
    open_.preview().setGamepadButtons(buttons);
    if (std::exchange(name_, name) != name)
        Q_EMIT open_.noted(name.isEmpty() ? "The gamepad was unplugged" : "Playing with " + name);
}

} // namespace diorama::editor
