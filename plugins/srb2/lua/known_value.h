// What a script's expressions are known to be, without running its functions.
#pragma once

#include "plugins/srb2/definitions/formula.h"

#include <deque>

namespace diorama::srb2::lua {

struct KnownTable;

struct Known {
    enum class Kind : std::uint8_t {
        Nil,     ///< `text` may say why, if a name was meant to be something
        Unknown, ///< only running would tell; `text` says why
        Boolean,
        Number,
        String,
        Table,
        Function, ///< `text` is its name
        Action,
        Builtin, ///< `text` is its name, such as "mobjinfo" or "freeslot"
        Type,    ///< a row of `mobjinfo`
        State,
        Colour,
    };

    Kind kind = Kind::Nil;
    /// Also which action, type, state or colour it is.
    Formula number;
    std::string text;
    KnownTable* table = nullptr;
};

struct KnownTable {
    struct Item {
        Known key;
        Known value;
        /// The text of the value.
        Setting setting;
    };

    std::vector<Item> items;
    std::string_view text;
    /// From the last item to the closing brace.
    Span tail;
};

/// What one script leaves for the next.
struct Globals {
    std::map<std::string, Known> values;
    /// Owns every table, since tables may hold each other.
    std::deque<KnownTable> tables;
};

/// Thrown where the game would stop loading the file.
struct LoadError {
    Span span;
    std::string message;
};

/// `mobjinfo[n] = table` or `states[n] = table`, written at `target`.
void assignEntry(Definitions& definitions, Entry entry, const KnownTable& table, Span target,
                 Diagnostics& diagnostics);
/// `mobjinfo[n].key = value`, in the statement at `statement`.
void assignField(Definitions& definitions, Entry entry, const KnownTable::Item& item, Span statement,
                 Diagnostics& diagnostics);
Known readField(const Definitions& definitions, Entry entry, std::string_view key);
void assignRamp(Definitions& definitions, std::int32_t colour, const Known& ramp);

} // namespace diorama::srb2::lua
