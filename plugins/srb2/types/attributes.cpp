#include "plugins/srb2/types/attributes.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

struct Entrance {
    std::string_view key;
    std::string_view group;
    std::string_view help;
};

/// In the order shown.
constexpr std::array<Entrance, 24> entrances = {{
    {"doomednum", "Spawning", "The number that places it in a map; -1 for none."},
    {"spawnhealth", "Spawning", "How many hits it takes."},
    {"radius", "Spawning", "Half the width of its square collision box."},
    {"height", "Spawning", "The height of its collision box."},
    {"flags", "Spawning", "What kind of object it is, and what it collides with."},
    {"spawnstate", "States", "Its first state, which must last at least a tic."},
    {"seestate", "States", "Entered when A_Look finds the player."},
    {"painstate", "States", "Entered after a hit that it survives."},
    {"meleestate", "States", "Its attack from close by."},
    {"missilestate", "States", "Its attack from afar."},
    {"deathstate", "States", "Entered when its health runs out."},
    {"xdeathstate", "States", "Entered when its fuse ends, or as a boss flees."},
    {"raisestate", "States", "A spring's bounce; for some actions, the type to fire."},
    {"seesound", "Sounds", "Plays when it finds the player."},
    {"attacksound", "Sounds", "Plays with some attacks."},
    {"painsound", "Sounds", "Played by A_Pain."},
    {"deathsound", "Sounds", "Played by A_Scream, and when an item is collected."},
    {"activesound", "Sounds", "Played by A_PlayActiveSound."},
    {"speed", "Other", "Units a step for A_Chase; fracunits a tic for missiles and most else."},
    {"reactiontime", "Other", "The wait before some actions attack."},
    {"painchance", "Other", "Free for actions to use."},
    {"mass", "Other", "The damage type of a hazard or missile; a spring's upward speed."},
    {"damage", "Other", "A blast's radius; a spring's forward speed."},
    {"dispoffset", "Other", "Of sprites in one place, the highest is in front."},
}};

} // namespace

Meaning meaningIn(const Definitions& definitions, std::int32_t type, std::size_t key) {
    const auto& own = keysOf(EntryKind::Type)[key];
    const auto* setting = findSetting(definitions, {EntryKind::Type, type}, key);
    const std::string_view formula = setting ? std::string_view(setting->formula) : "";
    const auto value = valueOf(definitions, {EntryKind::Type, type}, key);
    if (own.meaning == Meaning::Number || own.meaning == Meaning::State)
        for (const auto meaning : {Meaning::Type, Meaning::State, Meaning::Sound})
            if (!formula.empty() && namesOf(definitions, meaning)->name(value) == formula)
                return meaning;
    // No object moves 4096 units a tic, so such a speed is in fracunits however it is written.
    const bool inFracunits = formula.find("FRAC") != std::string_view::npos ||
                             formula.find("FU") != std::string_view::npos || value >= 4096 || value <= -4096;
    return own.lua == "speed" && inFracunits ? Meaning::Length : own.meaning;
}

FieldSchema attributeSchema(const Definitions& definitions, std::size_t key, Meaning meaning) {
    const auto& own = keysOf(EntryKind::Type)[key];
    FieldSchema schema{.name = std::string(own.lua),
                       .minimum = -0x1p31,
                       .maximum = 0x1p31 - 1,
                       .help = std::string(std::ranges::find(entrances, own.lua, &Entrance::key)->help),
                       .label = std::string(own.soc)};
    if (const auto* names = namesOf(definitions, meaning)) {
        schema.kind = FieldKind::Choice;
        schema.minimum = 0;
        schema.maximum = names->size() - 1;
        for (std::int32_t number = 0; number < names->size(); ++number)
            schema.names.push_back({names->name(number), number});
    } else if (meaning == Meaning::Flags) {
        schema.kind = FieldKind::Flags;
        schema.minimum = 0;
        schema.maximum = 0x1p32 - 1;
        for (const auto& [name, mask] : constantsStartingWith("MF_"))
            schema.names.push_back({name, mask});
    } else if (meaning == Meaning::Length) {
        schema.kind = FieldKind::Real;
        schema.minimum = own.meaning == Meaning::Length ? 0 : -32767;
        schema.maximum = 32767;
        schema.unit = "fracunits";
    } else if (meaning == Meaning::ThingNumber) {
        schema.minimum = -1;
        schema.maximum = 0xFFFF;
    }
    return schema;
}

std::vector<Attribute> AttributeMaker::attributesOf(std::int32_t type) {
    static const auto keys = [] {
        std::array<std::size_t, entrances.size()> found{};
        std::ranges::transform(entrances, found.begin(), [](const Entrance& entrance) {
            return *findLuaKey(EntryKind::Type, entrance.key);
        });
        return found;
    }();
    std::vector<Attribute> attributes;
    attributes.reserve(keys.size());
    for (std::size_t place = 0; place < keys.size(); ++place) {
        const auto key = keys[place];
        const auto meaning = meaningIn(definitions_, type, key);
        auto& schema = schemas_[{key, meaning}];
        if (!schema)
            schema = std::make_shared<const FieldSchema>(attributeSchema(definitions_, key, meaning));
        const auto* setting = findSetting(definitions_, {EntryKind::Type, type}, key);
        const auto value = valueOf(definitions_, {EntryKind::Type, type}, key);
        attributes.push_back({schema,
                              meaning == Meaning::Length ? Value(static_cast<double>(value) / fracunit)
                              : meaning == Meaning::Flags
                                  ? Value(std::int64_t{static_cast<std::uint32_t>(value)})
                                  : Value(std::int64_t{value}),
                              setting ? setting->span : Span(), std::string(entrances[place].group)});
    }
    return attributes;
}

} // namespace diorama::srb2
