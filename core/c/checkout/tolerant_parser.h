#pragma once

#include "core/c/syntax/tree.h"

#include <map>

namespace diorama::c {

/// What a unit lacks because of its errors.
struct Failures {
    /// By `Symbol::key`. In C++, by name where the parameters could not be read, and under "" an error that
    /// took the rest of the file along.
    std::map<std::string, Diagnostic, std::less<>> byKey;
    /// Set if nothing in the unit can be used.
    std::optional<Diagnostic> whole;

    /// Null if no error stands in its way.
    const Diagnostic* of(std::string_view key) const;
};

/// Parses a unit whose tokens are in place, and leaves undefined each symbol whose definition has an error.
/// `diagnostics` come with the preprocessor's, and get the first error of each declaration.
Failures parseTolerantly(Unit& unit, Types& types, bool strictCallbacks,
                         const std::vector<std::string>& factoryBases, Diagnostics& diagnostics);

} // namespace diorama::c
