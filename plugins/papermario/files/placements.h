// NPC records and calls of `MakeEntity`, as placements.
#pragma once

#include "plugins/papermario/files/contents.h"

namespace diorama::papermario {

constexpr std::size_t maxPatrolPoints = 10;
constexpr std::array<std::string_view, 3> extraFields{"arg0", "arg1", "arg2"};

const std::vector<FieldSchema>& placementSchema();
/// The member of `NpcData` that a field stands for; empty for the others.
std::string_view memberFor(std::string_view field);
/// "territory.wander." or "territory.patrol.".
std::string territoryPrefix(Territory territory);

Placement placementOf(const Contents& contents, const NpcRecord& npc);
Placement placementOf(const EntityCall& entity);
/// Where a word of the call is written. One that names a variable is locked.
Spot spotOf(const EntityCall& entity, std::size_t argument);
/// The name of a macro such as `NPC_DISPOSE_LOCATION`, where one gives x, y and z and nothing else. Moving
/// the object writes the three out. No file otherwise.
Span positionMacroOf(const NpcRecord& npc);
Span positionMacroOf(const EntityCall& entity);
/// The whole `NPC_GROUP(...)`. It is locked if another macro writes it.
Spot groupSpot(const Group& group);

/// For `Level::storedPose` and `Level::member`.
Pose storedPoseOf(const Contents& contents, const Placement& placement, const Pose& pose);
std::optional<Value> placementMember(const Contents& contents, const Placement& placement,
                                     std::string_view path);

/// Handles on the four sides of a shape whose first dimensions are its half-widths times `perUnit`.
void addSideHandles(Shape& shape, std::size_t alongZ, double perUnit = 1);

} // namespace diorama::papermario
