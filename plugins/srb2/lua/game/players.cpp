// `player_t`, for the puppet and the stand-in alike, and the functions that take one.
#include "plugins/srb2/lua/game/bridge.h"
#include "plugins/srb2/player/player.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

constexpr std::size_t playerSlots = 32, flashingPower = 2;
constexpr std::uint32_t spinDown = 1 << 8, jumpDown = 1 << 9, jumped = 1 << 15, spinning = 1 << 17,
                        startDash = 1 << 18;
constexpr std::uint32_t spinButton = 1 << 7, jumpButton = 1 << 11;

Player& playerOf(Bridge& bridge) {
    return bridge.game().world.player;
}

template <std::int32_t Player::* Member>
Field count(std::string_view name, std::string_view help) {
    return {name, help, [](Bridge& bridge, Value) { return number(playerOf(bridge).*Member); },
            [](Bridge& bridge, Value, Value value) { playerOf(bridge).*Member = bridge.number(value); }};
}

Value body(Bridge& bridge, Value) {
    return Bridge::valueOf(bridge.game().find(playerOf(bridge).body));
}

Value flags(Bridge& bridge, Value) {
    const auto& player = playerOf(bridge);
    const auto held = player.isPuppet ? 0 : player.heldButtons;
    return number(player.scriptFlags | (player.spinning ? spinning : 0) | (player.jumped ? jumped : 0) |
                  (player.dashSpeed ? startDash : 0) | (isDown(held, Control::Spin) ? spinDown : 0) |
                  (isDown(held, Control::Jump) ? jumpDown : 0));
}

void setFlags(Bridge& bridge, Value, Value value) {
    auto& player = playerOf(bridge);
    const auto bits = static_cast<std::uint32_t>(bridge.number(value));
    player.spinning = bits & spinning;
    player.jumped = bits & jumped;
    player.dashSpeed = bits & startDash ? player.dashSpeed : 0;
    player.scriptFlags = bits & ~(spinning | jumped | startDash | spinDown | jumpDown);
}

template <Control More, Control Less>
Value stick(Bridge& bridge, Value) {
    const auto held = playerOf(bridge).heldButtons;
    return number(50 * (isDown(held, More) - isDown(held, Less)));
}

std::size_t powerIn(Bridge& bridge, Value key) {
    return static_cast<std::size_t>(bridge.numberBelow(key, std::ssize(playerOf(bridge).powers), "a power"));
}

Value first(Bridge& bridge) {
    return bridge.isLoading() || bridge.game().player().removed ? Value() : handle(Kind::Player);
}

/// It serves as `players.iterate` and as `players.iterate()`.
Value nextPlayer(Call& call) {
    return call.count < 2 ? call.arguments[-1] : call[1].isNil() ? first(bridgeOf(call)) : Value();
}

Game& gameOfPlayer(const Call& call) {
    if (!isA(call[0], Kind::Player))
        call.refuse(0, "a player");
    return gameOf(call);
}

constexpr Native functions[] = {
    {"players.iterate", "", nextPlayer},
    {"P_GivePlayerRings(player, count)", "A negative count takes them away.",
     [](Call& call) {
         giveRings(gameOfPlayer(call), call.number(1));
         return Value::none();
     }},
    {"P_GivePlayerLives(player, count)", "The player keeps from 1 to 99.",
     [](Call& call) {
         auto& lives = gameOfPlayer(call).world.player.lives;
         lives = std::clamp(lives + call.number(1), 1, 99);
         return Value::none();
     }},
    {"P_AddPlayerScore(player, points)", "Adds to its score.",
     [](Call& call) {
         gameOfPlayer(call).world.player.score += call.number(1);
         return Value::none();
     }},
    {"P_PlayerInPain(player)", "Whether it is being knocked back.",
     [](Call& call) { return boolean(gameOfPlayer(call).world.player.inPain); }},
    {"P_PlayerCanDamage(player, mo)", "Whether touching an enemy would hurt the enemy.",
     [](Call& call) { return boolean(isAttacking(gameOfPlayer(call))); }},
    {"P_ResetPlayer(player)", "Ends its jump or its spin.",
     [](Call& call) {
         auto& player = gameOfPlayer(call).world.player;
         player.spinning = player.jumped = false;
         player.dashSpeed = 0;
         return Value::none();
     }},
};

} // namespace

std::span<const Native> playerFunctions() {
    return functions;
}

