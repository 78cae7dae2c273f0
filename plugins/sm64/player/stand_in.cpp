#include "plugins/sm64/player/stand_in.h"

#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <glm/geometric.hpp>
#include <numbers>

namespace diorama::sm64 {
namespace {

using Stance = Walker::Stance;

constexpr int punchFrames = 10;
constexpr int poundLandingFrames = 6;
constexpr double radiansPerAngle = std::numbers::pi / 0x8000;
/// The game kills him this far above a death plane. With no floor at all, a fall this long does.
constexpr double deadlyFall = 2048;

class LevelSurroundings : public Surroundings {
public:
    explicit LevelSurroundings(Host& host) : host_(host) {}

    std::optional<Floor> floor(const Vec3& feet) const override {
        const auto hit = findFloor(host_, toGame(feet));
        return hit.surface ? std::optional{Floor{feet.y - hit.height, toWorld(hit.surface->normal)}}
                           : std::nullopt;
    }
    std::optional<double> headroom(const Vec3& feet) const override {
        const auto hit = findCeiling(host_, toGame(feet + Vec3{0, 80, 0}));
        return hit.surface ? std::optional{hit.height - feet.y} : std::nullopt;
    }
    Vec3 outsideWalls(const Vec3& feet) const override {
        const auto atKnees = findWalls(host_, toGame(feet), 30, 24);
        return toWorld(findWalls(host_, atKnees.position, 60, 50).position);
    }

private:
    Host& host_;
};

Vec3 directionOf(Angle yaw) {
    return {std::sin(yaw * radiansPerAngle), 0, std::cos(yaw * radiansPerAngle)};
}

/// Platforms and behaviours move him through `gMarioState`.
void takeChanges(Walker& walker, const MarioState& mario) {
    walker.position = toWorld(mario.pos);
    walker.facing = directionOf(mario.faceAngle[1]);
    if (mario.vel[1] != toGame(walker.velocity)[1] && std::isfinite(mario.vel[1]))
        walker.bounce(mario.vel[1]);
}

std::uint32_t actionOf(const PlayerState& player, bool isCarrying) {
    using namespace mario_action;
    const auto& walker = player.walker;
    if (walker.stance == Stance::Stunned)
        return knockedBack;
    if (walker.stance == Stance::Pounding)
        return groundPound;
    if (player.poundLanding > 0)
        return groundPoundLand;
    if (player.punch > 0)
        return walker.isOnGround() ? punching : jumpKick;
    if (walker.stance == Stance::Jumping)
        return isCarrying ? holdJump : jump;
    if (walker.stance == Stance::Falling)
        return isCarrying ? holdFreefall : freefall;
    if (glm::length(walker.velocity) > 0)
        return isCarrying ? holdWalking : walking;
    return isCarrying ? holdIdle : idle;
}

void publish(Host& host) {
    const auto& walker = host.world.player.walker;
    auto& mario = host.ram.mario;
    mario.pos = toGame(walker.position);
    mario.vel = toGame(walker.velocity);
    mario.forwardVel = static_cast<float>(glm::dot(walker.velocity, walker.facing));
    mario.faceAngle[1] =
        narrowed(std::lround(std::atan2(walker.facing.x, walker.facing.z) / radiansPerAngle));
    ++mario.actionTimer;
    if (const auto action = actionOf(host.world.player, bool(mario.heldObj)); action != mario.action) {
        mario.prevAction = std::exchange(mario.action, action);
        mario.actionTimer = 0;
    }
    const auto floor = findFloor(host, mario.pos);
    mario.floor = pointerTo(host, floor.surface);
    mario.floorHeight = floor.height;
    mario.waterLevel = truncated16(findWaterLevel(host, mario.pos[0], mario.pos[2]));
    setVelocity(marioOf(host), mario.vel);
}

void useHands(Host& host) {
    auto& player = host.world.player;
    const auto isBusy = player.walker.stance == Stance::Stunned || player.walker.stance == Stance::Pounding;
    player.punch = isBusy ? 0 : std::max(player.punch - 1, 0);
    if (isBusy)
        return;
    if (wasPressed(player, Button::Z))
        release(host, held_state::dropped);
    if (wasPressed(player, Button::B) && host.ram.mario.heldObj)
        release(host, held_state::thrown);
    else if (wasPressed(player, Button::B))
        player.punch = punchFrames;
}

void walk(Host& host, const Surroundings& surroundings) {
    auto& player = host.world.player;
    const auto isRecovering = player.poundLanding > 0;
    const WalkerInput input{isRecovering ? Vec3{} : player.camera.direction(stickOf(player.buttons)),
                            isDown(player.buttons, Button::A), isDown(player.buttons, Button::Z)};
    const auto report = player.walker.step(input, surroundings, {});
    player.poundLanding = report.pounded ? poundLandingFrames : std::max(player.poundLanding - 1, 0);
    if (player.walker.isOnGround())
        player.groundHeight = player.walker.position.y;
    else
        player.poundLanding = 0;
}

/// A puppet position: he is there, standing if there is a floor at his feet.
void holdInPlace(PlayerState& player, const Surroundings& surroundings) {
    player.walker.placeAt(player.walker.position);
    player.groundHeight = player.walker.position.y;
    if (const auto floor = surroundings.floor(player.walker.position); floor && floor->drop < 4)
        player.walker.stance = Stance::Standing;
}

void meetHazards(Host& host) {
    auto& player = host.world.player;
    const auto feet = player.walker.position;
    const auto [height, floor] = findFloor(host, toGame(feet));
    if (floor && floor->type == surface_kind::burning && player.walker.isOnGround())
        hurt(host, 3, {0, 70, 0});
    const auto hasFallen = floor ? floor->type == surface_kind::deathPlane && feet.y < height + deadlyFall
                                 : !(feet.y > player.groundHeight - deadlyFall);
    if ((hasFallen && !player.isPlaced) || host.ram.mario.health < healthPerWedge) {
        tell(host, hasFallen ? "the stand-in fell, and starts again"
                             : "the stand-in has no health left, and starts again");
        restartStandIn(host);
    }
}

} // namespace

void restartStandIn(Host& host) {
    release(host, held_state::dropped);
    auto& player = host.world.player;
    player.walker.placeAt(player.start);
    player.walker.facing = directionOf(narrowed(player.startYaw));
    player.camera.placeBehind(player.walker, {});
    player.groundHeight = player.start.y;
    player.punch = player.poundLanding = 0;
    host.ram.mario.health = fullHealth;
    publish(host);
}

void updateStandIn(Host& host) {
    auto& player = host.world.player;
    const LevelSurroundings surroundings(host);
    if (!std::isfinite(length(host.ram.mario.pos)))
        throw c::Fault("a behaviour has made Mario's position infinite, or not a number");
    takeChanges(player.walker, host.ram.mario);
    useHands(host);
    const auto place = player.walker.position;
    interact(host);
    if (player.isPlaced) {
        player.walker.position = place;
        holdInPlace(player, surroundings);
    } else {
        walk(host, surroundings);
    }
    meetHazards(host);
    publish(host);
    carry(host);
    const auto turn =
        isDown(player.buttons, Button::CameraLeft) - isDown(player.buttons, Button::CameraRight);
    player.camera.follow(player.walker, turn, surroundings, {});
}

} // namespace diorama::sm64
