// The stand-in for Mario. His movement is approximate; what he writes into objects follows the game.
#pragma once

#include "plugins/sm64/calls/access.h"

namespace diorama::sm64 {

enum class Button : std::uint8_t { Up, Down, Left, Right, A, B, Z, CameraLeft, CameraRight };

constexpr bool isDown(std::uint32_t buttons, Button button) {
    return buttons >> static_cast<int>(button) & 1;
}
inline bool wasPressed(const PlayerState& player, Button button) {
    return isDown(player.buttons & ~player.formerButtons, button);
}
/// X is to the right and Y away from the camera.
inline Vec2 stickOf(std::uint32_t buttons) {
    return {isDown(buttons, Button::Right) - isDown(buttons, Button::Left),
            isDown(buttons, Button::Up) - isDown(buttons, Button::Down)};
}
inline Vec3 toWorld(const Vec3f& v) {
    return {v[0], v[1], v[2]};
}
inline Vec3f toGame(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

constexpr std::int16_t fullHealth = 0x880, healthPerWedge = 0x100;
constexpr std::uint32_t coinInteraction = 0x10;

/// Puts him at the start, in full health.
void restartStandIn(Host& host);
void updateStandIn(Host& host);

/// Acts on the objects that he touches.
void interact(Host& host);
void collectCoin(Host& host, Object& coin);
/// Costs health, and knocks him along `push`.
void hurt(Host& host, int wedges, const Vec3& push);
/// `state` is thrown or dropped. Does nothing if his hands are empty.
void release(Host& host, std::uint32_t state);
void carry(Host& host);

} // namespace diorama::sm64
