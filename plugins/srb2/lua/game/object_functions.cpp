// The game's functions for making, moving and hurting objects, and its random numbers.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/lua/game/bridge.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/gaps.h"
#include "plugins/srb2/runtime/physics.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

Point pointIn(const Call& call, int first) {
    return {call.number(first), call.number(first + 1), call.number(first + 2)};
}

Angle angleIn(const Call& call, int index) {
    return static_cast<Angle>(call.number(index));
}

std::int32_t typeIn(const Call& call, int index) {
    if (call.number(index) == 0)
        call.refuse(index, "an object type other than MT_NULL");
    return numberIn(call, index, bridgeOf(call).definitions.typeNames, "an object type");
}

/// Nil for one that has been removed already.
Value made(const Mobj* object) {
    return object && !object->removed ? Bridge::valueOf(object) : Value();
}

/// For a function that gives nothing. Its first argument is an object.
template <void (*Work)(Call&, Game&, Mobj&)>
Value on(Call& call) {
    auto& object = objectIn(call, 0);
    Work(call, gameOf(call), object);
    return Value::none();
}

void removeObject(Call& call, Game& game, Mobj& object) {
    if (object.isPlayer)
        call.vm.fail("the player's object cannot be removed");
    remove(game, object);
}

void launch(Call& call, Game&, Mobj& object) {
    object.launch(angleIn(call, 1), call.number(2));
}

void thrust(Call& call, Game&, Mobj& object) {
    object.thrust(angleIn(call, 1), call.number(2));
}

void setRise(Call& call, Game&, Mobj& object) {
    object.mom.z = object.rise(call.number(1)) + (call.flag(2) ? object.mom.z : 0);
}

void changeScale(Call& call, Game&, Mobj& object) {
    (call.flag(2) ? setScale : resize)(object, std::max(call.number(1), leastScale));
}

void killObject(Call& call, Game& game, Mobj& object) {
    kill(game, object, optionalObjectIn(call, 1), optionalObjectIn(call, 2),
         static_cast<std::uint8_t>(call.numberOr(3, 0)));
}

void attackAround(Call& call, Game& game, Mobj& object) {
    blast(game, object, &objectIn(call, 1), call.number(2), static_cast<std::uint8_t>(call.numberOr(3, 0)));
}

void explode(Call&, Game& game, Mobj& object) {
    explodeMissile(game, object);
}

template <auto Move>
void checking(Call&, Game& game, Mobj& object) {
    keepingMover(game, [&] { Move(game, object); });
}

/// Gives whether it worked, and the object that checked its position last.
template <bool (*Move)(Call&, Game&, Mobj&)>
Value moving(Call& call) {
    auto& object = objectIn(call, 0);
    auto& game = gameOf(call);
    Value last;
    keepingMover(game, [&] {
        call.vm.push(boolean(Move(call, game, object)));
        last = Bridge::valueOf(game.probe.mover);
    });
    return last;
}

bool tryTo(Call& call, Game& game, Mobj& object) {
    return tryMove(game, object, call.number(1), call.number(2),
                   call.flag(3) ? Ledges::Allow : Ledges::Refuse);
}

bool check(Call& call, Game& game, Mobj& object) {
    return checkPosition(game, object, call.number(1), call.number(2));
}

bool put(Call& call, Game& game, Mobj& object) {
    teleport(game, object, pointIn(call, 1));
    return true;
}

Value lookForPlayers(Call& call) {
    auto& looker = objectIn(call, 0);
    const auto* player =
        spotPlayer(gameOf(call), looker, call.flag(2) ? Sweep::AllAround : Sweep::Ahead, call.numberOr(1, 0));
    if (player)
        (call.flag(3) ? looker.tracer : looker.target) = player->self;
    return boolean(player);
}

Value showStateOnly(Call& call) {
    auto& object = objectIn(call, 0);
    const auto state = numberIn(call, 1, bridgeOf(call).definitions.stateNames, "a state");
    if (object.isPlayer && state == 0)
        call.vm.fail("the player's object cannot be removed");
    showState(gameOf(call), object, state);
    return boolean(state != 0);
}

