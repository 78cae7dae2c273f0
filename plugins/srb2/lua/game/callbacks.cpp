// The game calling its scripts: hooks, and actions with their chains of `super`.
#include "plugins/srb2/lua/game/bridge.h"
#include "plugins/srb2/lua/game/callback.h"
#include "plugins/srb2/lua/game/loader.h"
#include "plugins/srb2/runtime/objects.h"

#include <algorithm>
#include <utility>

namespace diorama::srb2::lua {
namespace {

/// The game's own limit.
constexpr int mostActionDepth = 30;
constexpr std::size_t longestMessage = 400;

} // namespace

void Bridge::report(Span place, const std::string& message) {
    const auto span = place.file ? place : game_->blame();
    const auto& chunks = image.program.chunks;
    const auto chunk = std::ranges::find(chunks, span.file, &Chunk::file) - chunks.begin();
    const auto key = (static_cast<std::uint32_t>(chunk) << 22) + span.offset + 1;
    auto& reported = game_->world.reportedErrors;
    auto* slot = std::ranges::find_if(reported, [&](auto known) { return known == key || known == 0; });
    if (slot != reported.end() && std::exchange(*slot, key) == 0 && !image.warned.contains(span))
        game_->observer.diagnostics.warning(span, "{}", message);
}

Value Bridge::callBack(const Mobj* subject, Value function, std::initializer_list<Value> arguments) {
    const Callback callback(*this, subject, callback_);
    Value result;
    const auto error = vm.attempt([&] { result = vm.call(function, arguments); });
    if (error)
        report(error->span,
               error->message.substr(0, longestMessage) + "; the game ends this call and plays on");
    callback.settle();
    // GCC 12 drops the first value of `result`, as if the call could not throw.
    return error ? Value() : result;
}

void Bridge::reach(Span statement) {
    callback_->reach(statement);
}

Value Bridge::callHook(Hook hook, Value function, Mobj* subject, const HookArguments& arguments) {
    const auto self = valueOf(subject);
    const auto other = valueOf(arguments.other);
    const auto line = handle(Kind::Line, arguments.line);
    const auto with = [&](auto... values) { return callBack(subject, function, {values...}); };
    switch (hook) {
    case Hook::MapThingSpawn: return with(self, handle(Kind::Thing, subject->origin));
    case Hook::MobjCollide:
    case Hook::MobjMoveCollide:
    case Hook::TouchSpecial: return with(self, other);
    case Hook::MobjLineCollide: return with(self, line);
    case Hook::MobjMoveBlocked: return with(self, other, line);
    case Hook::ShouldDamage:
    case Hook::MobjDamage:
        return with(self, other, valueOf(arguments.source), lua::number(arguments.damage),
                    lua::number(arguments.damageType));
    case Hook::MobjDeath:
        return with(self, other, valueOf(arguments.source), lua::number(arguments.damageType));
    case Hook::MapChange:
    case Hook::MapLoad: return with(lua::number(mapNumber(*game_)));
    case Hook::PlayerSpawn:
    case Hook::PlayerThink: return with(handle(Kind::Player));
    default: return subject ? with(self) : with();
    }
}

HookResult Bridge::run(Hook hook, Mobj* subject, const HookArguments& arguments) {
    const auto& all = image.hooks[static_cast<std::size_t>(hook)];
    HookResult result;
    const auto runThoseOf = [&](std::int32_t type) {
        for (auto hooked = std::ranges::lower_bound(all, type, {}, &Image::Hooked::type);
             hooked != all.end() && hooked->type == type; ++hooked)
            if (const auto answer =
                    callHook(hook, vm.itemsOf(store(Store::Hooks))[hooked->function], subject, arguments);
                !answer.isNil())
                result = {result.isTrue || answer.isTrue(), answer.isTrue()};
    };
    const auto type = subject ? subject->type : 0;
    if (all.front().type == 0)
        runThoseOf(0);
    if (type != 0)
        runThoseOf(type);
    return result;
}

Value Bridge::definitionOf(std::int32_t action) const {
    const auto all = vm.get(store(Store::Definitions), lua::number(action));
    return all.isNil() ? all : vm.get(vm.tableOf(all), lua::number(vm.tableOf(all).length));
}

void Bridge::defineAction(Value name, Value function) {
    const auto action =
        loader_ ? loader_->declareAction(vm.textOf(name)) : definitions.actionNames.find(vm.textOf(name));
    // No state can name one that is first defined in play.
    if (!action)
        return vm.rawSet(vm.shelf(Shelf::Globals), name, function);
    auto& byAction = store(Store::Definitions);
    if (definitionOf(*action).isNil()) {
        vm.set(byAction, lua::number(*action), vm.valueOf(vm.newTable()));
    } else {
        vm.spend(vm.liveBytes() / 16);
        vm.forgetGlobals();
    }
    vm.append(vm.tableOf(vm.get(byAction, lua::number(*action))), function);
}

Value Bridge::replacedAction() const {
    return acting_.action > 0 && acting_.action < definitions.actionNames.stockCount()
               ? handle(Kind::Action, acting_.action)
               : Value();
}

void Bridge::act(const Acting& as, Value function, Mobj& actor, std::int32_t var1, std::int32_t var2) {
    if (acting_.depth >= mostActionDepth)
        return report(
            vm.where(),
            fmt::format("actions written in Lua call each other {} deep, so the game skips this one",
                        mostActionDepth));
    const auto outer = std::exchange(acting_, {as.action, as.definition, acting_.depth + 1});
    callBack(&actor, function, {valueOf(&actor), lua::number(var1), lua::number(var2)});
    acting_ = outer;
}

// Inside a definition, the action's name means the one before it.
bool Bridge::actByName(std::int32_t action, Mobj& actor, std::int32_t var1, std::int32_t var2) {
    const auto all = vm.get(store(Store::Definitions), lua::number(action));
    if (all.isNil())
        return false;
    const auto definition = acting_.action == action ? acting_.definition - 1 : vm.tableOf(all).length;
    if (definition > 0)
        act({action, definition}, vm.get(vm.tableOf(all), lua::number(definition)), actor, var1, var2);
    return definition > 0;
}

bool Bridge::actForState(Mobj& actor, std::int32_t state, std::int32_t var1, std::int32_t var2) {
    const auto action = game_->state(state).action;
    const auto function = vm.get(store(Store::StateActions), lua::number(state));
    if (function.isNil())
        return actByName(action, actor, var1, var2);
    // A state keeps the function that it was given, which has a name only while that is not defined again.
    if (function == definitionOf(action))
        act({action, vm.tableOf(vm.get(store(Store::Definitions), lua::number(action))).length}, function,
            actor, var1, var2);
    else
        act(acting_, function, actor, var1, var2);
    return true;
}

bool Bridge::actInstead(std::string_view action, Mobj& actor, std::int32_t var1, std::int32_t var2) {
    const auto& own = definitions.luaActions;
    return !own.empty() && own.begin()->first < definitions.actionNames.stockCount() &&
           actByName(definitions.actionNames.find(action).value(), actor, var1, var2);
}

Value Bridge::call(Value called, Call& call) {
    if (!isA(called, Kind::Action))
        vm.fail("this is not a function");
    auto& actor = objectIn(call, 0);
    const auto action = static_cast<std::int32_t>(called.index());
    const auto var1 = call.numberOr(1, 0);
    const auto var2 = call.numberOr(2, 0);
    const Game::Nested nested(*game_);
    if (!actByName(action, actor, var1, var2) && !runStockAction(*game_, actor, action, var1, var2))
        report(vm.where(), fmt::format("the preview does not run {}, so this call does nothing",
                                       definitions.actionNames.name(action)));
    return Value::none();
}

} // namespace diorama::srb2::lua
