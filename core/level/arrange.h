// Patterns of points, and edits that line placements up.
#pragma once

#include "core/level/edit.h"

#include <span>

namespace diorama {

/// Evenly spaced from its first point to its last. Where those are one, the last is not repeated.
std::vector<Vec3> pointsAlong(std::span<const Vec3> path, int count);
/// The first is `rim`. They turn about `axis`.
std::vector<Vec3> pointsAround(const Vec3& centre, const Vec3& rim, int axis, int count);
/// By rows, between opposite corners. The columns lie along `axis`, and the rows take the rest of the way.
std::vector<Vec3> pointsAcross(const Vec3& from, const Vec3& to, int axis, int columns, int rows);

enum class Side : std::uint8_t { Low, Middle, High };

/// Gives a placement's extent, relative to its position.
using BodyOf = std::function<Bounds(const Placement&)>;

/// Puts that side of each on that side of them all.
Edit alignEdit(const Level& level, const Selection& selection, int axis, Side side, const BodyOf& bodyOf);
/// Spaces their middles evenly between the outermost two.
Edit distributeEdit(const Level& level, const Selection& selection, int axis, const BodyOf& bodyOf);

} // namespace diorama
