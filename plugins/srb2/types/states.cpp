#include "plugins/srb2/types/states.h"

#include "core/base/lists.h"
#include "core/base/text_file.h"
#include "core/base/words.h"
#include "plugins/srb2/actions/actions.h"
#include "plugins/srb2/definitions/keys.h"
#include "plugins/srb2/files/reading.h"
#include "plugins/srb2/types/object_types.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

constexpr std::size_t mostStates = 256;

/// Where an action can send its own object: a bit for each of `entryKeys`, then these.
enum Jump : std::uint16_t {
    Spawn = 1,
    See = 2,
    Melee = 4,
    Missile = 8,
    Death = 16,
    XDeath = 32,
    Raise = 64,
    Pain = 128,
    Var1 = 256,
    Var2 = 512,
    LowVar2 = 1024,
    Range = 2048,
    Computed = 4096
};

/// In the order in which `A_InfoState` counts them.
constexpr std::array<std::string_view, 8> entryKeys{"spawnstate", "seestate",    "meleestate", "missilestate",
                                                    "deathstate", "xdeathstate", "raisestate", "painstate"};

int jumpsOf(std::string_view action, const StateInfo& state) {
    static const auto table = [] {
        constexpr std::pair<int, std::string_view> groups[] = {
            {Melee | Missile | Spawn, "A_Chase A_FaceStabChase A_SkimChase A_BrakChase"},
            {Spawn, "A_BuzzFly A_JetChase A_JetbThink A_DetonChase A_CrawlaCommanderThink A_FlickyCoast "
                    "A_HoodFire A_JetJawChomp"},
            {Missile | Spawn, "A_JetgThink A_SharpChase"},
            {Missile | Raise | Spawn, "A_HoodThink"},
            {See, "A_JetJawRoam A_HoodFall"},
            {Melee, "A_SharpSpin"},
            {XDeath, "A_SharpDecel A_BossDeath"},
            {Pain | Spawn, "A_GuardChase"},
            {See | Melee, "A_FishJump"},
            {Var1, "A_DoNPCSkid A_ParentTriesToSleep A_FlickyHeightCheck"},
            {Var1 | Var2, "A_RandomState A_FlickyCheck A_FlickyFlutter"},
            {Var2 | Spawn, "A_FaceStabRev"},
            {Var2,
             "A_Repeat A_CheckRandom A_ModuloToState A_CheckRange A_CheckHeight A_CheckTrueRange "
             "A_CheckAmbush A_CheckHealth A_CheckFlags2 A_CheckRings A_CheckTotalRings A_CheckTargetRings "
             "A_CheckCustomValue A_CheckCusValMemo A_CrushclawLaunch A_FaceStabHurl A_FaceStabMiss"},
            {LowVar2, "A_SetFuse A_CheckThingCount"},
            {Range, "A_RandomStateRange A_StateRangeByAngle A_StateRangeByParameter"},
            {Computed, "A_CusValAction A_RemoteAction A_SetObjectTypeState"}};
        std::map<std::string, int, std::less<>> made;
        for (const auto& [jumps, names] : groups)
            for (const auto& name : splitList(names, ' '))
                made[name] = jumps;
        return made;
    }();
    if (action == "A_Look")
        return state.var2 == 0 || state.var2 == 1 ? See : 0;
    if (action == "A_SearchForPlayers")
        return state.var1 == 0 ? Var2 : 0;
    if (action == "A_InfoState")
        return state.var1 >= 0 && state.var1 < 7 ? 1 << state.var1 : 0;
    if (action == "A_CrushstaceanWalk" || action == "A_CrushstaceanPunch")
        return state.var2 != 0 ? Var2 : Spawn;
    const auto found = table.find(action);
    return found == table.end() ? 0 : found->second;
}

class Grapher {
public:
    Grapher(const Definitions& definitions, std::int32_t type)
        : definitions_(definitions), type_{EntryKind::Type, type} {}

    StateGraph draw() {
        for (std::size_t entry = 0; entry < entryKeys.size(); ++entry)
            reach(entryState(entry));
        for (std::size_t from = 0; from < numbers_.size(); ++from) {
            const auto number = numbers_[from];
            addJumps(from, number, true);
            if (const auto& state = definitions_.state(number); state.tics != -1)
                join(from, state.nextstate, placeOf(number, "nextstate"));
        }
        if (const auto& info = definitions_.type(type_.number); info.deathstate != 0 || info.painstate != 0)
            addNote("A hit leads to its PainState, and the last to its DeathState, from any state.");
        if (numbers_.empty())
            addNote("It has no states.");
        graph_.note = joinList(notes_, " ");
        return std::move(graph_);
    }

private:
    std::int32_t entryState(std::size_t entry) const {
        return valueOf(definitions_, type_, *findLuaKey(EntryKind::Type, entryKeys[entry]));
    }

