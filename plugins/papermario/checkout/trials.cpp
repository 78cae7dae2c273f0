#include "plugins/papermario/checkout/trials.h"

#include "plugins/papermario/checkout/play.h"
#include "plugins/papermario/files/contents.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/player/state.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr int framesToBegin = 30, framesOfSurvey = 30, framesToCreate = 300;
constexpr std::int32_t storyProgress = -170'000'000, mostEntries = 16;

class Trial {
public:
    Trial(const Game& game, const std::stop_token& stop) : game_(game), observer_{.stop = stop} {
        game.start(arena_);
    }

    /// False after a fault.
    bool step() {
        const bool flees = encounters().awaitsOutcome() && !hasFled_;
        hasFled_ = flees;
        return game_.step(arena_, {.buttons = flees ? bitOf(Key::Fled) : 0}, observer_) == Stop::EndOfFrame;
    }

    const EncounterState& encounters() const {
        return arena_.at<EncounterState>(arena_.at<World>(0).encounters);
    }
    const std::vector<Diagnostic>& problems() const { return observer_.diagnostics.all(); }

private:
    const Game& game_;
    Arena arena_;
    Observer observer_;
    bool hasFled_ = false;
};

bool callsMakeNpcs(const Sources& sources) {
    for (const auto& file : sources.files)
        for (const auto& script : file->scripts)
            if (std::ranges::any_of(script.instructions,
                                    [](const auto& each) { return each.callee() == "MakeNpcs"; }))
                return true;
    return false;
}

/// 0, then each value that the scripts which make NPCs compare the story with, and the one before it.
std::vector<std::int32_t> storiesOf(const Sources& sources) {
    std::vector<std::int32_t> stories{0};
    for (const auto& file : sources.files)
        for (const auto& script : file->scripts) {
            if (std::ranges::none_of(script.instructions,
                                     [](const auto& each) { return each.callee() == "MakeNpcs"; }))
                continue;
            bool isAboutStory = false;
            for (const auto& instruction : script.instructions) {
                const auto word = [&](std::size_t at) {
                    return static_cast<std::int32_t>(instruction.arguments[at].bits);
                };
                if (instruction.arguments.empty() || instruction.opcode > static_cast<int>(Op::EndSwitch))
                    continue;
                if (instruction.nesting() > 0)
                    isAboutStory = isAboutStory || word(0) == storyProgress;
                for (std::size_t at = 0; isAboutStory && at < instruction.arguments.size(); ++at)
                    for (const auto story : {word(at) - 0LL, word(at) - 1LL})
                        if (story >= INT8_MIN && story <= INT8_MAX && std::ranges::count(stories, story) == 0)
                            stories.push_back(static_cast<std::int32_t>(story));
            }
        }
    return stories;
}

/// A fault counts too: it is for the user to see, not to be stepped around.
bool makesNpcs(const Game& game, const std::stop_token& stop) {
    Trial trial(game, stop);
    for (int frame = 0; frame < framesToBegin; ++frame)
        if (!trial.step() || trial.encounters().enemyCount > 0 || !trial.problems().empty())
            return true;
    return false;
}

void blame(std::vector<ObjectType>& types, std::string_view key, Span place, std::string_view reason) {
    const auto type = std::ranges::find(types, key, &ObjectType::key);
    if (type == types.end() || !type->whyNotRunning.empty())
        return;
    type->whyNotRunning = reason;
    type->whereStopped = place;
}

/// If the program lacks this variable of the map's.
void blameIfLost(std::vector<ObjectType>& types, std::string_view type, const Part& part,
                 const Build& build) {
    if (std::ranges::count(build.program().globals, part.variable->key, &c::Global::key) != 0)
        return;
    const auto reason = whyMissing(build, part.variable->name);
    blame(types, type, reason.span, reason.message);
}

} // namespace

void chooseArrival(Game& game, const std::stop_token& stop) {
    const auto& sources = game.build().reading->contents->sources;
    std::int32_t entries = 1;
    for (const auto& list : sources.allOf("EntryList"))
        entries = std::clamp(static_cast<std::int32_t>(recordsOf(list).size()), 1, mostEntries);
    for (const auto story : callsMakeNpcs(sources) ? storiesOf(sources) : std::vector<std::int32_t>())
        for (std::int32_t entry = 0; entry < entries; ++entry) {
            game.setArrival({story, entry});
            if (makesNpcs(game, stop))
                return;
        }
    game.setArrival({});
}

std::vector<ObjectType> typesWithReasons(const Game& game, const std::stop_token& stop) {
    const auto& contents = *game.build().reading->contents;
    auto types = game.build().types;
    const auto typeOf = [](const NpcRecord& npc) { return targetOf(partAt(npc.data, "settings")); };
    for (const auto* kind : {"NpcSettings", "EntityBlueprint"})
        for (const auto& part : contents.sources.allOf(kind))
            blameIfLost(types, part.variable->name, part, game.build());
    for (const auto& npc : contents.npcs) {
        blameIfLost(types, typeOf(npc), npc.data, game.build());
        for (const auto group : npc.groups)
            blameIfLost(types, typeOf(npc), contents.groups[group].entry, game.build());
    }
    for (const auto& entity : contents.entities)
        blameIfLost(types, entity.call->target(EntityCall::Blueprint), entity.script->whole, game.build());

    Trial trial(game, stop);
    for (int frame = 0; frame < framesOfSurvey && trial.step();)
        ++frame;
    for (const auto& problem : trial.problems())
        if (const auto* npc = problem.placement ? contents.findNpc(*problem.placement) : nullptr)
            blame(types, typeOf(*npc), problem.span, problem.message);
    return types;
}

std::optional<Diagnostic> tryPlaying(const Game& game, int frames, const std::stop_token& stop) {
    Trial trial(game, stop);
    // A map may call `MakeNpcs` with an empty list, and have no record anywhere.
    bool hasNpcs = game.build().reading->contents->npcs.empty();
    for (int waited = 0; frames > 0 && waited < framesToCreate;) {
        const bool goesOn = trial.step();
        if (!trial.problems().empty())
            return trial.problems().front();
        if (!goesOn)
            return Diagnostic{.message = "it was stopped"};
        hasNpcs = hasNpcs || trial.encounters().enemyCount > 0;
        if (hasNpcs && trial.encounters().phase > Phase::Create)
            --frames;
        else
            ++waited;
    }
    if (frames == 0)
        return std::nullopt;
    return Diagnostic{.message = trial.encounters().enemyCount > 0
                                     ? "an init script of its NPCs does not end, so their AI never starts"
                                     : "it makes no NPCs at any entry or point of the story that was tried"};
}

} // namespace diorama::papermario
