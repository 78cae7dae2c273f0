#include "plugins/galaxy/player/player.h"

#include "plugins/galaxy/player/terrain.h"
#include "plugins/galaxy/runtime/events.h"
#include "plugins/galaxy/runtime/load.h"
#include "plugins/galaxy/runtime/sensors.h"

#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace diorama::galaxy {
namespace {

using SensorPtr = GuestPtr<guest::Sensor>;
using Stance = Walker::Stance;

/// In the order of `buttons`.
enum class Key : std::uint8_t { Up, Down, Left, Right, Jump, Spin, Pound, Take, CameraLeft, CameraRight };

// The game's numbers.
enum class Message : std::uint8_t {
    Punch = 1,
    Trample = 2,
    HipDrop = 3,
    HipDropFloor = 4,
    Take = 30,
    Throw = 34,
    DamageDrop = 35,
    Push = 41,
    FirstEnemyAttack = 76,
    FirstHarm = 83,
    LastEnemyAttack = 100,
    ItemGet = 135,
    FloorTouch = 180,
};
constexpr std::array<std::uint32_t, 5> itemTypes{74, 75, 76, 77, 80};

constexpr WalkerTuning walking{.runSpeed = 13,
                               .acceleration = 1,
                               .braking = 1.6,
                               .airAcceleration = 0.5,
                               .turnRate = 0.25,
                               .gravity = 1,
                               .jumpSpeed = 25,
                               .fallSpeed = 36,
                               .poundSpeed = 44,
                               .poundDelay = 14,
                               .jumpGrace = 7};
constexpr CameraTuning watching{.distance = 1300, .height = 750, .turnRate = 0.04};
constexpr float puppetRadius = 50;
constexpr float bodyRadius = 70;
constexpr double spinReach = 190;
constexpr double takeReach = 130;
constexpr int spinFrames = 24;
constexpr int fullHealth = 3;
constexpr int framesUntilLost = 360;

bool has(std::uint32_t buttons, Key key) {
    return (buttons >> static_cast<int>(key) & 1) != 0;
}

Vec3 centreOf(const Walker& walker) {
    return walker.position + walker.up * double{bodyRadius};
}

class Player {
public:
    explicit Player(Host& host)
        : host_(host), state_(host.world.player), walker_(state_.walker),
          shared_(host.memory.edit(state_.shared)), actor_(host.memory.edit(shared_.actor)),
          keeper_(host.memory.edit(actor_.sensors)), body_(host.memory.view(keeper_.sensors)) {}

    void goToStart() {
        const auto& build = host_.build;
        const bool hasStart = build.tableOf(build.start) != nullptr;
        const auto turn = hasStart ? turnOf(build.anglesOf(build.start)) : Turn(1);
        walker_ = {.position = hasStart ? build.pointOf(build.start) : Vec3f(0),
                   .up = glm::normalize(Vec3(turn[1])),
                   .facing = glm::normalize(Vec3(turn[2]))};
        state_.camera.placeBehind(walker_, watching);
        state_.health = fullHealth;
        state_.airborne = state_.spin = 0;
        state_.ground = 0;
        publish();
    }

    /// Tells the guest where he is.
    void publish() {
        const Vec3f up = walker_.up;
        const Vec3f front = levelDirection(walker_.facing, walker_.up);
        const Turn turn(glm::cross(up, front), up, front);
        actor_.position = walker_.position;
        actor_.velocity = walker_.velocity;
        actor_.gravity = -up;
        host_.memory.edit(actor_.model) = Transform::of(turn, actor_.position);
        auto& body = host_.memory.edit(body_);
        shared_.centre = body.position = actor_.position + up * body.offset.y;
        shared_.hands = Transform::of(turn, actor_.position + up * static_cast<float>(walking.height));
        shared_.ground =
            state_.ground != 0 ? host_.world.solids.items[state_.ground - 1].sensor : SensorPtr();
        shared_.isOnGround = walker_.isOnGround();
        shared_.isPounding = walker_.stance == Stance::Pounding;
        shared_.isHurt = walker_.stance == Stance::Stunned;
        if (keeper_.taking)
            host_.memory.edit(host_.memory.view(keeper_.taking).host).position = shared_.hands.position();
    }

