#include "examples/orchard/runtime/game.h"

#include "core/c/vm/reload.h"
#include "examples/orchard/files/console.h"

#include <algorithm>

namespace diorama::orchard {

const Kind* Build::kindOf(ObjectId id) const {
    const auto found =
        std::ranges::find_if(kinds, [&](const Kind& kind) { return kind.shown.key == rows[id].type; });
    return found == kinds.end() ? nullptr : &*found;
}

void Game::start(Arena& arena) const {
    auto& world = arena.at<World>(arena.create<World>());
    world.machine = c::Machine::create(*build_.program, arena, {.trackOrigins = build_.tracksOrigins});
    c::Memory memory(*build_.program, arena, world.machine);
    for (ObjectId id = 0; id < build_.rows.size(); ++id)
        memory.edit(objectTable + id) = build_.rows[id].start;
}

Stop Game::step(Arena& arena, const Input& input, Observer& observer) const {
    auto& world = arena.at<World>(0);
    c::Machine machine(*build_.program, arena, world.machine);
    const c::RunSettings settings{
        .maxSteps = 100'000, .stop = observer.stop, .host = &world, .debugger = observer.debugger};
    const auto call = [&](c::Address function, ObjectId self, auto argument) {
        const std::array arguments{c::Value::of(objectTable + self), c::Value::of(argument)};
        auto outcome = function ? machine.callAddress(function, arguments, settings) : c::Outcome();
        if (outcome.kind == c::Outcome::Kind::Trapped)
            observer.diagnostics.add(std::move(outcome.trap));
        return outcome.kind == c::Outcome::Kind::Returned;
    };
    const auto player = static_cast<ObjectId>(std::ranges::find(build_.rows, playerType, &Build::Row::type) -
                                              build_.rows.begin());
    const bool hasPlayer = player < build_.rows.size() && build_.kindOf(player);
    if (input.puppet && hasPlayer) {
        auto& object = machine.memory().edit(objectTable + player);
        object.x = static_cast<std::int32_t>(std::clamp<double>(input.puppet->x, 0, screenWidth));
        object.y = static_cast<std::int32_t>(std::clamp<double>(input.puppet->y, 0, screenHeight));
    }
    for (const auto id : objects(arena))
        if (!call(build_.kindOf(id)->update, id, input.buttons))
            return Stop::Fault;
    for (const auto id : objects(arena))
        if (hasPlayer && id != player && areTouching(arena, id, player) &&
            !call(build_.kindOf(id)->touch, id, objectTable + player))
            return Stop::Fault;
    return Stop::EndOfFrame;
}

bool Game::areTouching(const Arena& arena, ObjectId one, ObjectId other) const {
    const auto boxOf = [&](ObjectId id) {
        const auto object = objectIn(arena, id);
        return build_.kindOf(id)->hitbox().bounds.movedBy({object.x, object.y, 0});
    };
    const auto a = boxOf(one), b = boxOf(other);
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

bool Game::adopt(Arena& arena, const Runtime& previous) const {
    const auto& running = dynamic_cast<const Game&>(previous).build_;
    const auto nameOf = [](const Kind& kind) { return kind.shown.key; };
    return running.rows == build_.rows &&
           std::ranges::equal(running.kinds, build_.kinds, {}, nameOf, nameOf) &&
           !c::reload(*running.program, *build_.program, arena, arena.at<World>(0).machine).replayNeeded;
}

Object Game::objectIn(const Arena& arena, ObjectId id) const {
    return c::MemoryView(*build_.program, arena, arena.at<World>(0).machine).view(objectTable + id);
}

std::vector<ObjectId> Game::objects(const Arena& arena) const {
    std::vector<ObjectId> ids;
    for (ObjectId id = 0; id < build_.rows.size(); ++id)
        if (build_.kindOf(id) && objectIn(arena, id).isAlive)
            ids.push_back(id);
    return ids;
}

Frame Game::frame(const Arena& arena) const {
    Frame frame{.poolSize = mostObjects, .status = {{"Score", std::int64_t{arena.at<World>(0).score}}}};
    for (const auto id : objects(arena)) {
        const auto object = objectIn(arena, id);
        const auto& type = build_.kindOf(id)->shown;
        frame.objects.push_back({.id = id,
                                 .placement = build_.rows[id].placement,
                                 .type = type.key,
                                 .position = {object.x, object.y, 0},
                                 .shapes = type.look.shapes});
        frame.sprites.emplace_back(type.look.sprites.front()).corner = {object.x, object.y};
    }
    return frame;
}

bool Game::hasField(std::string_view name) const {
    return std::ranges::count(fieldNames(), name) != 0;
}

Value Game::field(const Arena& arena, ObjectId id, std::string_view name) const {
    if (id >= build_.rows.size())
        return {};
    const auto object = objectIn(arena, id);
    const std::map<std::string_view, std::int64_t> numbers{
        {"x", object.x},         {"y", object.y},         {"z", 0},
        {"speed", object.speed}, {"timer", object.timer}, {"score", arena.at<World>(0).score}};
    return name == "type"           ? Value(build_.rows[id].type)
           : numbers.contains(name) ? Value(numbers.at(name))
                                    : Value();
}

Survey Game::survey(Observer&) const {
    Survey survey{.complete = true};
    for (const auto& kind : build_.kinds)
        survey.types.push_back(kind.shown);
    return survey;
}

} // namespace diorama::orchard