Value startSound(Call& call) {
    auto& bridge = bridgeOf(call);
    const auto sound = numberIn(call, 1, bridge.definitions.soundNames, "a sound");
    auto* source = call[0].isNil() || isA(call[0], Kind::Sector) ? nullptr : &objectIn(call, 0);
    call.vm.spend(100);
    if (!bridge.isLoading())
        bridge.game().sound(source, sound);
    return Value::none();
}

Value randomRange(Call& call) {
    const auto first = call.number(0);
    const auto second = call.number(1);
    return number(gameOf(call).randomRange(std::min(first, second), std::max(first, second)));
}

Value callExecutors(Call& call) {
    auto& game = gameOf(call);
    const auto tag = static_cast<std::int16_t>(call.number(0));
    if (auto* caller = optionalObjectIn(call, 1))
        caller->executor = tag;
    call.vm.spend(100 + game.ground.geometry().lines.size());
    game.tell(fmt::format("Linedef executors of tag {}", tag));
    warnOfExecutor(game, tag);
    return Value::none();
}

constexpr Native functions[] = {
    {"P_SpawnMobj(x, y, z, type)", "Makes an object, and gives it.",
     [](Call& call) { return made(spawn(gameOf(call), pointIn(call, 0), typeIn(call, 3))); }},
    {"P_SpawnMobjFromMobj(mo, dx, dy, dz, type)",
     "Makes an object at a scaled offset, with this one's scale and flip.",
     [](Call& call) {
         return made(spawnFrom(gameOf(call), objectIn(call, 0), pointIn(call, 1), typeIn(call, 4)));
     }},
    {"P_SpawnGhostMobj(mo)", "Makes a fading copy of its picture.",
     [](Call& call) { return made(spawnGhost(gameOf(call), objectIn(call, 0))); }},
    {"P_SpawnMissile(from, to, type)", "Fires from half its height. Nil if that is blocked at once.",
     [](Call& call) {
         return made(fireMissileAt(gameOf(call), objectIn(call, 0), objectIn(call, 1), typeIn(call, 2)));
     }},
    {"P_SpawnXYZMissile(from, to, type, x, y, z)", "Fires from a point. Nil if that is blocked at once.",
     [](Call& call) {
         return made(fireMissile(gameOf(call), objectIn(call, 0), typeIn(call, 2), pointIn(call, 3),
                                 objectIn(call, 1).pos));
     }},
    {"P_SpawnPointMissile(from, toX, toY, toZ, type, x, y, z)", "Fires from one point at another.",
     [](Call& call) {
         return made(fireMissile(gameOf(call), objectIn(call, 0), typeIn(call, 4), pointIn(call, 5),
                                 pointIn(call, 1)));
     }},
    {"P_RemoveMobj(mo)", "Takes it out of the level at once.", on<removeObject>},
    {"P_InstaThrust(mo, angle, speed)", "Sets its level momentum.", on<launch>},
    {"P_Thrust(mo, angle, speed)", "Adds to its level momentum.", on<thrust>},
    {"P_SetObjectMomZ(mo, speed, add)", "Sets momz, or adds to it, scaled and flipped as the object is.",
     on<setRise>},
    {"P_SetScale(mo, scale, keep)", "Resizes it. Unless it is to keep that, it grows back to destscale.",
     on<changeScale>},
    {"P_TryMove(mo, x, y, allowDrop)", "Moves it there if nothing is in the way, and says whether it did.",
     moving<tryTo>},
    {"P_CheckPosition(mo, x, y)", "Whether it would fit there. It touches what is there.", moving<check>},
    {"P_MoveOrigin(mo, x, y, z)", "Puts it there, whatever is in the way.", moving<put>},
    {"P_SetOrigin(mo, x, y, z)", "Puts it there, whatever is in the way.", moving<put>},
    {"P_TeleportMove(mo, x, y, z)", "The older name of P_SetOrigin.", moving<put>},
    {"P_SlideMove(mo)", "Slides it along the wall that its momentum meets.", on<checking<slide>>},
    {"P_BounceMove(mo)", "Bounces it off the wall that its momentum meets.", on<checking<bounce>>},
    {"P_XYMovement(mo)", "Moves it by momx and momy, as its turn would.", on<checking<moveLevel>>},
    {"P_ZMovement(mo)", "Moves it by momz, with gravity, as its turn would.",
     [](Call& call) {
         auto& object = objectIn(call, 0);
         auto& game = gameOf(call);
         bool goesOn = false;
         keepingMover(game, [&] {
             goesOn = moveUpright(game, object);
             if (goesOn)
                 checkPosition(game, object, object.pos.x, object.pos.y);
         });
         return boolean(goesOn);
     }},
    {"P_DamageMobj(mo, inflictor, source, damage, type)",
     "Hits it, by 1 unless told, and says whether that counted.",
     [](Call& call) {
         return boolean(damage(gameOf(call), objectIn(call, 0), optionalObjectIn(call, 1),
                               optionalObjectIn(call, 2), static_cast<std::uint8_t>(call.numberOr(4, 0)),
                               call.numberOr(3, 1)));
     }},
    {"P_KillMobj(mo, inflictor, source, type)", "Sends it to its DeathState.", on<killObject>},
    {"P_RadiusAttack(mo, source, reach, type)", "Hits all that can see it within reach.", on<attackAround>},
    {"P_ExplodeMissile(mo)", "Stops a missile, in its DeathState.", on<explode>},
    {"P_LookForPlayers(mo, range, allAround, asTracer)",
     "Makes the player its target if it sees it. Range 0 has no limit.", lookForPlayers},
    {"P_CheckSight(mo, other)", "Whether no wall is between them.",
     [](Call& call) { return boolean(canSee(gameOf(call), objectIn(call, 0), objectIn(call, 1))); }},
    {"P_Move(mo, speed)", "One of A_Chase's steps, along movedir.",
     [](Call& call) { return boolean(stepOn({gameOf(call), objectIn(call, 0)}, call.number(1))); }},
    {"P_NewChaseDir(mo)", "Chooses a movedir toward its target, as A_Chase does.",
     [](Call& call) {
         chooseDirection({gameOf(call), objectIn(call, 0)});
         return Value::none();
     }},
    {"P_IsObjectOnGround(mo)", "Whether it stands, either way up.",
     [](Call& call) { return boolean(objectIn(call, 0).isOnGround()); }},
    {"P_MobjFlip(mo)", "1, or -1 upside down.", [](Call& call) { return number(objectIn(call, 0).up()); }},
    {"P_GetMobjGravity(mo)", "What a tic of falling adds to its momz.",
     [](Call& call) { return number(gravityOn(gameOf(call), objectIn(call, 0))); }},
    {"P_CheckDeathPitCollide(mo)", "Whether it is on the floor of a pit.",
     [](Call& call) { return boolean(isInDeathPit(gameOf(call), objectIn(call, 0))); }},
    {"P_SetMobjStateNF(mo, state)", "Enters a state without running its action.", showStateOnly},
    {"P_LinedefExecute(tag, mo)", "Goes to the event log; the map's specials do not run.", callExecutors},
    {"S_StartSound(mo, sound)", "Goes to the event log. The object may be nil.", startSound},
    {"S_StartSoundAtVolume(mo, sound, volume)", "Goes to the event log.", startSound},
    {"P_RandomFixed()", "From 0 to just under FRACUNIT.",
     [](Call& call) { return number(gameOf(call).randomFixed()); }},
    {"P_RandomByte()", "From 0 to 255.", [](Call& call) { return number(gameOf(call).randomByte()); }},
    {"P_SignedRandom()", "From -128 to 127.",
     [](Call& call) { return number(gameOf(call).randomByte() - 128); }},
    {"P_RandomKey(count)", "From 0 to one less than the count.",
     [](Call& call) { return number(gameOf(call).randomKey(call.number(0))); }},
    {"P_RandomRange(first, last)", "From one to the other, both included.", randomRange},
    {"P_RandomChance(chance)", "True so often: FRACUNIT is always.",
     [](Call& call) { return boolean(gameOf(call).chance(call.number(0))); }},
};

} // namespace

std::span<const Native> objectFunctions() {
    return functions;
}

} // namespace diorama::srb2::lua