    void move(std::uint32_t buttons) {
        const auto pressed = buttons & ~std::exchange(state_.heldButtons, buttons);
        state_.safety = std::max(state_.safety - 1, 0);
        if (keeper_.taking && (walker_.stance == Stance::Stunned || isDead(keeper_.taking)))
            letGo(Message::DamageDrop);
        touch();
        if (keeper_.taking && (has(pressed, Key::Spin) || has(pressed, Key::Take)))
            letGo(Message::Throw);
        else if (has(pressed, Key::Take))
            take();
        else if (has(pressed, Key::Spin) && state_.spin == 0 && walker_.stance <= Stance::Jumping)
            startSpin();
        if (state_.spin > 0)
            spin();
        const bool pounded = walk(buttons);
        publish();
        if (shared_.ground)
            send(pounded ? Message::HipDropFloor : Message::FloorTouch, shared_.ground);
        if (state_.airborne > framesUntilLost || !isFinite(walker_.position) ||
            (state_.health <= 0 && walker_.stance != Stance::Stunned)) {
            if (host_.observer.onEvent)
                host_.observer.onEvent({"The player starts again"});
            goToStart();
        }
    }

    bool receive(Message message, SensorPtr sender) {
        const bool isAttack = message >= Message::FirstEnemyAttack && message <= Message::LastEnemyAttack;
        if (!host_.build.hasStandIn || (!isAttack && message != Message::Push))
            return isAttack || message == Message::Push;
        if (!sender || sender == keeper_.taking || isComingDownOn(host_.memory.view(sender)))
            return false;
        const auto& other = host_.memory.view(sender);
        const auto gap = centreOf(walker_) - Vec3(other.position);
        const auto away = levelDirection(gap, walker_.up);
        if (!isAttack) {
            walker_.position +=
                away * std::clamp(bodyRadius + other.radius - glm::length(gap), 0.0, walking.runSpeed);
            return true;
        }
        if (state_.safety > 0)
            return false;
        walker_.knockBack(away * 11.0 + walker_.up * 14.0, 36);
        state_.health -= message >= Message::FirstHarm ? 1 : 0;
        state_.safety = 120;
        return true;
    }

private:
    bool isDead(SensorPtr sensor) const {
        return host_.memory.view(host_.memory.view(sensor).host).isDead != 0;
    }

    bool send(Message message, SensorPtr to) {
        const bool isAccepted =
            host_
                .callVirtual(host_.memory.view(to).host.address, host_.build.slots.receiveMessage,
                             {c::Value::of(message), c::Value::of(body_), c::Value::of(to)})
                .as<bool>();
        tellOfMessage(host_, static_cast<std::uint32_t>(message), body_, to, isAccepted);
        return isAccepted;
    }

    bool isComingDownOn(const guest::Sensor& other) const {
        return !walker_.isOnGround() && walker_.stance != Stance::Stunned && walker_.rise() < 0 &&
               glm::dot(unitOrZero(centreOf(walker_) - Vec3(other.position)), Vec3f(walker_.up)) > 0.4F;
    }

    void touch() {
        const auto& body = host_.memory.view(body_);
        for (std::uint32_t at = 0; at < body.contactCount; ++at) {
            const auto address = host_.memory.view(body.contacts + at);
            const auto& other = host_.memory.view(address);
            if (isDead(address) || address == keeper_.taking)
                continue;
            if (std::ranges::count(itemTypes, other.type) != 0) {
                send(Message::ItemGet, address);
            } else if (isComingDownOn(other)) {
                const bool pounds = walker_.stance == Stance::Pounding;
                if (!send(pounds ? Message::HipDrop : Message::Trample, address))
                    continue;
                state_.safety = std::max(state_.safety, 12);
                if (!pounds)
                    walker_.bounce(walking.jumpSpeed * 0.8);
            }
        }
    }

