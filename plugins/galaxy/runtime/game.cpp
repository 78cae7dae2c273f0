#include "plugins/galaxy/runtime/game.h"

#include "core/c/vm/reload.h"
#include "plugins/galaxy/runtime/scene.h"
#include "plugins/galaxy/runtime/sight.h"

namespace diorama::galaxy {

bool Game::change(Arena& arena, Observer& observer, const std::function<void(Host&)>& work,
                  std::vector<Stopped>* stops) const {
    auto& world = arena.at<World>(0);
    c::Machine machine(*build_.program, arena, world.machine);
    Host host{world, build_, machine, machine.memory(), observer, stops};
    try {
        work(host);
        return true;
    } catch (Halt& halt) {
        if (halt.error)
            observer.diagnostics.add(std::move(*halt.error));
    } catch (const c::Fault& fault) {
        // The engine has met something that an actor spoilt earlier, so there is no line to blame.
        const auto& sources = build_.stage->sources;
        observer.diagnostics.error(sources.empty() ? Span() : Span{sources.front()}, "{}", fault.what());
    }
    return false;
}

bool Game::tryStart(Arena& arena, Observer& observer, std::vector<Stopped>* stops) const {
    // It starts as zeros, and its pages stay untouched until they are needed.
    auto& world = arena.at<World>(arena.allocate(sizeof(World)));
    world.random = build_.seed;
    world.machine = c::Machine::create(*build_.program, arena, {.trackOrigins = build_.tracksOrigins});
    return change(arena, observer, loadScene, stops);
}

void Game::start(Arena& arena) const {
    // Loading the runtime has shown that this works.
    Observer quiet;
    tryStart(arena, quiet);
}

bool Game::play(Arena& arena, const Input& input, Observer& observer, std::vector<Stopped>* stops) const {
    return change(arena, observer, [&](Host& host) { playFrame(host, input); }, stops);
}

Stop Game::step(Arena& arena, const Input& input, Observer& observer) const {
    return play(arena, input, observer, nullptr) ? Stop::EndOfFrame : Stop::Fault;
}

bool Game::adopt(Arena& arena, const Runtime& previous) const {
    const auto* running = dynamic_cast<const Game*>(&previous);
    // The edit may be what a stopped actor was waiting for.
    return running && worldOf(arena).stoppedSpawns.count == 0 && playSameStage(running->build_, build_) &&
           !c::reload(*running->build_.program, *build_.program, arena, worldOf(arena).machine).replayNeeded;
}

Frame Game::frame(const Arena& arena) const {
    return Sight(build_, arena).frame();
}

std::vector<ObjectId> Game::objects(const Arena& arena) const {
    return Sight(build_, arena).livingActors();
}

std::vector<std::string> Game::fieldNames() const {
    return fieldNamesOf(build_);
}

bool Game::hasField(std::string_view name) const {
    return galaxy::hasField(build_, name);
}

Value Game::field(const Arena& arena, ObjectId object, std::string_view name) const {
    return Sight(build_, arena).field(object, name);
}

} // namespace diorama::galaxy
