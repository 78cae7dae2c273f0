// What objects stand on, in three dimensions: the collision, or where there is none, the scenery.
#pragma once

#include "core/geometry/ray.h"
#include "core/geometry/rotation.h"
#include "editor/model/open_level.h"

namespace diorama::editor {

/// Which of the objects that are ground count. What is being moved cannot stand on itself.
enum class Footing : std::uint8_t { All, ButSelection };

std::optional<double> distanceToModel(const Ray& ray, const Model& model, const Vec3& position,
                                      const Matrix3& turn, const Vec3& scale);
std::optional<double> distanceToGround(const OpenLevel& open, const Ray& ray, Footing footing = Footing::All);
/// A point that has sunk in a little still finds the floor that it is in.
std::optional<Vec3> groundBelow(const OpenLevel& open, const Vec3& point, Footing footing = Footing::All);

/// The same along the feet of something that is turned so, as on the side of a planet.
std::optional<Vec3> groundUnder(const OpenLevel& open, const Vec3& point, const Matrix3& turn,
                                Footing footing = Footing::All);

/// Whether the point lies on the surface of an object that is ground.
bool isOnGroundObject(const OpenLevel& open, const Vec3& point);

} // namespace diorama::editor
