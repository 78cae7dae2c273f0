// Tables as they are written: lists of macro calls, found among tokens that nobody has compiled.
#pragma once

#include "core/c/preprocess/token.h"

#include <span>
#include <vector>

namespace diorama::sm64 {

using Tokens = std::span<const c::Token>;

/// The index of the bracket that closes the one at `open`, or the number of tokens.
std::size_t closingOf(Tokens tokens, std::size_t open);

/// What stands between the commas. No tokens have no parts, and a last comma leaves an empty one.
std::vector<Tokens> splitAtCommas(Tokens tokens);

/// `NAME(a, b)`, `{a, b}` with no name, or a bare value as the one argument.
struct ListItem {
    std::string_view name;
    std::vector<Tokens> arguments;
};

ListItem itemOf(Tokens tokens);
std::vector<ListItem> itemsOf(Tokens list);

/// A variable with an initial value.
struct Initialised {
    /// Its declaration, up to the `=`.
    Tokens head;
    const c::Token* name = nullptr;
    /// Without the outer braces.
    Tokens value;

    bool mentions(std::string_view word) const;
};

std::vector<Initialised> initialisedIn(Tokens tokens);

/// Empty if there is none.
std::string_view firstNameIn(Tokens tokens);

} // namespace diorama::sm64
