// What objects stand on, in three dimensions: the collision, or where there is none, the scenery.
#pragma once

#include "core/geometry/ray.h"
#include "core/geometry/rotation.h"
#include "editor/model/open_level.h"

namespace diorama::editor {

std::optional<double> distanceToGround(const OpenLevel& open, const Ray& ray);
/// A point that has sunk in a little still finds the floor that it is in.
std::optional<Vec3> groundBelow(const OpenLevel& open, const Vec3& point);

/// The same along the feet of something that is turned so, as on the side of a planet.
std::optional<Vec3> groundUnder(const OpenLevel& open, const Vec3& point, const Matrix3& turn);

} // namespace diorama::editor
