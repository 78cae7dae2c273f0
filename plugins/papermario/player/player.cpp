#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/player/state.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr std::uint32_t inputDisabledFlag = 0x2000;

std::uint32_t gameButtons(std::uint32_t keys) {
    constexpr std::array buttons{button::a,       button::b,         button::z,         button::start,
                                 button::stickUp, button::stickDown, button::stickLeft, button::stickRight,
                                 button::l,       button::r};
    std::uint32_t all = 0;
    for (std::size_t key = 0; key < buttons.size(); ++key)
        all |= keys >> key & 1 ? buttons[key] : 0;
    return all;
}

std::optional<Vec3f> firstEntry(const Host& host) {
    const auto settings = host.memory.peek<MapSettings>(host.build.mapSettings);
    if (!host.memory.canRead(settings.entryList, sizeof(Vec3f)))
        return std::nullopt;
    return host.memory.peek<Vec3f>(settings.entryList);
}

void face(PlayerStatus& player, float yaw) {
    player.curYaw = player.targetYaw = wrapAngle(yaw);
    if (player.targetYaw != 0 && player.targetYaw != 180)
        player.spriteFacingAngle = player.targetYaw < 180 ? 180 : 0;
}

void placePlayer(Host& host, const Vec3f& position, float yaw) {
    auto& state = playerState(host);
    host.ram.player.pos = state.rest = position;
    face(host.ram.player, yaw);
    state.walker.facing = {1, 0, 0};
    state.lastGround = state.cameraTarget = state.walker.position = {position.x, position.y, position.z};
}

void enterAt(Host& host, std::int32_t entry) {
    const auto settings = host.memory.peek<MapSettings>(host.build.mapSettings);
    if (!host.memory.canRead(settings.entryList, sizeof(Vec3f)))
        return;
    if (entry != 0 && (entry < 0 || entry >= settings.entryCount))
        host.fail("START_ENTRY is {}, but the map's entries count from 0 to {}", entry,
                  settings.entryCount - 1);
    const auto [x, y, z, yaw] = host.memory.peek<std::array<float, 4>>(settings.entryList + 16U * entry);
    placePlayer(host, {x, y, z}, yaw);
}

/// Walks, or leaps in an arc, straight to its goal and through whatever is in the way.
Status lead(Args& args, bool leaps) {
    auto& player = args.host.ram.player;
    auto& state = playerState(args.host);
    auto& left = args.script.functionTemp[0];
    if (args.isFirst) {
        state.goal = leaps
                         ? args.point(0)
                         : Vec3f{static_cast<float>(args.integer(0)), 0, static_cast<float>(args.integer(1))};
        const auto frames = args.integer(leaps ? 3 : 2);
        left =
            std::max(frames ? frames : truncate(levelDistance(player.pos, state.goal) / state.ledSpeed), 1);
        face(player, yawTowards(player.pos, state.goal));
    }
    const auto share = static_cast<float>(std::max(left--, 1));
    player.pos.x += (state.goal.x - player.pos.x) / share;
    player.pos.z += (state.goal.z - player.pos.z) / share;
    if (leaps) {
        player.pos.y += (state.goal.y - player.pos.y) / share + (share - 1) / 2;
        state.isLed = true;
    }
    return left > 0 ? Status::Block : Status::DoneAndYield;
}

Status turn(Args& args) {
    auto& player = args.host.ram.player;
    auto& left = args.script.functionTemp[0];
    if (args.isFirst)
        left = args.integer(1);
    const auto goal = wrapAngle(args.real(0));
    face(player, left > 1 ? player.targetYaw + angleBetween(player.targetYaw, goal) / left : goal);
    return left <= 0 ? Status::Done : --left == 0 ? Status::DoneAndYield : Status::Block;
}

} // namespace

