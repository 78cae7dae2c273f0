#pragma once

#include "plugins/galaxy/files/stage.h"

namespace diorama::galaxy {

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics);

/// Between a zone's own coordinates and angles, and the level's.
Pose inLevel(const Zone& zone, const Pose& stored);
/// Of the angles that give the same turn, it takes those nearest to `former`.
Pose inZone(const Zone& zone, const Pose& pose, const Vec3& former);
/// The first that is so called, in any letter case. Null if there is none.
const Zone* findZone(const Stage& stage, std::string_view name);

} // namespace diorama::galaxy
