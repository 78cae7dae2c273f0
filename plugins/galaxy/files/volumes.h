// The shapes of gravity fields and areas, whose handles set the row's own columns.
#pragma once

#include "plugins/galaxy/files/fields.h"

namespace diorama::galaxy {

std::vector<Shape> volumesOf(const RowOf& row);
/// `point` is from the area's position, along its own axes.
bool areaHolds(const RowOf& row, const Vec3& point);

} // namespace diorama::galaxy
