#include "plugins/srb2/definitions/keys.h"

#include "core/base/text.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

constexpr std::array<Key, 24> typeKeys = {{
    {"doomednum", "MapThingNum", Meaning::ThingNumber, "DoomEdNum"},
    {"spawnstate", "SpawnState", Meaning::State},
    {"spawnhealth", "SpawnHealth"},
    {"seestate", "SeeState", Meaning::State},
    {"seesound", "SeeSound", Meaning::Sound},
    {"reactiontime", "ReactionTime"},
    {"attacksound", "AttackSound", Meaning::Sound},
    {"painstate", "PainState", Meaning::State},
    {"painchance", "PainChance"},
    {"painsound", "PainSound", Meaning::Sound},
    {"meleestate", "MeleeState", Meaning::State},
    {"missilestate", "MissileState", Meaning::State},
    {"deathstate", "DeathState", Meaning::State},
    {"xdeathstate", "XDeathState", Meaning::State},
    {"deathsound", "DeathSound", Meaning::Sound},
    {"speed", "Speed"},
    {"radius", "Radius", Meaning::Length},
    {"height", "Height", Meaning::Length},
    {"dispoffset", "DispOffset"},
    {"mass", "Mass"},
    {"damage", "Damage"},
    {"activesound", "ActiveSound", Meaning::Sound},
    {"flags", "Flags", Meaning::Flags},
    {"raisestate", "RaiseState", Meaning::State},
}};

constexpr std::array typeMembers = {
    &TypeInfo::doomednum,  &TypeInfo::spawnstate,   &TypeInfo::spawnhealth, &TypeInfo::seestate,
    &TypeInfo::seesound,   &TypeInfo::reactiontime, &TypeInfo::attacksound, &TypeInfo::painstate,
    &TypeInfo::painchance, &TypeInfo::painsound,    &TypeInfo::meleestate,  &TypeInfo::missilestate,
    &TypeInfo::deathstate, &TypeInfo::xdeathstate,  &TypeInfo::deathsound,  &TypeInfo::speed,
    &TypeInfo::radius,     &TypeInfo::height,       &TypeInfo::dispoffset,  &TypeInfo::mass,
    &TypeInfo::damage,     &TypeInfo::activesound,  &TypeInfo::flags,       &TypeInfo::raisestate};

constexpr std::array<Key, 7> stateKeys = {{
    {"sprite", "SpriteName", Meaning::Sprite, "SpriteNumber"},
    {"frame", "SpriteFrame", Meaning::Frame, "SpriteSubNumber"},
    {"tics", "Duration"},
    {"action", "Action", Meaning::Action},
    {"var1", "Var1"},
    {"var2", "Var2"},
    {"nextstate", "Next", Meaning::State},
}};

constexpr std::array stateMembers = {&StateInfo::sprite,   &StateInfo::frame, &StateInfo::tics,
                                     &StateInfo::action,   &StateInfo::var1,  &StateInfo::var2,
                                     &StateInfo::nextstate};

constexpr std::size_t longestSound = 6;

template <class Test>
std::optional<std::size_t> findKey(EntryKind kind, Test test) {
    const auto keys = keysOf(kind);
    const auto found = std::ranges::find_if(keys, test);
    return found == keys.end() ? std::nullopt : std::optional<std::size_t>(found - keys.begin());
}

template <class Info>
Info& rowIn(std::vector<Info>& table, std::size_t number) {
    table.resize(std::max(table.size(), number + 1));
    return table[number];
}

Names* slotsFor(Definitions& definitions, std::string_view prefix) {
    return prefix == "MT_"          ? &definitions.typeNames
           : prefix == "S_"         ? &definitions.stateNames
           : prefix == "SPR_"       ? &definitions.spriteNames
           : prefix == "SFX_"       ? &definitions.soundNames
           : prefix == "SKINCOLOR_" ? &definitions.colourNames
                                    : nullptr;
}

} // namespace

std::span<const Key> keysOf(EntryKind kind) {
    return kind == EntryKind::Type ? std::span<const Key>(typeKeys) : std::span<const Key>(stateKeys);
}

std::optional<std::size_t> findLuaKey(EntryKind kind, std::string_view name) {
    return findKey(kind, [&](const Key& key) { return key.lua == name; });
}

std::optional<std::size_t> findSocKey(EntryKind kind, std::string_view name) {
    return findKey(kind, [&](const Key& key) {
        return equalsIgnoringCase(key.soc, name) || (!name.empty() && equalsIgnoringCase(key.otherSoc, name));
    });
}

const Names& namesOf(const Definitions& definitions, EntryKind kind) {
    return kind == EntryKind::Type ? definitions.typeNames : definitions.stateNames;
}

const Names* namesOf(const Definitions& definitions, Meaning meaning) {
    switch (meaning) {
    case Meaning::State: return &definitions.stateNames;
    case Meaning::Sound: return &definitions.soundNames;
    case Meaning::Sprite: return &definitions.spriteNames;
    case Meaning::Action: return &definitions.actionNames;
    case Meaning::Type: return &definitions.typeNames;
    default: return nullptr;
    }
}

