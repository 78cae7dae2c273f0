// Going through the level's objects.
#include "plugins/srb2/lua/game/bridge.h"

#include <algorithm>
#include <unordered_set>

namespace diorama::srb2::lua {
namespace {

/// The first after this id that thinks, and has or has not been removed; null if there is none.
const Mobj* thinkerAfter(Game& game, std::int64_t id, bool mayBeRemoved) {
    const auto offsets = objectOffsets(game.arena);
    const auto idAt = [&](Offset offset) -> std::int64_t { return game.arena.at<Mobj>(offset).self.id; };
    for (auto next = std::ranges::upper_bound(offsets, id, {}, idAt); next != offsets.end();
         ++next, game.spend(1))
        if (const auto& object = game.arena.at<Mobj>(*next);
            object.thinks && (mayBeRemoved || !object.removed))
            return &object;
    return nullptr;
}

/// Its state is what followed the last object when that was given: nil for nothing, or true for one that was
/// gone already. The game goes on from there if the last has been removed since.
Value nextObject(Call& call) {
    auto& game = gameOf(call);
    auto& vm = call.vm;
    const auto last = call[1];
    const bool isFirst = last.tag() != Tag::Record;
    if (!isFirst && !game.find(Bridge::refOf(last))) {
        const auto follower = vm.get(call.state(), number(1));
        if (follower.isNil())
            return {};
        if (follower.tag() == Tag::Record && !game.find(Bridge::refOf(follower)))
            vm.fail("this loop has removed both its object and the next one");
    }
    const auto* found = thinkerAfter(game, isFirst ? -1 : std::int64_t{last.index()}, false);
    const auto* follower = found ? thinkerAfter(game, found->self.id, true) : nullptr;
    vm.set(call.state(), number(1),
           follower && follower->removed ? boolean(true) : Bridge::valueOf(follower));
    vm.spend(20);
    return Bridge::valueOf(found);
}

Value searchBlockmap(Call& call) {
    auto& bridge = bridgeOf(call);
    const auto what = call[0].isNil() ? "objects" : call.text(0);
    if (what != "objects" && what != "lines" && what != "polyobjs")
        call.refuse(0, "\"objects\", \"lines\" or \"polyobjs\"");
    const auto function = call.function(1);
    const auto& searcher = objectIn(call, 2);
    auto& game = bridge.game();
    const auto cells = game.ground.cellsUnder(
        call.count > 3 ? Box{call.number(3), call.number(5), call.number(4), call.number(6)}
                       : Box::around(searcher.pos.x, searcher.pos.y, searcher.radius));
    bool isUndisturbed = true;
    std::unordered_set<std::uint32_t> met;
    const auto goesOn = [&](Value found) {
        call.vm.spend(20);
        if (found == call[2] || !met.insert(found.payload()).second)
            return true;
        const auto answer = bridge.callBack(nullptr, function, {call[2], found});
        isUndisturbed = isUndisturbed && answer.isNil() && !searcher.removed;
        return !answer.isTrue() && !searcher.removed;
    };
    for (int y = cells.firstY; y <= cells.lastY && what == "objects"; ++y)
        for (int x = cells.firstX; x <= cells.lastX; ++x)
            if (!game.everyObjectIn(game.ground.cell(x, y),
                                    [&](const Mobj& found) { return goesOn(Bridge::valueOf(&found)); }))
                return boolean(false);
    for (int x = cells.firstX; x <= cells.lastX && what == "lines"; ++x)
        for (int y = cells.firstY; y <= cells.lastY; ++y, call.vm.spend(2))
            for (const auto* wall : game.ground.wallsIn(game.ground.cell(x, y)))
                if (!goesOn(handle(Kind::Line, game.ground.lineOf(wall))))
                    return boolean(false);
    return boolean(isUndisturbed);
}

constexpr Native functions[] = {
    {"mobjs.iterate()", "For a loop over the objects that think, in their order.",
     [](Call& call) {
         gameOf(call);
         return call.vm.native(nextObject, &call.vm.newTable());
     }},
    {"mobjs.iterate", "", nextObject},
    {"searchBlockmap(what, function, mo, x1, x2, y1, y2)",
     "Calls function(mo, found) for the \"objects\" or \"lines\" in the cells that the box touches. True "
     "stops it.",
     searchBlockmap},
};

} // namespace

std::span<const Native> searchFunctions() {
    return functions;
}

} // namespace diorama::srb2::lua
