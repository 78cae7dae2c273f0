// The viewport's own meshes. Each fills the box from -0.5 to 0.5, and stands along y.
#pragma once

#include "core/level/shape.h"
#include "editor/viewport/mesh_renderer.h"

namespace diorama::editor {

const SharedMesh& solidOf(ShapeKind kind);
/// Its indices are in pairs, for lines.
const SharedMesh& outlineOf(ShapeKind kind);
/// A block with a nose toward +z.
const SharedMesh& markerMesh();
/// Lines in the plane of x and z, `gridLines` each way from the middle.
const SharedMesh& gridMesh();
inline constexpr int gridLines = 20;

void addLine(DrawList& list, const Vec3& from, const Vec3& to, const QColor& colour,
             Finish finish = Finish::Lines);

} // namespace diorama::editor
