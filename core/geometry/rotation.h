// Right-handed turns about x, y and z, in degrees, made in an engine's own order.
#pragma once

#include "core/geometry/vector.h"

#include <glm/mat3x3.hpp>

#include <array>

namespace diorama {

using Matrix3 = glm::dmat3;
/// The axis that is turned about first, second and last.
using RotationOrder = std::array<int, 3>;

Vec3 unitAxis(int axis);
Matrix3 turnAbout(const Vec3& axis, double degrees);
Matrix3 rotationOf(const Vec3& angles, const RotationOrder& order);
/// Of the angles that give this rotation, those nearest to `former`, each from -180 to 180.
Vec3 anglesOf(const Matrix3& rotation, const RotationOrder& order, const Vec3& former);
/// The line that changing this one angle turns an object about.
Vec3 gimbalAxis(const Vec3& angles, const RotationOrder& order, int axis);

} // namespace diorama