    /// No file for a state of the game's that no add-on changes.
    Span placeOf(std::int32_t number, std::string_view key = {}) const {
        const Entry entry{EntryKind::State, number};
        const auto* setting =
            key.empty() ? nullptr : findSetting(definitions_, entry, *findLuaKey(EntryKind::State, key));
        const auto* source = findSource(definitions_, entry);
        return setting ? setting->span : source ? source->span : Span();
    }

    std::string detailOf(std::int32_t number) const {
        const auto& state = definitions_.state(number);
        std::vector<std::string> parts{state.tics == -1 ? "for ever" : counted(state.tics, "tic")};
        if (state.action != 0)
            parts.push_back(definitions_.actionNames.name(state.action));
        if (state.tics != -1 && state.nextstate == 0)
            parts.emplace_back("then gone");
        return joinList(parts);
    }

    /// Empty for S_NULL, which removes the object.
    std::optional<std::size_t> reach(std::int32_t number) {
        if (const auto known = std::ranges::find(numbers_, number); known != numbers_.end())
            return known - numbers_.begin();
        if (number == 0 || definitions_.stateNames.name(number).empty())
            return std::nullopt;
        if (numbers_.size() == mostStates) {
            addNote(fmt::format("Only the first {} states are drawn.", mostStates));
            return std::nullopt;
        }
        numbers_.push_back(number);
        graph_.states.push_back({definitions_.stateNames.name(number), placeOf(number), detailOf(number)});
        if (!graph_.states.back().span.file)
            addNote("The game's own states have no source here.");
        return numbers_.size() - 1;
    }

    void join(std::size_t from, std::int32_t number, Span span) {
        const auto to = reach(number);
        if (to && std::ranges::none_of(graph_.transitions,
                                       [&](const auto& way) { return way.from == from && way.to == to; }))
            graph_.transitions.push_back({from, *to, span});
    }

    /// Those of the action of the state `number`.
    void addJumps(std::size_t from, std::int32_t number, bool mayRunOthers) {
        const auto& state = definitions_.state(number);
        const auto& action = definitions_.actionNames.name(state.action);
        if (state.action == 0)
            return;
        if (definitions_.luaActions.contains(state.action))
            return addNote(fmt::format("{} is written in Lua, so where it leads is not drawn.", action));
        if (!actionRuns(action))
            return addNote(
                fmt::format("{} does not run in the preview, so where it leads is not drawn.", action));
        if (action == "A_DualAction" && mayRunOthers)
            for (const auto other : {state.var1, state.var2})
                addJumps(from, other, false);
        const int jumps = action == "A_DualAction" && !mayRunOthers ? Computed : jumpsOf(action, state);
        for (std::size_t entry = 0; entry < entryKeys.size(); ++entry)
            if (jumps >> entry & 1)
                join(from, entryState(entry), placeOf(number, "action"));
        if (jumps & Var1)
            join(from, state.var1, placeOf(number, "var1"));
        if (jumps & (Var2 | LowVar2))
            join(from, jumps & Var2 ? state.var2 : state.var2 & 0xFFFF, placeOf(number, "var2"));
        for (auto to = std::max(state.var1, 0);
             jumps & Range && to <= std::min(state.var2, definitions_.stateNames.size()); ++to)
            join(from, to, placeOf(number, "var1"));
        if (jumps & Computed)
            addNote(fmt::format("Where {} leads is known only in play.", action));
    }

    void addNote(std::string sentence) { addOnce(notes_, sentence); }

    const Definitions& definitions_;
    Entry type_;
    StateGraph graph_;
    std::vector<std::int32_t> numbers_;
    std::vector<std::string> notes_;
};

} // namespace

StateGraph stateGraphOf(const Level& level, const ObjectType& type) {
    const auto& definitions = *readingOf(level).definitions;
    const auto number = typeWithKey(definitions, type.key);
    return number ? Grapher(definitions, *number).draw()
                  : StateGraph{.note = "It is a start or a pattern, and has no states of its own."};
}

} // namespace diorama::srb2