    /// The nearest first.
    std::vector<SensorPtr> sensorsWithin(double reach) const {
        const auto gapTo = [&](SensorPtr address) {
            const auto& sensor = host_.memory.view(address);
            return glm::distance(centreOf(walker_), Vec3(sensor.position)) - sensor.radius;
        };
        std::vector<SensorPtr> near;
        for (const auto group :
             {SensorGroup::Character, SensorGroup::MapObj, SensorGroup::Ride, SensorGroup::Simple})
            for (const auto address : host_.world.sensors[static_cast<std::size_t>(group)])
                if (gapTo(address) < reach)
                    near.push_back(address);
        std::ranges::stable_sort(near, [&](SensorPtr a, SensorPtr b) { return gapTo(a) < gapTo(b); });
        return near;
    }

    guest::SensorKeeper& keeperOf(SensorPtr sensor) {
        return host_.memory.edit(host_.memory.view(host_.memory.view(sensor).host).sensors);
    }

    void take() {
        for (const auto sensor : sensorsWithin(takeReach)) {
            if (!isDead(sensor) && send(Message::Take, sensor)) {
                keeper_.taking = sensor;
                keeperOf(sensor).taken = body_;
                return;
            }
        }
    }

    void letGo(Message message) {
        const auto carried = std::exchange(keeper_.taking, {});
        keeperOf(carried).taken = {};
        if (!isDead(carried))
            send(message, carried);
    }

    void startSpin() {
        state_.spin = spinFrames;
        state_.spun = {};
        if (!walker_.isOnGround() && std::exchange(state_.hasSpunInAir, 1) == 0)
            walker_.bounce(walking.jumpSpeed * 0.7);
    }

    void spin() {
        --state_.spin;
        for (const auto sensor : sensorsWithin(spinReach)) {
            const auto actor = host_.memory.view(sensor).host;
            auto* free = std::ranges::find(state_.spun, GuestPtr<guest::Actor>());
            if (free != state_.spun.end() && std::ranges::count(state_.spun, actor) == 0 && !isDead(sensor) &&
                send(Message::Punch, sensor))
                *free = actor;
        }
    }

    void rideGround() {
        const auto* ground = state_.ground != 0 ? &host_.world.solids.items[state_.ground - 1] : nullptr;
        if (!ground || !ground->isOn || ground->place == state_.groundPlace)
            return;
        const auto carried = [&](const Vec3& point) {
            return Vec3(ground->place.apply(state_.groundPlace.undo(point)));
        };
        const auto ahead = carried(walker_.position + walker_.facing * 100.0);
        walker_.position = carried(walker_.position);
        walker_.facing = levelDirection(ahead - walker_.position, walker_.up);
    }

    /// He rights himself over several frames, so that the view does not snap, unless he has just been placed.
    void turnUpright() {
        const bool isJustPlaced =
            state_.airborne == 0 && walker_.stance == Stance::Falling && walker_.velocity == Vec3(0);
        const double mostTurn = isJustPlaced ? std::numbers::pi : 0.09;
        const auto pull = gravityAt(host_.build, host_.world, centreOf(walker_));
        if (!pull || isNearZero(*pull))
            return;
        const auto wanted = -glm::normalize(Vec3(*pull));
        const auto aside = flattened(wanted, walker_.up);
        const auto toward = glm::length(aside) > 1e-6 ? glm::normalize(aside) : walker_.facing;
        const auto angle = std::min(std::atan2(glm::length(aside), glm::dot(wanted, walker_.up)), mostTurn);
        const auto axis = glm::normalize(glm::cross(walker_.up, toward));
        const auto turn = turnAbout(axis, glm::degrees(angle));
        for (auto* direction : {&walker_.up, &walker_.facing, &state_.camera.forward, &state_.camera.up})
            *direction = glm::normalize(turn * *direction);
        if (walker_.isOnGround())
            walker_.velocity = turn * walker_.velocity;
        if (isJustPlaced)
            state_.camera.placeBehind(walker_, watching);
    }

