#include "support/toy_runtime.h"

#include "core/base/numbers.h"
#include "core/base/text_file.h"

#include <array>
#include <utility>

namespace diorama::test {
namespace {

struct World {
    std::int64_t frame = 0;
    std::array<std::int64_t, 8> x{};
};

struct Rule {
    std::int64_t value = 0;
    Span span;
};

struct ToyRuntime : Runtime {
    std::vector<Placement> placements;
    std::map<std::string, Rule> rules = {{"speed", {}}, {"kill", {}},   {"finish", {}},
                                         {"fault", {}}, {"layout", {}}, {"churn", {}}};
    std::int64_t seed = 0;

    std::int64_t rule(const char* name) const { return rules.at(name).value; }

    void start(Arena& arena) const override {
        auto& world = arena.at<World>(arena.create<World>());
        for (std::size_t index = 0; index < placements.size(); ++index)
            world.x.at(index) = static_cast<std::int64_t>(placements[index].position.x);
        arena.allocate(rule("churn"));
    }

    Stop step(Arena& arena, const Input& input, Observer& observer) const override {
        auto& world = arena.at<World>(0);
        if (++world.frame == rule("fault")) {
            observer.diagnostics.error(rules.at("fault").span, "the toy broke");
            return Stop::Fault;
        }
        if (observer.onEvent)
            observer.onEvent({"tick"});
        if (world.frame % 20 == 0)
            std::fill_n(arena.data() + arena.used() - rule("churn"), rule("churn"),
                        static_cast<std::byte>(world.frame / 20));
        if (input.puppet)
            world.x[0] = static_cast<std::int64_t>(input.puppet->x);
        world.x[0] += (input.buttons & 2 ? 10 : 0) - (input.buttons & 1 ? 10 : 0);
        for (auto& x : world.x)
            x += rule("speed");
        return world.frame == rule("finish") ? Stop::Finished : Stop::EndOfFrame;
    }

    void poke(Arena& arena, const Poke& poke, Observer& observer) const override {
        if (poke.kind != Poke::Kind::Move)
            return Runtime::poke(arena, poke, observer);
        arena.at<World>(0).x.at(poke.object) = static_cast<std::int64_t>(poke.position.x);
    }

    bool adopt(Arena&, const Runtime& previous) const override {
        return rule("layout") == static_cast<const ToyRuntime&>(previous).rule("layout");
    }

    Frame frame(const Arena& arena) const override {
        Frame shown;
        for (const auto id : objects(arena))
            shown.objects.push_back({id, placements[id].id, placements[id].type,
                                     Vec3(arena.at<World>(0).x[id], placements[id].position.y, 0)});
        return shown;
    }

    std::vector<ObjectId> objects(const Arena& arena) const override {
        const bool killed = rule("kill") != 0 && arena.at<World>(0).frame >= rule("kill");
        std::vector<ObjectId> live;
        for (ObjectId id = 0; id < placements.size(); ++id)
            if (id != 1 || !killed)
                live.push_back(id);
        return live;
    }

    std::vector<std::string> fieldNames() const override { return {"seed", "tenth"}; }
    bool hasField(std::string_view name) const override { return name == "seed" || name == "tenth"; }

    Value field(const Arena& arena, ObjectId id, std::string_view name) const override {
        const auto x = arena.at<World>(0).x[id];
        if (name == "type")
            return placements[id].type;
        if (name == "tenth")
            return static_cast<float>(x) / 10;
        return name == "x"      ? x
               : name == "seed" ? seed
                                : static_cast<std::int64_t>(placements[id].position[name == "y" ? 1 : 2]);
    }

    /// Plays a world for each type, so a fault is reported twice.
    Survey survey(Observer& observer) const override {
        Survey found{.complete = true};
        for (const std::string name : {"hero", "walker"}) {
            Arena arena;
            start(arena);
            step(arena, {}, observer);
            found.types.push_back(
                {.key = name, .title = name, .fields = {{"name", name}, {"speed", rule("speed")}}});
        }
        return found;
    }

    std::vector<FileId> files() const override { return {}; }
};

} // namespace

std::shared_ptr<const Runtime> loadToyRuntime(const Level& level, const FileReader& files, std::uint32_t seed,
                                              Diagnostics& diagnostics) {
    auto runtime = std::make_shared<ToyRuntime>();
    runtime->placements = level.placements;
    runtime->seed = seed;
    for (const auto script : level.scripts) {
        const auto text = files.read(script);
        for (const auto span : lineSpans(script, *text)) {
            const auto words = splitList(text->substr(span.offset, span.length), ' ');
            if (words.size() != 2 || !runtime->rules.contains(words[0]) || !parseInteger(words[1])) {
                diagnostics.error(span, "this is not a rule");
                return nullptr;
            }
            runtime->rules[words[0]] = {*parseInteger(words[1]), span};
        }
    }
    return runtime;
}

} // namespace diorama::test