std::string nameOf(const Definitions& definitions, Entry entry) {
    const auto& names = namesOf(definitions, entry.kind);
    const auto& name = names.name(entry.number);
    return name.empty() ? std::to_string(entry.number) : name;
}

const Source* findSource(const Definitions& definitions, Entry entry) {
    const auto& sources = entry.kind == EntryKind::Type ? definitions.typeSources : definitions.stateSources;
    const auto found = sources.find(entry.number);
    return found == sources.end() ? nullptr : &found->second;
}

const Setting* findSetting(const Definitions& definitions, Entry entry, std::size_t key) {
    const auto* source = findSource(definitions, entry);
    return source && source->settings[key].span.file ? &source->settings[key] : nullptr;
}

std::int32_t TypeInfo::* typeMember(std::size_t key) {
    return typeMembers[key];
}

std::int32_t StateInfo::* stateMember(std::size_t key) {
    return stateMembers[key];
}

std::int32_t valueOf(const Definitions& definitions, Entry entry, std::size_t key) {
    return entry.kind == EntryKind::Type ? definitions.type(entry.number).*typeMembers[key]
                                         : definitions.state(entry.number).*stateMembers[key];
}

std::int32_t& valueIn(Definitions& definitions, Entry entry, std::size_t key) {
    return entry.kind == EntryKind::Type ? rowIn(definitions.types, entry.number).*typeMembers[key]
                                         : rowIn(definitions.states, entry.number).*stateMembers[key];
}

Source& sourceIn(Definitions& definitions, Entry entry) {
    valueIn(definitions, entry, 0);
    return (entry.kind == EntryKind::Type ? definitions.typeSources : definitions.stateSources)[entry.number];
}

std::optional<std::int32_t> declareSlot(Definitions& definitions, std::string_view name, Span at,
                                        Diagnostics& diagnostics) {
    auto spelt = toUpper(name);
    const auto prefix = spelt.substr(0, spelt.find('_') + 1);
    auto* names = slotsFor(definitions, prefix);
    if (prefix == "SPR2_" || prefix == "TOL_") {
        definitions.otherSlots.push_back(spelt);
        return std::nullopt;
    }
    if (!names || spelt == prefix) {
        diagnostics.warning(at, "'{}' gets no slot: a name begins with MT_, S_, SPR_, sfx_ or SKINCOLOR_",
                            name);
        return std::nullopt;
    }
    if (spelt.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != std::string::npos)
        diagnostics.warning(at, "'{}' cannot be used in a value: a name has letters, digits and '_'", name);
    if (prefix == "SFX_") {
        spelt = toLower(spelt.substr(0, prefix.size() + longestSound));
        if (spelt.size() < name.size())
            diagnostics.warning(at, "a sound's name has at most 6 letters, so this one is {}", spelt);
    }
    if (names->find(spelt))
        diagnostics.warning(at, "{} exists already; this takes another slot", spelt);
    const auto number = names->add(spelt, at);
    if (!number)
        diagnostics.warning(at, "no slot is free for {}: the game has {}", spelt,
                            names->capacity() - names->stockCount());
    if (number && (prefix == "MT_" || prefix == "S_"))
        sourceIn(definitions, {prefix == "S_" ? EntryKind::State : EntryKind::Type, *number}).span = at;
    return number;
}

std::int32_t otherSlotNumber(const Definitions& definitions, std::size_t index) {
    constexpr std::int32_t firstAnimation = 70, firstLevelType = 0x2000;
    const auto slots = std::span(definitions.otherSlots).first(index + 1);
    const auto isAnimation = [](const std::string& name) { return name.starts_with("SPR2_"); };
    const auto earlier =
        static_cast<int>(std::ranges::count(slots, isAnimation(slots.back()), isAnimation)) - 1;
    return isAnimation(slots.back()) ? firstAnimation + earlier : firstLevelType << std::min(earlier, 16);
}

void readEditorComments(Source& source, std::string_view text) {
    for (const auto& [tag, value] : {std::pair<std::string_view, std::string*>("$Name ", &source.title),
                                     {"$Category ", &source.category}})
        if (const auto at = text.find(tag); at != std::string_view::npos) {
            const auto rest = text.substr(at + tag.size());
            *value = trim(rest.substr(0, rest.find_first_of("\r\n")));
        }
}

std::string whyUnknown(std::string_view name) {
    const auto prefix = toUpper(name.substr(0, name.find('_') + 1));
    const bool takesSlot =
        prefix == "MT_" || prefix == "S_" || prefix == "SPR_" || prefix == "SFX_" || prefix == "SKINCOLOR_";
    return takesSlot ? fmt::format("{} is not in the game, and no freeslot declares it before this", name)
                     : fmt::format("{} is not a known constant", name);
}

} // namespace diorama::srb2
