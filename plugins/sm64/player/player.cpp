#include "plugins/sm64/player/player.h"

#include "plugins/sm64/player/stand_in.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace diorama::sm64 {
namespace {

void fillController(Controller& controller, std::uint32_t buttons) {
    constexpr std::array<std::pair<Button, std::uint16_t>, 5> bits{{{Button::A, 0x8000},
                                                                    {Button::B, 0x4000},
                                                                    {Button::Z, 0x2000},
                                                                    {Button::CameraLeft, 2},
                                                                    {Button::CameraRight, 1}}};
    const auto before = std::exchange(controller.buttonDown, 0);
    for (const auto& [button, bit] : bits)
        setBits(controller.buttonDown, bit, isDown(buttons, button));
    controller.buttonPressed = controller.buttonDown & ~before;
    const auto stick = stickOf(buttons);
    const auto tilt = stick * (64 / std::max(glm::length(stick), 1.0));
    controller.rawStickX = truncated16(stick.x * 80);
    controller.rawStickY = truncated16(stick.y * 80);
    controller.stickX = static_cast<float>(tilt.x);
    controller.stickY = static_cast<float>(tilt.y);
    controller.stickMag = static_cast<float>(glm::length(tilt));
}

void copyPositionToObject(Host& host) {
    auto& object = marioOf(host);
    moveTo(object, object.header.gfx.pos = host.ram.mario.pos);
}

/// The puppet takes one coin a frame, and does nothing else.
void updatePuppet(Host& host) {
    const auto& object = marioOf(host);
    for (int contact = 0; contact < std::min<int>(object.numCollidedObjs, 4); ++contact) {
        auto& other = host.object(object.collidedObjs[contact]);
        if (other.oInteractType != coinInteraction)
            continue;
        if (!(other.oInteractStatus & status_bit::interacted))
            collectCoin(host, other);
        return;
    }
}

} // namespace

void startPlayer(Host& host, bool standIn) {
    constexpr std::uint32_t wearsNormalCap = 0x11;
    auto& ram = host.ram;
    auto& mario = ram.mario;
    const auto& object = marioOf(host);
    ram.marioState = host.pointerTo(mario);
    ram.player1Controller = mario.controller = host.pointerTo(ram.controller);
    mario.marioBodyState = host.pointerTo(ram.bodyState);
    mario.marioObj = ram.marioObject;
    mario.pos = placeOf(object);
    mario.faceAngle = narrowed(moveAngles(object));
    mario.flags = wearsNormalCap;
    mario.action = mario_action::idle;
    mario.health = fullHealth;
    mario.numLives = 4;

    auto& player = host.world.player;
    player.isStandIn = standIn;
    player.start = toWorld(mario.pos);
    player.startYaw = mario.faceAngle[1];
    if (standIn)
        restartStandIn(host);
}

void settlePuppet(Host& host, const Vec3f& start) {
    constexpr std::uint32_t waterIdle = 0x380022C0;
    constexpr int swimmingDepth = 100;
    auto& mario = host.ram.mario;
    mario.waterLevel = truncated16(findWaterLevel(host, start[0], start[2]));
    if (std::max(start[1], findFloor(host, start).height) <=
        static_cast<float>(mario.waterLevel - swimmingDepth))
        mario.action = waterIdle;
    const auto floor = findFloor(host, mario.pos);
    mario.floor = pointerTo(host, floor.surface);
    mario.floorHeight = floor.height;
    mario.pos[1] = std::max(mario.pos[1], floor.height);
    copyPositionToObject(host);
}

void beginPlayerFrame(Host& host, const Input& input) {
    auto& player = host.world.player;
    player.formerButtons = std::exchange(player.buttons, input.buttons);
    player.isPlaced = input.puppet.has_value();
    fillController(host.ram.controller, input.buttons);
    if (input.puppet) {
        host.ram.mario.pos = toGame(*input.puppet);
        copyPositionToObject(host);
    }
}

void updatePlayer(Host& host) {
    if (host.ram.currentObject != host.ram.marioObject)
        throw c::Fault("only the object that MARIO creates may run bhvMario");
    if (host.world.player.isStandIn)
        updateStandIn(host);
    else
        updatePuppet(host);
    copyPositionToObject(host);
    auto& object = marioOf(host);
    object.oMoveAngleYaw = object.oFaceAngleYaw = object.header.gfx.angle[1] = host.ram.mario.faceAngle[1];
}

void describePlayer(const PlayerState& player, const MarioState& mario, Frame& frame) {
    frame.status.push_back({"player", player.isStandIn ? "stand-in (approximate)" : "puppet"});
    frame.status.push_back({"coins", std::int64_t{mario.numCoins}});
    if (!player.isStandIn)
        return;
    frame.status.push_back({"health", std::int64_t{mario.health / healthPerWedge}});
    if (mario.numStars != 0)
        frame.status.push_back({"stars", std::int64_t{mario.numStars}});
    frame.viewpoint = player.camera.viewpoint({});
    // A held object turns its own rendering off, because the game draws it as part of Mario.
    const auto held = std::ranges::find(frame.objects, player.heldId, &LiveObject::id);
    if (mario.heldObj && held != frame.objects.end())
        held->visible = true;
}

} // namespace diorama::sm64
