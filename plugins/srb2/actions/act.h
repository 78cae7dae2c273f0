// What actions are written with.
#pragma once

#include "plugins/srb2/runtime/objects.h"

namespace diorama::srb2 {

/// The halves of a variable.
constexpr std::int32_t high(std::int32_t variable) {
    return variable >> 16;
}
constexpr std::int32_t unsignedHigh(std::int32_t variable) {
    return variable >> 16 & 0xFFFF;
}
constexpr std::int32_t low(std::int32_t variable) {
    return variable & 0xFFFF;
}
constexpr std::int32_t signedLow(std::int32_t variable) {
    return static_cast<std::int16_t>(variable);
}

/// One call of an action.
struct Act {
    Game& game;
    Mobj& self;
    std::int32_t var1 = 0;
    std::int32_t var2 = 0;

    const TypeInfo& info() const { return game.info(self); }
    Mobj* target() const { return game.find(self.target); }
    Mobj* tracer() const { return game.find(self.tracer); }
    Mobj* linked(bool useTracer) const { return useTracer ? tracer() : target(); }
    /// The target, if it can still be shot.
    Mobj* prey() const {
        auto* found = target();
        return found && found->has(mf::shootable) ? found : nullptr;
    }
    /// The target, once it has turned to it.
    Mobj* faceTarget() const {
        auto* found = target();
        if (found)
            self.angle = self.angleTo(*found);
        return found;
    }
    /// Where the game calls one action from another, a script may have replaced that. True if its own ran.
    bool runsInLua(std::string_view action) const {
        return game.scripts && !self.removed && game.scripts->actInstead(action, self, var1, var2);
    }
    /// As `faceTarget`, where the game does it by calling the action. Null only if there was no target.
    Mobj* callFaceTarget() const {
        auto* before = target();
        return !before || !runsInLua("A_FaceTarget") ? faceTarget() : target() ? target() : before;
    }
    void enter(std::int32_t state) const { enterState(game, self, state); }
    void enterIf(bool condition, std::int32_t state) const {
        if (condition)
            enter(state);
    }
    void sound(std::int32_t number) const { game.sound(&self, number); }
    void vanish() const { remove(game, self); }
    Act with(std::int32_t first, std::int32_t second) const { return {game, self, first, second}; }
    /// Its x and y, at this distance from its feet.
    Point atHeight(Fixed rise) const { return {self.pos.x, self.pos.y, self.above(rise)}; }
};

struct NamedAction {
    std::string_view name;
    Action run;
};
using ActionTable = std::span<const NamedAction>;

ActionTable logicActions();
ActionTable motionActions();
ActionTable chaseActions();
ActionTable shotActions();
ActionTable spawnActions();
ActionTable itemActions();
ActionTable flickyActions();
ActionTable flyerActions();
ActionTable walkerActions();
/// Null if it does not run.
Action findAction(std::string_view name);

enum class Sweep : std::uint8_t { Ahead, AllAround };
/// The player, if this look finds it. A range of 0 has no limit.
Mobj* spotPlayer(Game& game, Mobj& looker, Sweep sweep, Fixed range = 0);
/// The same, and makes it the target.
bool targetPlayer(Act a, Sweep sweep = Sweep::AllAround, Fixed range = 0);
/// Counts down `reactiontime` and `threshold`.
void coolDown(Act a);
void turnToMoveDirection(Mobj& self);
/// A step along `movedir`. False if it is blocked.
bool stepOn(Act a, std::int32_t speed);
/// Straight at the target if it can, and back the way it came only as a last resort.
void chooseDirection(Act a);
/// A step in one of eight directions, choosing another when blocked or bored. True if it chose.
bool walk(Act a, std::int32_t speed);
void chase(Act a);

/// Sets the momentum straight at `goal`.
void homeIn(Mobj& self, const Mobj& goal, Fixed speed);
/// Somewhere over its square.
Point randomOffset(Act a, Fixed z);
void attractChase(Act a);
bool isFlickyCentre(const Mobj& object);

} // namespace diorama::srb2
