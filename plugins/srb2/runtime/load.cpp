#include "plugins/srb2/runtime/load.h"

#include "core/play/pokes.h"
#include "plugins/srb2/actions/act.h"
#include "plugins/srb2/files/contents.h"
#include "plugins/srb2/lua/game/bridge.h"
#include "plugins/srb2/player/player.h"
#include "plugins/srb2/runtime/gaps.h"
#include "plugins/srb2/runtime/pokes.h"
#include "plugins/srb2/runtime/spawn_pose.h"
#include "plugins/srb2/runtime/things.h"
#include "plugins/srb2/runtime/think.h"
#include "plugins/srb2/runtime/view.h"
#include "plugins/srb2/types/symbols.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// False, with the reason in the observer unless it was stopped, if the preview cannot go on.
template <class Work>
bool change(const Build& build, Arena& arena, Observer& observer, Work work) {
    Game game(build, arena, observer);
    std::optional<lua::Bridge> scripts;
    try {
        if (build.definitions().lua)
            scripts.emplace(game);
        work(game);
        return true;
    } catch (const Halt& halt) {
        if (!halt.message.empty())
            observer.diagnostics.error(halt.span, "{}", halt.message);
    } catch (const std::bad_alloc&) {
        observer.diagnostics.error(
            game.blame(), "the objects fill the preview's memory: there are too many, or they are too wide");
    }
    return false;
}

bool haveSameNames(const Names& a, const Names& b) {
    for (auto number = a.stockCount(); number < a.size(); ++number)
        if (a.name(number) != b.name(number))
            return false;
    return a.size() == b.size();
}

/// Whether a world of one build means the same under the other.
bool differOnlyInValues(const Build& a, const Build& b) {
    const auto& first = a.definitions();
    const auto& second = b.definitions();
    const auto &mapA = *a.reading.map, &mapB = *b.reading.map;
    const bool hasSameThings =
        mapA.thingsBytes == mapB.thingsBytes ||
        (mapA.thingsBytes && mapB.thingsBytes && *mapA.thingsBytes == *mapB.thingsBytes);
    const bool hasLikeLua =
        first.lua == second.lua || (first.lua && second.lua && second.lua->canTakeOver(*first.lua));
    return hasLikeLua && a.ground == b.ground && hasSameThings && a.seed == b.seed &&
           a.standInPlayer == b.standInPlayer && haveSameNames(first.typeNames, second.typeNames) &&
           haveSameNames(first.stateNames, second.stateNames) &&
           std::ranges::equal(first.types, second.types, {}, &TypeInfo::doomednum, &TypeInfo::doomednum);
}

/// An object takes its type's new size and flags, unless play has given it others.
void refit(Game& game, Mobj& object, const TypeInfo& old) {
    const auto& info = game.info(object);
    if (info == old || game.world.editedTypes)
        return;
    const auto before = object;
    // Growing in steps rounds, so a size may be a little off its type's.
    const auto isStill = [&](Fixed size, Fixed was) {
        return magnitude(size - object.scaled(was)) < fracUnit / 256;
    };
    if (info.radius != old.radius && isStill(object.radius, old.radius))
        object.radius = object.scaled(info.radius);
    if (info.height != old.height && isStill(object.height, old.height))
        object.height = object.scaled(info.height);
    if (object.flags == static_cast<std::uint32_t>(old.flags))
        object.flags = static_cast<std::uint32_t>(info.flags);
    object.pos.z = before.above(0, object.height);
    if (object.radius != before.radius || object.height != before.height || object.flags != before.flags)
        game.relist(object);
}

class Preview final : public Runtime {
public:
    Preview(Build build, const Arena& started, std::vector<Event> printed)
        : build_(std::move(build)), printed_(std::move(printed)), start_(started.snapshot()),
          startWorld_(started.at<World>(0)) {}

    const Build& build() const { return build_; }

    void start(Arena& arena) const override { arena.restore(start_); }

    Stop step(Arena& arena, const Input& input, Observer& observer) const override {
        const auto playFrame = [&](Game& game) {
            if (game.world.frame++ == 0 && observer.onEvent)
                std::ranges::for_each(printed_, observer.onEvent);
            game.world.touches.beginFrame();
            steerPlayer(game, input);
            playTic(game, Clock::Runs);
        };
        return change(build_, arena, observer, playFrame) ? Stop::EndOfFrame : Stop::Fault;
    }

    void poke(Arena& arena, const Poke& poke, Observer& observer) const override {
        attemptPoke(arena, poke, observer, [&](Observer& inner) {
            change(build_, arena, inner, [&](Game& game) { applyPoke(game, poke); });
        });
    }

