// What the frame loop and encounters know of the player, the partner, and what is said and shown.
#pragma once

#include "core/play/walker.h"
#include "plugins/papermario/player/player.h"
#include "plugins/papermario/runtime/registry.h"

namespace diorama::papermario {

/// In the order of `buttons()`.
enum class Key : std::uint8_t { A, B, Z, Start, Up, Down, Left, Right, L, R, Won, Fled, Bomb };

constexpr std::uint32_t bitOf(Key key) {
    return 1U << static_cast<int>(key);
}

struct PlayerState {
    static constexpr std::int32_t swingFrames = 14, hammerLands = 6;

    Walker walker;
    Vec3 cameraTarget;
    Vec3 lastGround;
    std::uint32_t held, formerlyHeld;
    /// Frames since a swing began, or 0.
    std::int32_t swing;
    std::int32_t isPhysicsDisabled, isLaunched;
    /// Where the puppet returns to, on a frame that gives it no place.
    Vec3f rest;
    /// Set on each frame of a leap that a script makes it take, to `goal`.
    std::int32_t isLed;
    Vec3f goal;
    float ledSpeed;

    std::uint32_t pressed() const { return held & ~formerlyHeld; }
    bool isHammerDown() const { return swing >= hammerLands && swing < hammerLands + 3; }
};

inline PlayerState& playerState(Host& host) {
    return host.arena.at<PlayerState>(host.world.player);
}

void startPlayer(Host& host);
/// The first stage of a frame.
void movePlayer(Host& host, const Input& input);
void moveStandIn(Host& host, bool isFree);
/// After the NPCs have moved.
void updateTalking(Host& host);
void addPlayerCalls(Registry& registry);

void startPartner(Host& host);
void updatePartner(Host& host);
void addPartnerCalls(Registry& registry);

/// Text that is shown for a while, over an object or at a place.
struct Caption {
    ObjectId speaker;
    Vec3f position;
    std::int32_t framesLeft;
    std::array<char, 160> text;
};

struct StageState {
    Caption speech;
    std::uint32_t markerCount;
    std::array<Caption, 32> markers;
};

void updateStage(Host& host);
/// Writes the call, with its arguments, to the event log.
void logCall(Args& args, std::string_view name);
void addStageCalls(Registry& registry);

} // namespace diorama::papermario