std::vector<Class> playerClasses() {
    Class player{
        Kind::Player,
        "player_t",
        {
            {"valid", "Always true.", [](Bridge&, Value) { return boolean(true); }},
            {"mo", "Its object.", body, nullptr, "mobj_t"},
            {"realmo", "Its object.", body, nullptr, "mobj_t"},
            {"name", "Its name.", [](Bridge& bridge, Value) { return bridge.vm.string("Sonic"); }},
            count<&Player::rings>("rings", "How many it holds."),
            count<&Player::totalRings>("totalring", "How many it has collected."),
            count<&Player::score>("score", "Its points."),
            count<&Player::lives>("lives", "How many it has."),
            count<&Player::exiting>("exiting", "Not 0 once the level is won."),
            count<&Player::starpost>("starpostnum", "The last starpost that it passed."),
            count<&Player::dashSpeed>("dashspeed", "How far its spin dash is charged."),
            {"pflags", "PF_ flags. PF_SPINNING and PF_JUMPED make it hurt enemies.", flags, setFlags},
            {"playerstate", "PST_LIVE or PST_DEAD.",
             [](Bridge& bridge, Value) { return number(!bridge.game().player().isAlive()); }},
            {"speed", "How fast it moves over the ground.",
             [](Bridge& bridge, Value) {
                 return number(roughDistance(bridge.game().player().mom.x, bridge.game().player().mom.y));
             },
             [](Bridge&, Value, Value) {}},
            {"rmomx", "Its momx.", [](Bridge& bridge, Value) { return number(bridge.game().player().mom.x); },
             [](Bridge&, Value, Value) {}},
            {"rmomy", "Its momy.", [](Bridge& bridge, Value) { return number(bridge.game().player().mom.y); },
             [](Bridge&, Value, Value) {}},
            {"drawangle", "The way it faces.",
             [](Bridge& bridge, Value) { return number(bridge.game().player().angle); },
             [](Bridge&, Value, Value) {}},
            {"cmd", "Its controls in this tic.", [](Bridge&, Value) { return handle(Kind::Command); },
             nullptr, "ticcmd_t"},
            {"powers", "By pw_ number. The preview uses only pw_flashing.",
             [](Bridge&, Value) { return handle(Kind::Powers); }},
        }};
    addKept(player,
            "spheres continues bot charability charability2 charflags panim homing climbing skidtime "
            "secondjump dashmode "
            "aiming cmomx cmomy ctfteam quittime jointime realtime skin followitem scoreadd glidetime "
            "weapondelay",
            number(0));
    addKept(player, "spectator outofcoop", boolean(false));
    addKept(player, "normalspeed", number(playerTopSpeed));
    addKept(player, "runspeed", number(28 * fracUnit));
    addKept(player, "jumpfactor", number(fracUnit));
    addKept(player, "height", number(48 * fracUnit));
    player.item = [](Bridge& bridge, Value owner, Value key) { return bridge.customField(owner, key); };
    player.setItem = [](Bridge& bridge, Value owner, Value key, Value value) {
        bridge.setCustomField(owner, key, value);
    };

    Class command{Kind::Command,
                  "ticcmd_t",
                  {
                      {"buttons", "BT_JUMP and BT_SPIN.",
                       [](Bridge& bridge, Value) {
                           const auto held = playerOf(bridge).heldButtons;
                           return number((isDown(held, Control::Spin) ? spinButton : 0) |
                                         (isDown(held, Control::Jump) ? jumpButton : 0));
                       }},
                      {"forwardmove", "From -50 to 50.", stick<Control::Forward, Control::Back>},
                      {"sidemove", "From -50 to 50.", stick<Control::Right, Control::Left>},
                  }};
    addKept(command, "angleturn aiming latency", number(0));

    const Class powers{.kind = Kind::Powers,
                       .name = "powers",
                       .item =
                           [](Bridge& bridge, Value, Value key) {
                               const auto power = powerIn(bridge, key);
                               return number(power == flashingPower ? playerOf(bridge).flashingTics
                                                                    : playerOf(bridge).powers[power]);
                           },
                       .setItem =
                           [](Bridge& bridge, Value, Value key, Value value) {
                               const auto power = powerIn(bridge, key);
                               playerOf(bridge).powers[power] =
                                   static_cast<std::uint16_t>(bridge.number(value));
                               if (power == flashingPower)
                                   playerOf(bridge).flashingTics = playerOf(bridge).powers[power];
                           }};

    const Class players{.kind = Kind::Players,
                        .name = "players",
                        .fields = {{"iterate", "For a loop over the players.",
                                    [](Bridge& bridge, Value) { return bridge.vm.native(nextPlayer); }}},
                        .item =
                            [](Bridge& bridge, Value, Value key) {
                                return key.isNumber() &&
                                               bridge.numberBelow(key, playerSlots, "a player's slot") == 0
                                           ? first(bridge)
                                           : Value();
                            },
                        .length = [](Bridge&) { return playerSlots; }};
    return {player, command, powers, players};
}

} // namespace diorama::srb2::lua
