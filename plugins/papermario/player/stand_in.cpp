// A way to get about a map, of about the player's size, speed and jump. It copies none of the game's physics.
#include "plugins/papermario/evt/scripts.h"
#include "plugins/papermario/npc/npcs.h"
#include "plugins/papermario/player/state.h"
#include "plugins/papermario/runtime/maths.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

constexpr WalkerTuning tuning{.height = 37,
                              .stepDown = 8,
                              .runSpeed = 4,
                              .acceleration = 1.5,
                              .braking = 2,
                              .airAcceleration = 0.8,
                              .turnRate = 1.2,
                              .gravity = 1.4,
                              .jumpSpeed = 14.5,
                              .fallSpeed = 18,
                              .poundSpeed = 24};
constexpr float radius = 13, stepUp = 10, armReach = 24, hammerReach = 36, lowestFall = -2000;

std::int16_t idOf(const std::optional<Hit>& hit) {
    return hit ? static_cast<std::int16_t>(hit->collider) : noCollider;
}

class MapSurroundings : public Surroundings {
public:
    explicit MapSurroundings(Host& host) : host_(host) {}

    std::optional<Hit> cast(const Vec3& feet, double rise, const Vec3& direction, float length) const {
        return castRay(host_, collider_flag::ignorePlayer,
                       {narrowed(feet + Vec3(0, rise, 0)), narrowed(direction), length});
    }

    /// Up or down, from its middle and from four points round it.
    std::optional<Hit> castUpright(const Vec3& feet, double direction) const {
        std::optional<Hit> nearest;
        for (const auto& offset : {Vec3(), Vec3(7, 0, 0), Vec3(-7, 0, 0), Vec3(0, 0, 7), Vec3(0, 0, -7)})
            if (const auto hit =
                    cast(feet + offset, stepUp, {0, direction, 0}, nearest ? nearest->depth : 1000))
                nearest = hit;
        return nearest;
    }

    std::optional<Hit> castAhead(const Vec3& feet, const Vec3& direction, float length) const {
        const auto low = cast(feet, stepUp + 0.01, direction, length);
        return low ? low : cast(feet, tuning.height - stepUp, direction, length);
    }

    std::optional<Floor> floor(const Vec3& feet) const override {
        if (const auto hit = castUpright(feet, -1))
            return Floor{hit->depth - stepUp, widened(hit->normal)};
        // So that a map whose collision is missing can still be walked.
        return host_.build.reading->colliders->empty() ? std::optional(Floor{feet.y, {0, 1, 0}})
                                                       : std::nullopt;
    }

    std::optional<double> headroom(const Vec3& feet) const override {
        const auto hit = castUpright(feet, 1);
        return hit ? std::optional<double>(hit->depth + stepUp) : std::nullopt;
    }

    Vec3 outsideWalls(const Vec3& feet) const override {
        auto free = feet;
        for (int eighth = 0; eighth < 8; ++eighth) {
            const auto direction = turnedAbout({1, 0, 0}, {0, 1, 0}, eighth * std::atan(1.0));
            if (const auto hit = castAhead(free, direction, radius);
                hit && std::abs(hit->normal.y) < tuning.steepest) {
                const auto outward = levelDirection(widened(hit->normal), {0, 1, 0});
                free -= outward * (glm::dot(outward, direction) * (radius - hit->depth));
            }
        }
        return free;
    }

private:
    Host& host_;
};

Vec3 stickOf(std::uint32_t held) {
    const auto axis = [&](Key low, Key high) {
        return (held & bitOf(high) ? 1.0 : 0.0) - (held & bitOf(low) ? 1.0 : 0.0);
    };
    const Vec3 stick(axis(Key::Left, Key::Right), 0, axis(Key::Up, Key::Down));
    return stick == Vec3() ? stick : glm::normalize(stick);
}

/// Null for the map's own colliders. The number comes from memory that the game's C can write.
Entity* entityOf(Host& host, std::int16_t collider) {
    if (collider == noCollider || !(collider & entityColliderBit))
        return nullptr;
    const auto slot = collider & ~entityColliderBit;
    if (slot < 0 || slot >= std::ssize(host.ram.entities))
        host.fail("the player faces entity {}, but they count from 0 to {}", slot, maxEntities - 1);
    return &host.ram.entities[slot];
}

/// Whether A means "talk" or "look" here, and not "jump".
bool hasSomethingToPress(Host& host) {
    const auto ahead = host.ram.collision.curInspect;
    if (const auto* entity = entityOf(host, ahead); entity && entity->flags & entity_flag::showsInspectPrompt)
        return true;
    return host.ram.player.encounteredNPC || (ahead != noCollider && hasPressTrigger(host, ahead));
}

