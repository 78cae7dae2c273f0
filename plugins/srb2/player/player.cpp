// The stand-in moves by the objects' physics. Its controls and its numbers are only near the game's.
#include "plugins/srb2/player/player.h"

#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/load.h"
#include "plugins/srb2/runtime/objects.h"
#include "plugins/srb2/runtime/physics.h"
#include "plugins/srb2/runtime/slope_physics.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "plugins/srb2/runtime/water.h"

#include <algorithm>
#include <cmath>

namespace diorama::srb2 {
namespace {

constexpr Fixed jumpSpeed = 39 * fracUnit / 4;
constexpr Fixed slowestRoll = 5 * fracUnit;
constexpr Fixed rollingFriction = 0xFC00;
constexpr CameraTuning cameraTuning{.distance = 256, .height = 72, .aim = 40, .turnRate = 0.07};

Fixed fromUnits(double units) {
    return static_cast<Fixed>(std::clamp(units, -32767.0, 32767.0) * fracUnit);
}

Fixed levelSpeed(const Mobj& body) {
    return hypotenuse(body.mom.x, body.mom.y);
}

class CameraGround final : public Surroundings {
public:
    CameraGround(const Ground& ground, double limit) : ground_(ground), limit_(limit) {}

    std::optional<Floor> floor(const Vec3& feet) const override {
        const auto height = toUnits(ground_.heightsAt(fromUnits(feet.x), fromUnits(feet.y)).floor);
        return Floor{feet.z - std::min(height, limit_), {0, 0, 1}};
    }
    std::optional<double> headroom(const Vec3&) const override { return {}; }
    Vec3 outsideWalls(const Vec3& feet) const override { return feet; }

private:
    const Ground& ground_;
    /// The camera does not climb walls that are higher than this.
    double limit_;
};

Walker walkerOf(const Mobj& body) {
    return {.position = {toUnits(body.pos.x), toUnits(body.pos.y), toUnits(body.pos.z)},
            .up = {0, 0, 1},
            .facing = {toUnits(cosine(body.angle)), toUnits(sine(body.angle)), 0}};
}

void show(Game& game, std::int32_t state) {
    auto& body = game.player();
    body.state = state;
    body.tics = game.state(state).tics;
    body.frame = 0;
}

void putAt(Game& game, const Point& position) {
    auto& body = game.player();
    game.place(body, position);
    const auto heights = game.ground.heights(body.sector, position.x, position.y);
    body.floorz = heights.floor;
    body.ceilingz = heights.ceiling;
    body.mom = {};
    body.slope = none;
}

void revive(Game& game) {
    auto& player = game.world.player;
    auto& body = game.player();
    body.health = 1;
    body.flags = static_cast<std::uint32_t>(game.info(body).flags);
    player.deadTics = player.dashSpeed = 0;
    player.spinning = player.jumped = player.inPain = false;
    show(game, st::playStnd);
}

void returnToCheckpoint(Game& game) {
    auto& player = game.world.player;
    revive(game);
    putAt(game, player.checkpoint);
    game.player().angle = player.checkpointAngle;
    player.camera.placeBehind(walkerOf(game.player()), cameraTuning);
}

void run(const Player& player, Mobj& body, std::uint32_t held) {
    const Vec2 stick(isDown(held, Control::Right) - isDown(held, Control::Left),
                     isDown(held, Control::Forward) - isDown(held, Control::Back));
    if (stick == Vec2{})
        return;
    const auto direction = player.camera.direction(stick);
    body.angle = angleOf(fromUnits(direction.x), fromUnits(direction.y));
    if (player.dashSpeed != 0)
        return;
    const auto before = levelSpeed(body);
    const auto grip = player.spinning ? 8 : body.isOnGround() ? 1 : 4;
    const auto topSpeed = isUnderwater(body) ? playerTopSpeed / 2 : playerTopSpeed;
    body.thrust(body.angle, (fracUnit / 2 + std::min(before, topSpeed) / 7) / grip);
    const auto limit = std::max(player.spinning ? 0 : topSpeed, before);
    if (levelSpeed(body) > limit)
        body.launch(angleOf(body.mom.x, body.mom.y), limit);
}

/// At speed, spin rolls. At rest it charges a dash, which goes when the button does.
void spin(Game& game, bool isHeld) {
    auto& player = game.world.player;
    auto& body = game.player();
    const bool isSlow = levelSpeed(body) < slowestRoll;
    if (isHeld && (isSlow || player.dashSpeed != 0)) {
        if (player.dashSpeed == 0)
            game.sound(&body, sfx::spndsh);
        player.dashSpeed = std::clamp(player.dashSpeed + fracUnit, 15 * fracUnit, 60 * fracUnit);
    } else if (player.dashSpeed != 0) {
        body.launch(body.angle, player.dashSpeed);
        player.dashSpeed = 0;
        game.sound(&body, sfx::zoom);
        return;
    } else if (isHeld && !player.spinning) {
        game.sound(&body, sfx::spin);
    }
    player.spinning = isHeld || (player.spinning && !isSlow);
}

void control(Game& game, std::uint32_t held) {
    auto& player = game.world.player;
    auto& body = game.player();
    const bool jumpIsHeld = isDown(held, Control::Jump);
    if (player.springTics == 0)
        run(player, body, held);
    if (body.isOnGround())
        spin(game, isDown(held, Control::Spin));
    if (body.isOnGround() && jumpIsHeld && !isDown(player.heldButtons, Control::Jump)) {
        body.mom.z = body.rise(isUnderwater(body) ? jumpSpeed / 200 * 117 : jumpSpeed);
        body.pos.z += body.up();
        player.jumped = true;
        player.spinning = false;
        player.dashSpeed = 0;
        game.sound(&body, sfx::jump);
    } else if (player.jumped && !jumpIsHeld && isDown(player.heldButtons, Control::Jump) &&
               body.mom.z * body.up() > 0) {
        body.mom.z /= 2;
    }
}

std::int32_t poseOf(const Player& player, const Mobj& body) {
    if (player.inPain)
        return st::playPain;
    if (player.jumped)
        return st::playJump;
    if (player.spinning)
        return player.dashSpeed ? st::playSpinDash : st::playRoll;
    if (!body.isOnGround())
        return body.mom.z * body.up() > 0 ? st::playSpring : st::playFall;
    return !body.isMovingLevel()              ? st::playStnd
           : levelSpeed(body) < 28 * fracUnit ? st::playWalk
                                              : st::playRun;
}

void moveStandIn(Game& game) {
    auto& player = game.world.player;
    auto& body = game.player();
    body.friction = player.spinning && player.dashSpeed == 0 ? rollingFriction : usualFriction;
    checkWater(game, body);
    rollDownhill(game, body, gravityOn(game, body));
    if (body.isMovingLevel())
        moveLevel(game, body);
    else
        tryStep(game, body, {});
    if (body.isAlive() && needsUprightMove(body) && moveUpright(game, body))
        checkPosition(game, body, body.pos.x, body.pos.y);
    if (body.isAlive() && isInDeathPit(game, body))
        damage(game, body, nullptr, nullptr, dmg::deathPit);
    if (!body.isAlive())
        return;
    if (body.isOnGround() && body.mom.z * body.up() <= 0) {
        player.jumped = player.inPain = false;
        player.chain = player.spinning ? player.chain : 0;
    }
    player.springTics -= player.springTics > 0;
    player.flashingTics -= player.flashingTics > 0 && !player.inPain;
    setBits(body.flags2, mf2::dontDraw, player.flashingTics % 2 == 1 && !player.inPain);
    show(game, poseOf(player, body));
}

void scatterRings(Game& game) {
    auto& body = game.player();
    const auto count = std::min(game.world.player.rings, 32);
    for (std::int32_t index = 0; index < count; ++index)
        if (auto* ring = spawnFrom(game, body, {}, mt::flingRing)) {
            const auto speed = index < 16 ? 2 : 3;
            ring->fuse = 8 * ticRate;
            ring->launch(body.angle + fineAngle(512 * index - 256 * (count - 1)), ring->units(speed));
            ring->mom.z = ring->rise(toFixed((speed + 1) * (1 + index % 2)));
        }
    game.world.player.rings = 0;
    game.sound(&body, sfx::altow1);
}

} // namespace

void spawnPlayer(Game& game) {
    const auto& things = game.build.things;
    const auto start = std::ranges::find(things.rbegin(), things.rend(), 1, &Thing::type);
    game.thinker = nullptr;
    game.spawnsPlayer = true;
    game.world.player.isPuppet = !game.build.standInPlayer;
    auto& body = *spawn(game, {}, mt::player);
    auto& player = game.world.player;
    auto position = start == things.rend() ? Point{0, 0, onFloor}
                                           : spawnRequest(game.definitions, *game.build.reading.map, *start);
    putAt(game, position);
    body.thinks = true;
    body.color = skincolor::blue;
    if (start != things.rend()) {
        body.origin = static_cast<std::int32_t>(things.rend() - start - 1);
        body.setFlipped(start->flags & Thing::Flip);
        player.checkpointAngle = degreesToAngle(start->angle);
    }
    position.z = std::max(std::min(position.z, body.ceilingz - body.height), body.floorz);

    player.checkpoint = position;
    returnToCheckpoint(game);
    setBits(body.eflags, mfe::onGround, body.isOnGround());
}

void steerPlayer(Game& game, const Input& input) {
    auto& player = game.world.player;
    auto& body = game.player();
    const auto held = input.buttons;
    player.hurt = -1;
    player.isPuppet = !game.build.standInPlayer || input.puppet;
    if (input.puppet) {
        revive(game);
        putAt(game, {fromUnits(input.puppet->x), fromUnits(input.puppet->y), fromUnits(input.puppet->z)});
    }
    if (player.isPuppet)
        player.spinning = isDown(held, Control::Spin);
    else if (body.isAlive() && !player.inPain)
        control(game, held);
    player.heldButtons = held;
    if (body.isAlive())
        player.camera.follow(
            walkerOf(body), isDown(held, Control::TurnLeft) - isDown(held, Control::TurnRight),
            CameraGround(game.ground, toUnits(body.pos.z) + cameraTuning.distance), cameraTuning);
}

void takePlayerTurn(Game& game) {
    auto& player = game.world.player;
    auto& body = game.player();
    if (!player.isPuppet)
        game.hook(Hook::MobjThinker, body);
    if (player.isPuppet) {
        body.mom = {};
        checkPosition(game, body, body.pos.x, body.pos.y);
        body.mom = {};
    } else if (body.isAlive()) {
        moveStandIn(game);
    } else if (++player.deadTics < 2 * ticRate) {
        body.pos.z += body.mom.z;
        body.mom.z -= body.rise(2 * fracUnit / 3);
    } else {
        returnToCheckpoint(game);
        player.flashingTics = 3 * ticRate;
        game.hook(Hook::PlayerSpawn);
    }
}

void describePlayer(const Build& build, const World& world, Frame& frame) {
    const auto& player = world.player;
    frame.viewpoint = player.camera.viewpoint(cameraTuning);
    frame.viewpoint->up = Vec3(0, 0, 1);
    frame.status = {{"player", build.standInPlayer ? "stand-in (approximate)" : "puppet"},
                    {"rings", std::int64_t{player.rings}},
                    {"score", std::int64_t{player.score}}};
    if (player.exiting != 0)
        frame.status.push_back({"level", "won; the game would leave it now"});
}

bool isAttacking(const Game& game) {
    return game.world.player.spinning || game.world.player.jumped;
}

bool hurtPlayer(Game& game, const HookArguments& hit, bool isForced) {
    const auto* inflictor = hit.other;
    auto& player = game.world.player;
    auto& body = game.player();
    const bool isDeadly = hit.damageType & dmg::instaKill;
    if (!player.isPuppet && (!body.isAlive() || (player.flashingTics > 0 && !isDeadly && !isForced)))
        return false;
    if (!player.isPuppet && !isDeadly && game.hook(Hook::MobjDamage, body, hit).isTrue)
        return true;
    player.hurt = hit.damageType;
    if (player.isPuppet)
        return true;
    player.spinning = player.jumped = false;
    player.dashSpeed = 0;
    if (isDeadly || player.rings == 0) {
        body.health = player.rings = 0;
        body.flags = mf::ghostly | mf::noClipThing;
        body.mom = {0, 0, body.rise(14 * fracUnit)};
        player.lives -= player.lives > 0;
        show(game, st::playDead);
        game.sound(&body, sfx::altdi1);
        game.hook(Hook::MobjDeath, body, hit);
        return true;
    }
    const auto away = inflictor ? body.pos - body.mom - inflictor->pos + inflictor->mom : Point{};
    body.launch(away.x || away.y ? angleOf(away.x, away.y) : body.angle + angle180, body.units(4));
    body.mom.z = body.rise(69 * fracUnit / 10);
    body.pos.z += body.up();
    player.inPain = true;
    player.flashingTics = 3 * ticRate;
    scatterRings(game);
    return true;
}

void playerWasSprung(Game& game, Mobj& spring) {
    auto& player = game.world.player;
    const auto& info = game.info(spring);
    if (spring.has(mf::enemy))
        spring.target = player.body;
    if (info.damage != 0) {
        game.player().angle = spring.angle;
        player.springTics = ticRate / 4;
    }
    if (info.mass != 0 && info.painchance != 2) {
        player.spinning = false;
        player.jumped = info.painchance == 1;
    }
    player.inPain = false;
    player.dashSpeed = 0;
}

void giveRings(Game& game, std::int32_t count) {
    auto& player = game.world.player;
    player.rings = std::clamp(player.rings + count, 0, 9999);
    player.totalRings += count;
}

std::vector<Button> buttons() {
    return {{"up", "Up"},  {"down", "Down"},    {"left", "Left"},  {"right", "Right"},
            {"jump", "X"}, {"spin", "Z", true}, {"cam_left", "A"}, {"cam_right", "D"}};
}

} // namespace diorama::srb2