void startPlayer(Host& host) {
    host.world.player = host.arena.create<PlayerState>();
    host.world.stage = host.arena.create<StageState>();
    host.takeShadow();
    auto& player = host.ram.player;
    player.colliderHeight = 37;
    player.colliderDiameter = 26;
    player.walkSpeed = 2;
    player.runSpeed = 4;
    player.interactingWithID = noCollider;
    auto& touched = host.ram.collision;
    touched.pushingAgainstWall = touched.curFloor = touched.lastTouchedFloor = touched.floorBelow =
        touched.curCeiling = touched.curInspect = touched.curWall = touched.lastWallHammered =
            touched.bombetteExploded = noCollider;
    auto& state = playerState(host);
    state.ledSpeed = 4;
    if (host.build.hasStandIn)
        placePlayer(host, firstEntry(host).value_or(Vec3f{}), 90);
}

void movePlayer(Host& host, const Input& input) {
    auto& state = playerState(host);
    auto& player = host.ram.player;
    state.formerlyHeld = std::exchange(state.held, input.buttons);
    player.heldButtons = player.curButtons = gameButtons(state.held);
    player.pressedButtons = gameButtons(state.pressed());
    if (input.puppet)
        player.pos = {static_cast<float>(input.puppet->x), static_cast<float>(input.puppet->y),
                      static_cast<float>(input.puppet->z)};
    else if (!host.build.hasStandIn)
        player.pos = state.rest;
    if (host.build.hasStandIn)
        moveStandIn(host, player.inputDisabledCount == 0 &&
                              host.arena.at<StageState>(host.world.stage).speech.framesLeft == 0);
    else
        state.rest = player.pos;
}

void updateTalking(Host& host) {
    const auto phase = encounterState(host).phase;
    if (phase != Phase::Conversation && (!host.build.hasStandIn || host.ram.player.inputDisabledCount == 0))
        lookForConversation(host);
}

void disablePlayerInput(Host& host, bool disabled) {
    auto& player = host.ram.player;
    player.inputDisabledCount =
        static_cast<std::int8_t>(std::clamp(player.inputDisabledCount + (disabled ? 1 : -1), 0, 127));
    setBits(player.flags, inputDisabledFlag, player.inputDisabledCount != 0);
}

void addPlayerCalls(Registry& registry) {
    registry.function("diorama_enter", [](Host& host, std::int32_t story, std::int32_t entry) {
        host.world.story = story;
        host.world.entry = entry;
        enterAt(host, entry);
    });
    registry.action("DisablePlayerInput", [](Args& args) { disablePlayerInput(args.host, args.integer(0)); });
    registry.action("DisablePlayerPhysics",
                    [](Args& args) { playerState(args.host).isPhysicsDisabled = args.integer(0); });
    registry.action("SetPlayerPos", [](Args& args) { args.host.ram.player.pos = args.point(0); });
    registry.action("GetPlayerPos", [](Args& args) {
        const auto position = args.host.ram.player.pos;
        args.set(0, truncate(position.x));
        args.set(1, truncate(position.y));
        args.set(2, truncate(position.z));
    });
    registry.action("SetPlayerAnimation", [](Args& args) { args.host.ram.player.anim = args.integer(0); });
    registry.action("SetPlayerSpeed", [](Args& args) { playerState(args.host).ledSpeed = args.real(0); });
    registry.action("GetPlayerActionState",
                    [](Args& args) { args.set(0, args.host.ram.player.actionState); });
    registry.action("GetPlayerTargetYaw",
                    [](Args& args) { args.set(0, truncate(args.host.ram.player.targetYaw)); });
    registry.action("PlayerFaceNpc", [](Args& args) {
        if (const auto* npc = resolveNpc(args.host, args.script, args.integer(0)))
            face(args.host.ram.player, yawTowards(args.host.ram.player.pos, npc->pos));
    });
    registry.callable("InterpPlayerYaw", turn);
    registry.callable("PlayerMoveTo", [](Args& args) { return lead(args, false); });
    for (const auto* name : {"PlayerJump", "PlayerJump1", "PlayerJump2"})
        registry.callable(name, [](Args& args) { return lead(args, true); });
    for (const bool disables : {true, false})
        registry.function(disables ? "disable_player_input" : "enable_player_input",
                          [disables](Host& host) -> std::int32_t {
                              disablePlayerInput(host, disables);
                              return host.ram.player.inputDisabledCount;
                          });
}

} // namespace diorama::papermario
