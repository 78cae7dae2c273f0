// How much a map may hold, and how much of that its sources ask for.
#pragma once

#include "plugins/papermario/files/contents.h"

namespace diorama::papermario {

constexpr std::size_t mostGroups = 24;
constexpr std::size_t largestGroup = 16;
constexpr std::size_t mostNpcs = 64;
constexpr std::size_t mostShadows = 60;
constexpr int mostEntities = 30;

/// The most entities that one run of the script makes. Of the branches of an `If` or `Switch`, one runs.
int entitiesMadeBy(const Script& script);

/// Each for the list, or the script, that needs the most.
std::vector<Budget> budgetsOf(const Contents& contents);

} // namespace diorama::papermario
