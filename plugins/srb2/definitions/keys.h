// The keys of a type and of a state, as SOC and Lua spell them.
#pragma once

#include "plugins/srb2/definitions/definitions.h"

#include <span>

namespace diorama::srb2 {

/// What a value stands for, which decides how it is written.
enum class Meaning : std::uint8_t {
    Number,
    ThingNumber,
    Length,
    Flags,
    Frame,
    State,
    Sound,
    Sprite,
    Action,
    Type
};

struct Key {
    std::string_view lua;
    std::string_view soc;
    Meaning meaning = Meaning::Number;
    std::string_view otherSoc;
};

enum class EntryKind : std::uint8_t { Type, State };

/// A row of one of the two tables.
struct Entry {
    EntryKind kind = EntryKind::Type;
    std::int32_t number = 0;

    auto operator<=>(const Entry&) const = default;
};

/// In Lua's positional order.
std::span<const Key> keysOf(EntryKind kind);
std::optional<std::size_t> findLuaKey(EntryKind kind, std::string_view name);
/// In any letter case.
std::optional<std::size_t> findSocKey(EntryKind kind, std::string_view name);

const Names& namesOf(const Definitions& definitions, EntryKind kind);
/// Null for a meaning that is not a name.
const Names* namesOf(const Definitions& definitions, Meaning meaning);
/// Its number, if it has no name.
std::string nameOf(const Definitions& definitions, Entry entry);
/// Null if no add-on mentions it.
const Source* findSource(const Definitions& definitions, Entry entry);
/// Null if no add-on sets it.
const Setting* findSetting(const Definitions& definitions, Entry entry, std::size_t key);

std::int32_t TypeInfo::* typeMember(std::size_t key);
std::int32_t StateInfo::* stateMember(std::size_t key);
std::int32_t valueOf(const Definitions& definitions, Entry entry, std::size_t key);
/// These two need an entry within the capacity of its names, and grow the table to hold it.
std::int32_t& valueIn(Definitions& definitions, Entry entry, std::size_t key);
Source& sourceIn(Definitions& definitions, Entry entry);

/// Takes a free slot, as `Freeslot` and `freeslot` do. Empty, perhaps with a warning, if it gets no number.
std::optional<std::int32_t> declareSlot(Definitions& definitions, std::string_view name, Span at,
                                        Diagnostics& diagnostics);
/// The value of one of `Definitions::otherSlots`.
std::int32_t otherSlotNumber(const Definitions& definitions, std::size_t index);
/// Takes `$Name` and `$Category` from the text of a block or table.
void readEditorComments(Source& source, std::string_view text);
/// Words for a name that means nothing, with the likely cause.
std::string whyUnknown(std::string_view name);

} // namespace diorama::srb2
