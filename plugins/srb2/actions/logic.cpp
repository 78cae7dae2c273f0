// Actions that choose states, keep counts, set flags and play sounds.
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/runtime/combat.h"
#include "plugins/srb2/runtime/gaps.h"

#include <algorithm>
#include <utility>

namespace diorama::srb2 {
namespace {

/// The six operations of the custom-value actions.
void calculate(std::int32_t& value, std::int32_t operation, std::int32_t operand) {
    switch (operation) {
    case 1: value -= operand; break;
    case 2: value += operand; break;
    case 3: value -= quotient(value, operand) * operand; break;
    case 4: value = operand ? quotient(value, operand) : value; break;
    case 5: value *= operand; break;
    default: value = operand;
    }
}

std::uint32_t changedFlags(std::uint32_t flags, Act a) {
    const auto given = static_cast<std::uint32_t>(a.var1);
    return a.var2 == 2 ? flags | given : a.var2 == 1 ? flags & ~given : given;
}

void repeat(Act a) {
    auto& left = a.self.extravalue2;
    if (a.var1 && (left == 0 || left > a.var1))
        left = a.var1;
    a.enterIf(--left > 0, a.var2);
}

void infoState(Act a) {
    const auto& info = a.info();
    const std::array anchors{info.spawnstate, info.seestate,    info.meleestate, info.missilestate,
                             info.deathstate, info.xdeathstate, info.raisestate};
    if (const auto index = static_cast<std::size_t>(a.var1); index < anchors.size())
        a.enterIf(a.self.state != anchors[index], anchors[index]);
}

void setFuse(Act a) {
    auto& fuse = a.self.fuse;
    if (high(a.var2) != 2 && (fuse == 0 || high(a.var2)))
        fuse = a.var1;
    if (fuse == 1 && low(a.var2)) {
        fuse = 0;
        a.enter(low(a.var2));
    }
}

void checkRandom(Act a) {
    if (low(a.var1))
        a.enterIf(a.game.chance(toFixed(high(a.var1) ? high(a.var1) : 1) / low(a.var1)), a.var2);
}

void moduloToState(Act a) {
    if (a.var1 == 0)
        a.game.halt("A_ModuloToState divides by its Var1, which is 0");
    a.enterIf(std::int64_t{a.game.world.moduloCounter} % a.var1 == 0, a.var2);
    ++a.game.world.moduloCounter;
}

void enterInRange(Act a, std::int32_t count) {
    if (const auto size = std::int64_t{a.var2} - a.var1 + 1; size > 0)
        a.enter(a.var1 + wrapped(count % size));
}

template <Fixed (*Measure)(const Mobj&, const Mobj&)>
void checkWithin(Act a) {
    const auto* other = a.linked(high(a.var1));
    a.enterIf(other && Measure(a.self, *other) <= a.self.units(low(a.var1)), a.var2);
}
Fixed levelGap(const Mobj& a, const Mobj& b) {
    return a.rangeTo(b);
}
Fixed heightGap(const Mobj& a, const Mobj& b) {
    return magnitude(a.pos.z - b.pos.z);
}
Fixed wholeGap(const Mobj& a, const Mobj& b) {
    return a.distanceTo(b);
}

void checkAmbush(Act a) {
    const auto* other = a.linked(a.var1);
    a.enterIf(other && angleBetween(a.self.angleTo(*other), other->angle) < angle90 + angle45 / 2, a.var2);
}

/// A range of 0 has no limit.
bool isNear(Act a, const Mobj& other, std::int32_t range) {
    return range == 0 || a.self.rangeTo(other) <= a.self.units(range);
}

void checkThingCount(Act a) {
    std::int32_t count = 0;
    a.game.forEachThinker([&](const Mobj& other) {
        count += other.type == unsignedHigh(a.var1) && isNear(a, other, unsignedHigh(a.var2));
    });
    a.enterIf(count >= low(a.var1), low(a.var2));
}

void setObjectTypeState(Act a) {
    a.game.forEachThinker([&](Mobj& other) {
        if (other.type == low(a.var2) && other.isAlive() && isNear(a, other, unsignedHigh(a.var2)))
            enterState(a.game, other, a.var1);
    });
}

/// The nearest or farthest of the type in var1.
Mobj* findOfType(Act a, bool farthest, bool onlyLiving) {
    Mobj* best = nullptr;
    Fixed bestDistance = 0;
    a.game.forEachThinker([&](Mobj& other) {
        if (other.type != a.var1 ||
            (onlyLiving && !other.isAlive() && (other.isPlayer || other.has(mf::enemy))))
            return;
        const auto distance = tableDistance(other.pos.x - a.self.pos.x, other.pos.y - a.self.pos.y);
        if (!best || (farthest ? distance > bestDistance : distance < bestDistance)) {
            best = &other;
            bestDistance = distance;
        }
    });
    return best;
}

template <Ref Mobj::* Link>
void findAndLink(Act a) {
    if (const auto* found = findOfType(a, a.var2, true))
        a.self.*Link = found->self;
}

void remoteAction(Act a) {
    const auto before = a.self.target;
    if (auto* other = a.var1 >= 0 ? findOfType(a, a.var2 == 0, false) : a.linked(a.var1 == -2)) {
        a.self.target = other->self;
        runAction(a.game, *other, a.var2);
        a.self.target = before;
    }
}

/// 1 is the target, 2 the tracer, and anything else the object itself.
Mobj* chosen(Act a, std::int32_t choice) {
    return choice == 1 || choice == 2 ? a.linked(choice == 2) : &a.self;
}

void remoteDamage(Act a) {
    auto* victim = chosen(a, a.var1);
    auto* source = a.var1 == 1 || a.var1 == 2 ? &a.self : nullptr;
    if (victim && a.var2 == 1)
        kill(a.game, *victim, source, source);
    else if (victim && a.var2 == 2)
        remove(a.game, *victim);
    else if (victim)
        damage(a.game, *victim, source, source);
}

void setScaleOfChosen(Act a) {
    auto* object = chosen(a, high(a.var2));
    if (!object || a.var1 <= 0)
        return;
    if (low(a.var2) == 0)
        resize(*object, a.var1);
    object->destscale = a.var1;
}

void setTargetsTarget(Act a) {
    const auto* between = a.linked(a.var1);
    if (const auto* beyond = between ? a.game.find(a.var2 ? between->tracer : between->target) : nullptr)
        (a.var1 ? a.self.tracer : a.self.target) = beyond->self;
}

void cusValAction(Act a) {
    const auto& state = a.game.state(a.var1);
    const auto value = a.self.cusval;
    const auto memo = a.self.cvmem;
    const std::pair<std::int32_t, std::int32_t> choices[] = {{value, state.var2}, {state.var1, value},
                                                             {value, memo},       {memo, value},
                                                             {memo, state.var2},  {state.var1, memo}};
    const auto [var1, var2] = choices[a.var2 >= 0 && a.var2 <= 5 ? a.var2 : 0];
    runAction(a.game, a.self, a.var1, var1, var2);
}

void dye(Act a) {
    auto& object = a.var1 && a.target() ? *a.target() : a.self;
    if (low(a.var2) >= a.game.definitions.colourNames.size())
        return;
    object.colorized = low(a.var2) != 0;
    object.color = object.isPlayer && !object.colorized ? skincolor::blue : low(a.var2);
}

/// The target's colour or var2, as var1 chooses; `otherwise` if there is no target.
std::int32_t givenColour(Act a, std::int32_t otherwise) {
    return !a.var1 ? a.var2 : a.target() ? a.target()->color : otherwise;
}

void playSound(Act a) {
    if (a.game.world.leveltime >= 2 || !high(a.var2))
        a.game.sound(low(a.var2) ? &a.self : nullptr, a.var1);
}

void fall(Act a) {
    a.self.flags = (a.self.flags & ~mf::solid) | mf::ghostly;
    if (a.var1)
        a.self.extravalue2 = a.var1;
}

void bossDeath(Act a) {
    auto& boss = a.self;
    boss.health = 0;
    boss.flags2 |= mf2::bossDead;
    if (!a.game.player().isAlive() || a.game.hook(Hook::BossDeath, boss).isTrue)
        return;
    a.enter(a.info().xdeathstate);
    const Mobj* exit = nullptr;
    for (const auto offset : objectOffsets(a.game.arena)) {
        const auto& point = a.game.arena.at<Mobj>(offset);
        const auto* thing = a.game.spawnpoint(point);
        if (point.type == mt::bossFlyPoint && !point.removed && thing &&
            thing->tag == a.game.argument(boss, 0) &&
            (!exit || boss.distanceTo(point) <= boss.distanceTo(*exit)))
            exit = &point;
    }
    boss.target = refTo(exit);
    boss.flags |= mf::ghostly;
    boss.flags2 |= mf2::bossFlee;
    boss.extravalue1 = ticRate;
    boss.mom.z = 2 * boss.scale * boss.up();
    boss.movedir = exit ? static_cast<std::int32_t>(boss.angleTo(*exit) - boss.angle) / ticRate : 0;
}

void callExecutors(Act a, std::int32_t tag) {
    a.self.executor = signedLow(tag);
    a.game.tell(fmt::format("Linedef executors of tag {}", a.self.executor));
    warnOfExecutor(a.game, a.self.executor);
}

void callExecutorsOfArgument(Act a) {
    if (const auto* thing = a.game.spawnpoint(a.self);
        thing && a.var1 >= 0 && a.var1 < std::ssize(thing->args))
        callExecutors(a, thing->args[static_cast<std::size_t>(a.var1)]);
}

void winLevel(Act a) {
    if (a.game.player().isAlive() && std::exchange(a.game.world.player.exiting, 1) == 0)
        a.game.tell("The level is won");
}

constexpr NamedAction table[] = {
    {"A_Repeat", repeat},
    {"A_PrepareRepeat", [](Act a) { a.self.extravalue2 = a.var1; }},
    {"A_InfoState", infoState},
    {"A_SetTics", [](Act a) { a.self.tics = a.var1   ? a.var1
                                            : a.var2 ? a.self.threshold
                                                     : a.self.tics; }},
    {"A_SetRandomTics", [](Act a) { a.self.tics = a.game.randomRange(a.var1, a.var2); }},
    {"A_SetFuse", setFuse},
    {"A_SetReactionTime", [](Act a) { a.self.reactiontime = a.var1 ? a.var2 : a.info().reactiontime; }},
    {"A_RandomState", [](Act a) { a.enter(a.game.coinToss() ? a.var1 : a.var2); }},
    {"A_RandomStateRange", [](Act a) { a.enter(a.game.randomRange(a.var1, a.var2)); }},
    {"A_CheckRandom", checkRandom},
    {"A_ModuloToState", moduloToState},
    {"A_StateRangeByAngle", [](Act a) { enterInRange(a, angleToFixed(a.self.angle) >> 16); }},
    {"A_StateRangeByParameter",
     [](Act a) {
         const auto* thing = a.game.spawnpoint(a.self);
         enterInRange(a, thing ? thing->parameter : 0);
     }},
    {"A_DualAction",
     [](Act a) {
         runAction(a.game, a.self, a.var1);
         runAction(a.game, a.self, a.var2);
     }},
    {"A_RemoteAction", remoteAction},
    {"A_CusValAction", cusValAction},
    {"A_CheckRange", checkWithin<levelGap>},
    {"A_CheckHeight", checkWithin<heightGap>},
    {"A_CheckTrueRange", checkWithin<wholeGap>},
    {"A_CheckAmbush", checkAmbush},
    {"A_CheckThingCount", checkThingCount},
    {"A_CheckHealth", [](Act a) { a.enterIf(a.self.health <= a.var1, a.var2); }},
    {"A_CheckFlags2", [](Act a) { a.enterIf(a.self.has2(static_cast<std::uint32_t>(a.var1)), a.var2); }},
    {"A_CheckRings", [](Act a) { a.enterIf(a.game.world.player.rings >= a.var1, a.var2); }},
    {"A_CheckTotalRings", [](Act a) { a.enterIf(a.game.world.player.totalRings >= a.var1, a.var2); }},
    {"A_CheckTargetRings",
     [](Act a) { a.enterIf(a.target() == &a.game.player() && a.game.world.player.rings >= a.var1, a.var2); }},
    {"A_CheckBuddy",
     [](Act a) {
         if (const auto* buddy = a.linked(a.var1); !buddy || !buddy->isAlive())
             a.vanish();
     }},
    {"A_CheckCustomValue", [](Act a) { a.enterIf(a.self.cusval >= a.var1, a.var2); }},
    {"A_CheckCusValMemo", [](Act a) { a.enterIf(a.self.cvmem >= a.var1, a.var2); }},
    {"A_SetCustomValue", [](Act a) { calculate(a.self.cusval, a.var2, a.var1); }},
    {"A_UseCusValMemo",
     [](Act a) {
         a.var1 == 1 ? calculate(a.self.cvmem, a.var2, a.self.cusval)
                     : calculate(a.self.cusval, a.var2, a.self.cvmem);
     }},
    {"A_RelayCustomValue",
     [](Act a) {
         if (auto* other = a.linked(high(a.var1)))
             calculate(other->cusval, a.var2, low(a.var1) ? low(a.var1) : a.self.cusval);
     }},
    {"A_FindTarget", findAndLink<&Mobj::target>},
    {"A_FindTracer", findAndLink<&Mobj::tracer>},
    {"A_SetTargetsTarget", setTargetsTarget},
    {"A_SetObjectState",
     [](Act a) {
         if (auto* other = a.linked(a.var2); other && other->isAlive())
             enterState(a.game, *other, a.var1);
     }},
    {"A_SetObjectTypeState", setObjectTypeState},
    {"A_RemoteDamage", remoteDamage},
    {"A_SetObjectFlags", [](Act a) { setFlags(a.game, a.self, changedFlags(a.self.flags, a)); }},
    {"A_SetObjectFlags2", [](Act a) { a.self.flags2 = changedFlags(a.self.flags2, a); }},
    {"A_SetScale", setScaleOfChosen},
    {"A_SetShadowScale", [](Act a) { a.self.shadowscale = a.var1; }},
    {"A_ChangeColorAbsolute", [](Act a) { a.self.color = low(givenColour(a, a.self.color)); }},
    {"A_ChangeColorRelative", [](Act a) { a.self.color = low(a.self.color + givenColour(a, 0)); }},
    {"A_Dye", dye},
    {"A_SetTranslation", [](Act a) { a.self.translation = std::max(a.var1, 0); }},
    {"A_LinedefExecute",
     [](Act a) { callExecutors(a, a.var1 + a.var2 * (angleToFixed(a.self.angle) / fracUnit)); }},
    {"A_LinedefExecuteFromArg", callExecutorsOfArgument},
    {"A_ForceWin", winLevel},
    {"A_Fall", fall},
    {"A_BossDeath", bossDeath},
    {"A_PlaySound", playSound},
    {"A_PlaySeeSound", [](Act a) { a.sound(a.info().seesound); }},
    {"A_PlayAttackSound", [](Act a) { a.sound(a.info().attacksound); }},
    {"A_PlayActiveSound", [](Act a) { a.sound(a.info().activesound); }},
    {"A_Scream", [](Act a) { a.sound(a.info().deathsound); }},
    {"A_ShadowScream",
     [](Act a) {
         if (!a.runsInLua("A_SetShadowScale"))
             a.self.shadowscale = a.var1;
         if (!a.runsInLua("A_Scream"))
             a.sound(a.info().deathsound);
     }},
    {"A_Pain",
     [](Act a) {
         a.sound(a.info().painsound);
         a.self.flags2 &= ~(mf2::firing | mf2::superFire);
     }},
};

} // namespace

ActionTable logicActions() {
    return table;
}

} // namespace diorama::srb2
