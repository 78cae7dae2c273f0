#pragma once

#include "core/c/cpp/entities.h"

namespace diorama::c::cpp {

/// Finds what a name means. Each gives null if it means nothing.
class Lookup {
public:
    /// A name before `::` or after `struct` passes over variables and functions.
    enum class Wanted : std::uint8_t { Anything, TypeOrNamespace };

    /// In the scope itself, its base classes and the namespaces that it uses.
    const Entity* inside(const NameScope& scope, std::string_view name, Wanted wanted = Wanted::Anything);
    /// There, or failing that, in the scopes around it.
    const Entity* from(const NameScope& scope, std::string_view name, Wanted wanted = Wanted::Anything);

private:
    const Entity* throughUsed(const NameScope& scope, std::string_view name, Wanted wanted,
                              std::vector<const NameScope*>& seen);
    const Entity* merge(const Entity* first, const Entity* second);

    std::deque<Entity> merged_;
};

/// Adds those of `more` that `overloads` lacks.
void addOverloads(std::vector<Overload*>& overloads, const std::vector<Overload*>& more);

NameScope* enclosingNamespace(NameScope* scope);

} // namespace diorama::c::cpp