    /// True if a ground pound lands.
    bool walk(std::uint32_t buttons) {
        const auto axis = [&](Key more, Key less) {
            return int{has(buttons, more)} - int{has(buttons, less)};
        };
        rideGround();
        turnUpright();
        const SolidSurroundings surroundings(
            host_.solids(keeper_.taking ? host_.memory.view(keeper_.taking).host : GuestPtr<guest::Actor>()),
            walker_.up);
        const auto direction =
            state_.camera.direction(Vec2(axis(Key::Right, Key::Left), axis(Key::Up, Key::Down)));
        const auto report = walker_.step({direction, has(buttons, Key::Jump), has(buttons, Key::Pound)},
                                         surroundings, walking);
        state_.camera.follow(walker_, axis(Key::CameraLeft, Key::CameraRight), surroundings, watching);
        const auto floor = walker_.isOnGround() ? surroundings.underfoot(walker_.position) : std::nullopt;
        state_.ground = floor ? floor->solid + 1 : 0;
        state_.airborne = floor ? 0 : state_.airborne + 1;
        if (floor) {
            state_.groundPlace = host_.world.solids.items[floor->solid].place;
            state_.hasSpunInAir = 0;
        }
        return report.pounded;
    }

    Host& host_;
    PlayerState& state_;
    Walker& walker_;
    guest::Player& shared_;
    guest::Actor& actor_;
    guest::SensorKeeper& keeper_;
    SensorPtr body_;
};

} // namespace

std::vector<Button> buttons() {
    return {{"UP", "Up"},  {"DOWN", "Down"}, {"LEFT", "Left"}, {"RIGHT", "Right"},   {"A", "X"},
            {"SPIN", "Z"}, {"Z", "Shift"},   {"TAKE", "C"},    {"CAMERA_LEFT", "A"}, {"CAMERA_RIGHT", "D"}};
}

void createPlayer(Host& host) {
    const bool isStandIn = host.build.hasStandIn;
    host.world.player.shared =
        host.callNamed("previewCreatePlayer", {c::Value::of(isStandIn ? bodyRadius : puppetRadius),
                                               c::Value::of(isStandIn ? bodyRadius : 0.0F)})
            .as<GuestPtr<guest::Player>>();
    Player(host).goToStart();
}

void placePlayer(Host& host, const Vec3& feet) {
    auto& state = host.world.player;
    state.walker.placeAt(feet);
    state.camera.placeBehind(state.walker, watching);
    state.airborne = 0;
    state.ground = 0;
    Player(host).publish();
}

void moveStandIn(Host& host, std::uint32_t buttons) {
    Player(host).move(buttons);
}

bool messagePlayer(Host& host, std::uint32_t message, GuestPtr<guest::Sensor> sender) {
    return message <= UINT8_MAX && Player(host).receive(static_cast<Message>(message), sender);
}

Viewpoint viewpointOf(const Build& build, const PlayerState& player) {
    if (!build.hasStandIn)
        return {player.walker.position + Vec3(0, 0, 2000), player.walker.position};
    auto view = player.camera.viewpoint(watching);
    view.up = player.camera.up;
    return view;
}

std::string_view actionOf(const PlayerState& player) {
    constexpr std::array<std::string_view, 5> stances{"standing", "falling", "jumping", "pounding", "hurt"};
    return player.spin > 0 ? "spinning" : stances[static_cast<std::size_t>(player.walker.stance)];
}

} // namespace diorama::galaxy
