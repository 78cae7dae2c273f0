#pragma once

#include "editor/viewport/mesh_renderer.h"
#include "editor/viewport/scene.h"

namespace diorama::editor {

/// The side of it that the camera sees, for an object that faces `facing`.
const Picture& pictureFor(const Billboard& billboard, const Vec3& facing, const Camera& camera,
                          const Vec3& position);
void addBillboards(DrawList& list, const Item& item, const Camera& camera, const Description& description);

} // namespace diorama::editor