/// As if Bombette went off just ahead. It reaches bomb triggers, and the entity that the player faces.
void detonate(Host& host, const Vec3& place, std::int16_t ahead) {
    host.ram.collision.bombetteExploded = 0;
    host.ram.collision.bombetteExplosionPos = narrowed(place);
    if (auto* entity = entityOf(host, ahead))
        entity->flags |= entity_flag::partnerCollision;
    showMarker(host, "a bomb goes off", narrowed(place));
}

std::int8_t actionOf(const PlayerState& state, bool wasOnGround, bool pounded, bool isPushed) {
    const auto& walker = state.walker;
    if (pounded)
        return action::spinPound;
    if (walker.stance == Walker::Stance::Pounding)
        return action::spinJump;
    if (!walker.isOnGround())
        return walker.rise() <= 0 ? action::falling : state.isLaunched ? action::launch : action::jump;
    return state.swing ? action::hammer : !wasOnGround ? action::land : isPushed ? action::run : action::idle;
}

} // namespace

void moveStandIn(Host& host, bool isFree) {
    auto& state = playerState(host);
    auto& walker = state.walker;
    auto& player = host.ram.player;
    auto& touched = host.ram.collision;
    if (!std::isfinite(player.pos.x + player.pos.y + player.pos.z + player.targetYaw))
        host.fail("the player's position or yaw is not a number");
    if (player.pos != narrowed(walker.position))
        walker.position = widened(player.pos);
    const double yaw = glm::radians<double>(player.targetYaw);
    walker.facing = {std::sin(yaw), 0, -std::cos(yaw)};
    state.cameraTarget += (walker.position - state.cameraTarget) * Vec3(0.2, 0.08, 0.2);
    touched.bombetteExploded = noCollider;
    if (std::exchange(state.isLed, false) || state.isPhysicsDisabled)
        return;

    const auto pressed = isFree ? state.pressed() : 0;
    const bool wasOnGround = walker.isOnGround();
    state.swing =
        state.swing ? (state.swing + 1) % PlayerState::swingFrames : wasOnGround && pressed & bitOf(Key::B);
    const auto held = isFree && !state.swing ? state.held : 0;
    const bool jumps =
        held & bitOf(Key::A) && (walker.heldJump || (pressed & bitOf(Key::A) && !hasSomethingToPress(host)));
    const auto stick = stickOf(held);
    const MapSurroundings map(host);
    const auto report = walker.step({stick, jumps, (held & bitOf(Key::Z)) != 0}, map, tuning);
    if (walker.isOnGround()) {
        state.lastGround = walker.position;
        state.isLaunched = false;
    } else if (walker.position.y < lowestFall) {
        host.log("the player fell out of the map, and is put back");
        walker.placeAt(state.lastGround);
    }

    const bool isPushed = stick != Vec3();
    player.pos = narrowed(walker.position);
    player.curSpeed = levelDistance({}, narrowed(walker.velocity));
    if (isPushed)
        player.curYaw = player.targetYaw = wrapAngle(yawTowards({}, narrowed(stick)));
    if (stick.x != 0)
        player.spriteFacingAngle = stick.x > 0 ? 180 : 0;
    setBits(player.flags, playerJumping, !walker.isOnGround() && walker.rise() > 0);
    setBits(player.flags, playerFalling, !walker.isOnGround() && walker.rise() <= 0);
    if (player.actionState != action::talk)
        player.prevActionState =
            std::exchange(player.actionState, actionOf(state, wasOnGround, report.pounded, isPushed));

    const auto ahead = [&](float length) {
        return idOf(map.castAhead(walker.position, isPushed ? stick : walker.facing, length));
    };
    touched.lastTouchedFloor =
        wasOnGround && walker.stance == Walker::Stance::Jumping ? touched.curFloor : noCollider;
    touched.floorBelow = idOf(map.castUpright(walker.position, -1));
    touched.curFloor = walker.isOnGround() ? touched.floorBelow : noCollider;
    touched.curCeiling = report.hitCeiling ? idOf(map.castUpright(walker.position, 1)) : noCollider;
    touched.pushingAgainstWall = touched.curWall = isPushed ? ahead(radius + 6) : noCollider;
    touched.curInspect = walker.isOnGround() ? ahead(armReach) : noCollider;
    touched.lastWallHammered = state.swing == PlayerState::hammerLands ? ahead(hammerReach) : noCollider;
    if (pressed & bitOf(Key::Bomb))
        detonate(host, walker.position + walker.facing * double{armReach}, ahead(2 * armReach));
}

void launchPlayer(Host& host, float height) {
    if (!host.build.hasStandIn)
        return;
    playerState(host).walker.bounce(std::sqrt(2 * tuning.gravity * std::max(height, 0.0f)) +
                                    tuning.gravity / 2);
    playerState(host).isLaunched = true;
}

} // namespace diorama::papermario