    bool adopt(Arena& arena, const Runtime& previous) const override {
        const auto* old = dynamic_cast<const Preview*>(&previous);
        if (!old || !differOnlyInValues(old->build_, build_))
            return false;
        const auto& world = arena.at<World>(0);
        // The copies that a script has changed would hide the edit.
        if ((world.editedTypes && old->build_.definitions().types != build_.definitions().types) ||
            (world.editedStates && old->build_.definitions().states != build_.definitions().states))
            return false;
        const auto untouched = arena.snapshot();
        Observer quiet;
        const bool fits = change(build_, arena, quiet, [&](Game& game) {
            if (game.scripts && old->build_.definitions().lua != build_.definitions().lua &&
                !static_cast<lua::Bridge*>(game.scripts)->adoptHeap())
                throw Halt{};
            game.world.reportedErrors = startWorld_.reportedErrors;
            game.world.warnedActions = startWorld_.warnedActions;
            game.world.warnedTypes = startWorld_.warnedTypes;
            for (const auto offset : objectOffsets(arena))
                refit(game, arena.at<Mobj>(offset),
                      old->build_.definitions().type(arena.at<Mobj>(offset).type));
        });
        if (!fits)
            arena.restore(untouched);
        return fits;
    }

    Frame frame(const Arena& arena) const override { return frameOf(build_, arena); }

    std::vector<ObjectId> objects(const Arena& arena) const override {
        std::vector<ObjectId> ids;
        for (const auto offset : objectOffsets(arena))
            if (const auto& object = arena.at<Mobj>(offset); !object.removed)
                ids.push_back(object.self.id);
        return ids;
    }

    std::vector<std::string> fieldNames() const override {
        return build_.isWatched ? watchedFieldNames() : traceFieldNames();
    }
    bool hasField(std::string_view name) const override {
        return std::ranges::count(traceFieldNames(), name) != 0;
    }
    Value field(const Arena& arena, ObjectId object, std::string_view name) const override {
        const auto value = traceField(build_, arena, object, name);
        return build_.isWatched ? asWatched(name, value) : value;
    }
    Survey survey(Observer&) const override { return surveyOf(build_); }
    std::vector<FileId> files() const override { return build_.files; }
    Symbols symbols() const override { return symbolsOf(build_.definitions()); }

private:
    Build build_;
    /// What scripts printed before frame 1.
    std::vector<Event> printed_;
    Arena::Snapshot start_;
    World startWorld_;
};

Build buildOf(const Level& level, const LoadOptions& options) {
    Build build{.reading = readingOf(level),
                .seed = options.seed,
                .standInPlayer = options.standInPlayer,
                .isWatched = options.trackOrigins,
                .files = level.files};
    const auto& definitions = build.definitions();
    const auto& map = *build.reading.map;
    const auto* previous = dynamic_cast<const Preview*>(options.previous);
    build.ground = previous && &previous->build().ground->relief() == map.relief.get()
                       ? previous->build().ground
                       : std::make_shared<const Ground>(map);
    build.things.reserve(map.things.size());
    for (const auto& thing : map.things)
        build.things.push_back(loadedThing(definitions, map.format, thing));
    for (std::int32_t action = 0; action < definitions.actionNames.size(); ++action)
        build.actions.push_back(findAction(definitions.actionNames.name(action)));
    build.lacksLogic = typesLackingLogic(definitions);
    if (definitions.lua)
        build.hooks = definitions.lua->hookBits(definitions.typeNames.capacity());
    return build;
}

/// The game would play on without such a file, but in the middle of a line that is not what its author means.
bool hasNewSyntaxError(const Reading& reading) {
    const auto& lua = reading.definitions->lua;
    return lua && lua->skipped != reading.contents->brokenFromStart;
}

} // namespace

std::shared_ptr<const Runtime> loadRuntime(const Level& level, const FileReader&, const LoadOptions& options,
                                           Diagnostics& diagnostics) {
    const auto& definitions = *readingOf(level).definitions;
    if (definitions.lua && definitions.lua->fault) {
        diagnostics.error(definitions.lua->fault->span, "{}", definitions.lua->fault->message);
        return nullptr;
    }
    if (hasNewSyntaxError(readingOf(level)))
        return nullptr;
    auto build = buildOf(level, options);
    Arena arena;
    createWorld(build, arena);
    std::vector<Event> printed;
    if (definitions.lua)
        for (const auto& line : definitions.lua->printed)
            printed.push_back({line.message, line.span});
    Observer observer{.stop = options.stop};
    if (definitions.lua)
        observer.onEvent = [&](const Event& event) {
            if (event.text.starts_with(lua::printMark))
                printed.push_back(event);
        };
    const bool hasStarted = change(build, arena, observer, [](Game& game) {
        warnOfGaps(game);
        loadLevel(game);
    });
    diagnostics.append(observer.diagnostics);
    return hasStarted ? std::make_shared<Preview>(std::move(build), arena, std::move(printed)) : nullptr;
}

} // namespace diorama::srb2
