#include "plugins/srb2/types/symbols.h"

#include "core/base/words.h"
#include "plugins/srb2/actions/actions.h"
#include "plugins/srb2/lua/game/vocabulary.h"
#include "plugins/srb2/types/attributes.h"

namespace diorama::srb2 {
namespace {

using Kind = Symbol::Kind;

/// In the order of a state's keys.
constexpr std::array<std::string_view, 7> stateKeyHelp{
    "The four letters that its pictures are named with.",
    "Which picture: a letter, with any FF_ flags.",
    "How many tics it lasts; -1 for ever, and 0 goes on at once.",
    "Runs once, as the state is entered.",
    "The action's first parameter; with FF_ANIMATE, how many more pictures there are.",
    "The action's second parameter; with FF_ANIMATE, the tics for each picture.",
    "The state that follows; S_NULL removes the object."};

std::string typeFor(Meaning meaning) {
    switch (meaning) {
    case Meaning::State: return "state";
    case Meaning::Sound: return "sound";
    case Meaning::Sprite: return "sprite";
    case Meaning::Action: return "action";
    case Meaning::Type: return "object type";
    case Meaning::Flags: return "flag";
    default: return "";
    }
}

void addKeys(const Definitions& definitions, EntryKind kind, Symbols& symbols) {
    const bool isType = kind == EntryKind::Type;
    const std::string header = isType ? "Object" : "State", table = isType ? "mobjinfo" : "states";
    const auto subject = typeFor(isType ? Meaning::Type : Meaning::State);
    const auto help = fmt::format("Defines or changes one {}.", subject);
    symbols.push_back(
        {header, Kind::Keyword, header + (isType ? " MT_NAME" : " S_NAME"), {}, "", subject, help});
    symbols.push_back(
        {table, Kind::Variable, table + (isType ? "[MT_NAME]" : "[S_NAME]"), {}, "", table, help});
    const auto keys = keysOf(kind);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const auto& key = keys[index];
        const auto type = typeFor(key.meaning);
        const auto keyHelp =
            isType ? attributeSchema(definitions, index, key.meaning).help : std::string(stateKeyHelp[index]);
        const auto add = [&](std::string_view name, Kind as, const std::string& owner) {
            symbols.push_back({std::string(name),
                               as,
                               fmt::format("{} = {}", name, type.empty() ? "number" : type),
                               {},
                               owner,
                               type,
                               keyHelp});
        };
        add(key.soc, Kind::Keyword, header);
        add(key.lua, Kind::Member, table);
    }
}

std::string describeState(const Definitions& definitions, std::int32_t number) {
    const auto& state = definitions.state(number);
    const auto runs = state.action == 0 ? "" : "Runs " + definitions.actionNames.name(state.action) + ". ";
    if (state.tics < 0)
        return runs + "Lasts for ever.";
    return fmt::format("{}Lasts {}, then {}.", runs, counted(state.tics, "tic"),
                       nameOf(definitions, {EntryKind::State, state.nextstate}));
}

std::string describeType(const Definitions& definitions, std::int32_t number) {
    const auto& type = definitions.type(number);
    return fmt::format("{}Starts in {}; radius {}, height {}.",
                       type.doomednum < 0 ? "" : fmt::format("Thing {}. ", type.doomednum),
                       nameOf(definitions, {EntryKind::State, type.spawnstate}), type.radius / fracunit,
                       type.height / fracunit);
}

void addNames(const Definitions& definitions, const Names& names, const std::string& type, Symbols& symbols) {
    const bool isState = &names == &definitions.stateNames, isType = &names == &definitions.typeNames;
    for (std::int32_t number = 0; number < names.size(); ++number) {
        const auto& name = names.name(number);
        Symbol symbol{name, Kind::Constant, fmt::format("{} {}", type, name), names.declaration(number), "",
                      type};
        if (isState || isType) {
            if (const auto* source =
                    findSource(definitions, {isState ? EntryKind::State : EntryKind::Type, number}))
                symbol.span = source->span;
            symbol.help = isState ? describeState(definitions, number) : describeType(definitions, number);
        }
        if (!name.empty())
            symbols.push_back(std::move(symbol));
    }
}

void addActions(const Definitions& definitions, Symbols& symbols) {
    for (std::int32_t number = 1; number < definitions.actionNames.size(); ++number) {
        const auto& name = definitions.actionNames.name(number);
        // One with no name of its own is listed in brackets.
        if (name.starts_with('('))
            continue;
        const auto inLua = definitions.luaActions.find(number);
        const bool isLua = inLua != definitions.luaActions.end();
        symbols.push_back({name, Kind::Function, name + "(actor, var1, var2)", isLua ? inLua->second : Span(),
                           "", typeFor(Meaning::Action),
                           isLua              ? "An action written in Lua."
                           : actionRuns(name) ? "One of the game's actions. The preview runs it."
                                              : "One of the game's actions. The preview does not run it."});
    }
}

} // namespace

Symbols symbolsOf(const Definitions& definitions) {
    const std::string slotHelp =
        "Makes new names for types (MT_), states (S_), sprites (SPR_) and sounds (sfx_).";
    Symbols symbols{{.name = "Freeslot", .kind = Kind::Keyword, .declaration = "Freeslot", .help = slotHelp}};
    lua::addVocabulary(symbols);
    addKeys(definitions, EntryKind::Type, symbols);
    addKeys(definitions, EntryKind::State, symbols);
    for (const auto meaning : {Meaning::Type, Meaning::State, Meaning::Sprite, Meaning::Sound})
        addNames(definitions, *namesOf(definitions, meaning), typeFor(meaning), symbols);
    addNames(definitions, definitions.colourNames, "colour", symbols);
    addActions(definitions, symbols);
    for (const auto& [name, value] : constantsStartingWith(""))
        symbols.push_back({.name = name,
                           .kind = Kind::Constant,
                           .declaration = fmt::format("{} = {}", name, value),
                           .type = name.starts_with("MF_") ? typeFor(Meaning::Flags) : ""});
    return symbols;
}

} // namespace diorama::srb2
