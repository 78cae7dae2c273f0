#include "plugins/srb2/runtime/gaps.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "plugins/srb2/runtime/spawn_pose.h"

#include <algorithm>
#include <set>
#include <sstream>

namespace diorama::srb2 {
namespace {

/// The game has code for each of these, when it spawns, thinks, is touched or dies. A star ends a prefix.
constexpr std::string_view specialTypes =
    "EGGMOBILE* FAKEMOBILE FANG FSGN* FBOMB BLACKEGGMAN* CYBRAKDEMON CYBRAKDEMON_NAPALM_BOMB_LARGE "
    "METALSONIC_* "
    "OLDK KOOPA BOSSJUNK JETFUME1 JETFLAME EGGTRAP ROSY CDLHRT LHRT SIGN FINISHFLAG "
    "GSNAPPER SNAPPER_* MINUS VULTURE CANARIVORE_GAS PYREFLY PTERABYTE DRAGONBOMBER BUGGLE BUMBLEBORE "
    "HANGSTER "
    "SPINBOBERT EGGROBO1* BIGMINE BLASTEXECUTOR SMASHINGSPIKEBALL "
    "MACEPOINT CHAINMACEPOINT SPRINGBALLPOINT CHAINPOINT FIREBARPOINT CUSTOMMACEPOINT HIDDEN_SLING "
    "SMALLGRABCHAIN "
    "BIGGRABCHAIN FLAMEJET VERTICALFLAMEJET PARTICLEGEN PUSH REDBOOSTER YELLOWBOOSTER WAVINGFLAG1 "
    "WAVINGFLAG2 "
    "TUTORIALPLANT TUTORIALFLOWER BIGTUMBLEWEED LITTLETUMBLEWEED CANNONBALLDECOR FALLINGROCK TNTBARREL "
    "SALOONDOOR* MINECART* TRAINDUSTSPAWNER TRAINSTEAMSPAWNER LAVAFALL* ROLLOUTROCK SEED GOOP WATERDROP "
    "BUBBLES SMALLBUBBLE MEDIUMBUBBLE EXTRALARGEBUBBLE SHELL FIREBALL FIREFLOWER HAMMER AXE LETTER SPINFIRE "
    "EMBLEM TOKEN EMERALD* EMERHUNT FLINGEMERALD REDFLAG BLUEFLAG REDRING THROWNBOUNCE THROWNGRENADE LOCKON* "
    "DROWNNUMBERS VWREF VWREB TUBEWAYPOINT AXIS* EGGCAPSULE IDEYAANCHOR NIGHTSDRONE NIGHTSBUMPER NIGHTSCORE "
    "NIGHTSLOOPHELPER NIGHTSSUPERLOOP NIGHTSDRILLREFILL NIGHTSHELPER NIGHTSEXTRATIME NIGHTSLINKFREEZE";

/// These read `RaiseState` as an object type.
constexpr std::string_view typeRaisingActions[] = {"A_ShootBullet", "A_DropMine",    "A_JetgShoot",
                                                   "A_JetbThink",   "A_StatueBurst", "A_CrushclawLaunch"};

/// Whether the bit was clear.
bool mark(std::span<std::uint32_t> bits, std::int32_t number) {
    auto& word = bits[std::min(static_cast<std::size_t>(number) / 32, bits.size() - 1)];
    const auto before = word;
    word |= 1u << number % 32;
    return word != before;
}

std::set<std::int32_t> statesOf(const Definitions& definitions, std::int32_t type) {
    const auto& info = definitions.type(type);
    std::set<std::int32_t> states;
    const auto addChain = [&](std::int32_t state) {
        while (state != 0 && states.insert(state).second)
            state = definitions.state(state).nextstate;
    };
    for (const auto state : {info.spawnstate, info.seestate, info.painstate, info.meleestate,
                             info.missilestate, info.deathstate, info.xdeathstate})
        addChain(state);
    const auto raisesType = [&](std::int32_t state) {
        const auto& action = definitions.actionNames.name(definitions.state(state).action);
        return std::ranges::any_of(typeRaisingActions,
                                   [&](auto name) { return equalsIgnoringCase(name, action); });
    };
    if (type != mt::player && std::ranges::none_of(states, raisesType))
        addChain(info.raisestate);
    return states;
}

bool runsAction(const Build& build, std::int32_t action) {
    return action == 0 || build.actions[static_cast<std::size_t>(action)] ||
           build.definitions().luaActions.contains(action);
}

bool lacksLogic(const Build& build, std::int32_t type) {
    return static_cast<std::size_t>(type) < build.lacksLogic.size() &&
           build.lacksLogic[static_cast<std::size_t>(type)];
}

void warnOfMap(Game& game) {
    const auto& map = *game.build.reading.map;
    std::vector<std::string_view> kinds;
    Span first;
    const auto note = [&](std::string_view kind, Span span) {
        if (kinds.empty())
            first = span.file ? span : Span{map.thingsFile};
        addOnce(kinds, kind);
    };
    for (const auto& problem : map.relief->problems)
        game.observer.diagnostics.warning(problem.span, "{}", problem.message);
    for (const auto& omission : map.relief->omissions)
        note(omission.message, omission.span);
    for (const auto& line : map.geometry->lines) {
        if (line.special != 0 && !makesSlope(map.format, line.special) &&
            !makesSlab(map.format, line.special))
            note("line specials", line.span);
        if (line.flags & Line::SolidMiddle && line.back != none)
            note("solid middle textures", line.span);
    }
    std::int32_t index = 0;
    for (const auto& sector : map.geometry->sectors) {
        const bool isPit = game.ground.traits(index++).isDeathPit;

        if (sector.special >> 4 || sector.friction != usualFriction ||
            (!isPit && (sector.special || !sector.damageType.empty())))
            note("sector specials", sector.span);
    }

    std::string list;
    for (const auto kind : kinds)
        list.append(list.empty() ? "" : ", ").append(kind);
    if (!kinds.empty())
        game.observer.diagnostics.warning(first, "the preview plays this map without its {}", list);
}

} // namespace

std::vector<bool> typesLackingLogic(const Definitions& definitions) {
    static const auto stock = [&] {
        const auto& names = definitions.typeNames;
        std::vector<bool> lacks(static_cast<std::size_t>(names.stockCount()));
        std::istringstream words{std::string(specialTypes)};
        for (std::string word; words >> word;) {
            const bool isPrefix = word.ends_with('*');
            const auto wanted = "MT_" + word.substr(0, word.size() - isPrefix);
            for (std::int32_t type = 0; type < names.stockCount(); ++type)
                if (isPrefix ? names.name(type).starts_with(wanted) : names.name(type) == wanted)
                    lacks[static_cast<std::size_t>(type)] = true;
        }
        return lacks;
    }();
    return stock;
}

bool runsFully(const Build& build, std::int32_t type) {
    return !lacksLogic(build, type) &&
           std::ranges::all_of(statesOf(build.definitions(), type), [&](std::int32_t state) {
               return runsAction(build, build.definitions().state(state).action);
           });
}

void warnOfGaps(Game& game) {
    const auto& definitions = game.definitions;
    warnOfMap(game);
    for (const auto& [state, source] : definitions.stateSources)
        warnOfAction(game, state, source.span);
    std::set<std::int32_t> seen;
    const auto review = [&](std::int32_t type, Span place) {
        if (type == 0 || !seen.insert(type).second)
            return;
        warnOfType(game, type, place);
        for (const auto state : statesOf(definitions, type))
            warnOfAction(game, state, place);
    };
    for (const auto& [type, source] : definitions.typeSources)
        review(type, source.span);
    for (const auto& thing : game.build.things)
        review(spawnedType(definitions, thing), thing.span);
}

void warnOfAction(Game& game, std::int32_t state, Span fallback) {
    const auto& definitions = game.definitions;
    // A state attribute may hold any number.
    const auto action =
        state >= 0 && state < definitions.stateNames.capacity() ? game.state(state).action : 0;
    if (runsAction(game.build, action) || !mark(game.world.warnedActions, action))
        return;
    constexpr std::size_t actionSetting = 3;
    const auto source = definitions.stateSources.find(state);
    const auto written =
        source == definitions.stateSources.end() ? Span{} : source->second.settings[actionSetting].span;
    game.observer.diagnostics.warning(written.file ? written : fallback,
                                      "the preview does not run {}, so {} does nothing in it",
                                      definitions.actionNames.name(action),

                                      definitions.stateNames.name(state));
}

void warnOfExecutor(Game& game, std::int32_t tag) {
    if (game.world.warnedOfExecutors)
        return;
    const auto& map = *game.build.reading.map;
    const auto trigger = std::ranges::find_if(map.geometry->lines, [&](const Line& line) {
        return line.special >= 300 && line.special < 400 &&
               std::ranges::any_of(
                   line.tags, [&](auto own) { return static_cast<std::int16_t>(own) == tag; });
    });
    game.world.warnedOfExecutors = trigger != map.geometry->lines.end();
    if (game.world.warnedOfExecutors)
        game.observer.diagnostics.warning(
            trigger->span.file ? trigger->span : game.blame(),
            "an object called the linedef executor of tag {}, but the preview does not run a map's specials",
            tag);
}

void warnOfType(Game& game, std::int32_t type, Span place) {
    if (lacksLogic(game.build, type) && mark(game.world.warnedTypes, type))
        game.observer.diagnostics.warning(
            place.file ? place : game.blame(),
            "the game has logic of its own for {}; in the preview it only follows its flags and states",
            game.definitions.typeNames.name(type));
}

} // namespace diorama::srb2
