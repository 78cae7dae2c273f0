// The game's tables of object types and states, after the add-ons have changed them.
#pragma once

#include "core/base/diagnostics.h"

#include <array>
#include <map>
#include <unordered_map>

namespace diorama::srb2 {

/// 1 in 16.16.
constexpr std::int32_t fracunit = 65536;

/// The members have Lua's names and order.
struct TypeInfo {
    std::int32_t doomednum = -1, spawnstate = 0, spawnhealth = 0, seestate = 0, seesound = 0;
    std::int32_t reactiontime = 0, attacksound = 0, painstate = 0, painchance = 0, painsound = 0;
    std::int32_t meleestate = 0, missilestate = 0, deathstate = 0, xdeathstate = 0, deathsound = 0;
    std::int32_t speed = 0, radius = 0, height = 0, dispoffset = 0, mass = 0, damage = 0, activesound = 0;
    std::int32_t flags = 0, raisestate = 0;

    bool operator==(const TypeInfo&) const = default;
};

struct StateInfo {
    std::int32_t sprite = 0, frame = 0, tics = 0;
    /// A number of `Definitions::actionNames`; 0 for none.
    std::int32_t action = 0;
    std::int32_t var1 = 0, var2 = 0, nextstate = 0;

    bool operator==(const StateInfo&) const = default;
};

/// Names numbered from 0: the game's own, which all copies share, then the free slots.
class Names {
public:
    Names() = default;
    Names(std::vector<std::string> stock, std::size_t freeSlots);

    std::int32_t size() const { return stockCount() + static_cast<std::int32_t>(added_.size()); }
    std::int32_t stockCount() const { return stock_ ? static_cast<std::int32_t>(stock_->names.size()) : 0; }
    /// With the slots that are still free.
    std::int32_t capacity() const { return capacity_; }
    /// With its prefix. Empty for a number that has no name.
    const std::string& name(std::int32_t number) const;
    /// With its prefix, in any letter case.
    std::optional<std::int32_t> find(std::string_view name) const;
    /// Where a free slot was declared.
    Span declaration(std::int32_t number) const;
    /// Empty if no slot is free.
    std::optional<std::int32_t> add(std::string name, Span declaredAt);

private:
    struct Stock {
        std::vector<std::string> names;
        std::unordered_map<std::string, std::int32_t> numbers;
    };
    std::shared_ptr<const Stock> stock_;
    std::vector<std::pair<std::string, Span>> added_;
    std::unordered_map<std::string, std::int32_t> addedNumbers_;
    std::int32_t capacity_ = 0;
};

/// How a definition is written.
enum class Syntax : std::uint8_t { Soc, LuaTable, LuaField };

/// The text that last set a value.
struct Setting {
    /// The value alone. No file where nothing has set it.
    Span span;
    Syntax syntax = Syntax::Soc;
    /// What the span holds.
    std::string text;
    /// The same value in the game's own names, which SOC and Lua both read: no locals, and no spaces.
    std::string formula;
};

/// What the add-ons say about one type or state.
struct Source {
    /// The header of the last block or table, or failing that the first field or the free slot.
    Span span;
    /// By the member's place in `TypeInfo` or `StateInfo`.
    std::array<Setting, 24> settings;
    /// Where a key that nothing sets can go, with nothing later to undo it: the end of a block's last line,
    /// the gap before a table's `}`, or the end of a statement. No file if there is no such place.
    Span insertAt;
    Syntax insertSyntax = Syntax::Soc;
    /// From the `$Name` and `$Category` comments that map editors read.
    std::string title, category;
};

/// 16 palette indices, from light to dark.
using ColourRamp = std::array<std::uint8_t, 16>;

namespace lua {
struct Image;
}

struct Definitions {
    /// "MT_RING", "S_RING", "SPR_RING", "sfx_itemup", "SKINCOLOR_BLUE", and "A_Look" (0 is "").
    Names typeNames, stateNames, spriteNames, soundNames, colourNames, actionNames;
    /// At least one for each name. A value in them may be any number: use `type` and `state` to follow it.
    std::vector<TypeInfo> types;
    std::vector<StateInfo> states;
    /// By skin colour, for those that add-ons define.
    std::map<std::int32_t, ColourRamp> ramps;
    /// Only for what the add-ons declare or change.
    std::map<std::int32_t, Source> typeSources, stateSources;
    /// The actions that Lua defines, which may have stock names, and where.
    std::map<std::int32_t, Span> luaActions;
    /// The Lua as loading leaves it; null if there is none.
    std::shared_ptr<const lua::Image> lua;
    /// What `convert` and `export` cannot write in the other language, such as a hook or a level header.
    std::vector<Note> otherContent;
    /// Free slots of kinds that have no table here, such as "SPR2_WAVE".
    std::vector<std::string> otherSlots;
    /// The last script, if what is added to its end would take effect.
    FileId openEnd;

    /// A number outside the table gives an unused slot.
    const TypeInfo& type(std::int32_t number) const;
    const StateInfo& state(std::int32_t number) const;
    /// The lowest-numbered type with this `doomednum`.
    std::optional<std::int32_t> typeOfThing(std::int32_t thingNumber) const;
    /// Any name that an expression may hold, in any letter case: a type, a state, a flag, `FRACUNIT`, `A`.
    std::optional<std::int32_t> constant(std::string_view name) const;
};

/// As `Definitions::constant`, with the spelling that Lua needs.
std::optional<std::pair<std::string, std::int32_t>> findConstant(const Definitions& definitions,
                                                                 std::string_view name);

/// Null if it has none.
const ColourRamp* rampOf(const Definitions& definitions, std::int32_t colour);

/// The game with no add-on.
const Definitions& stockDefinitions();

/// The names of `constants.csv` that begin with `prefix`, in its order.
std::vector<std::pair<std::string, std::int32_t>> constantsStartingWith(std::string_view prefix);

} // namespace diorama::srb2
