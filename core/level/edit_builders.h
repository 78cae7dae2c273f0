#pragma once

#include "core/level/edit.h"

namespace diorama {

// These round to what the engine stores. A position out of range is left for `validate` to refuse; a field
// that travels with it stops at the end of its own range. Ids that the level does not have are passed over.

/// Sets only the axes that change, and the fields that travel along them where the file sets those.
Edit moveEdit(const Level& level, const Selection& selection, const Vec3& offset);
Edit addEdit(const Level& level, std::string type, const Vec3& position);
/// The same, at the position that its fields are to hold.
Edit storedAddEdit(const Level& level, std::string type, const Vec3& position);
/// The copies keep the file's order.
Edit duplicateEdit(const Level& level, const Selection& selection, const Vec3& offset);

/// The fields that change when `placement` moves, with their new values.
std::vector<Field> movedFields(const Level& level, const Placement& placement, const Vec3& offset);
/// The same for a placement whose `position` is what its fields hold.
std::vector<Field> shiftedFields(const Level& level, const Placement& placement, const Vec3& offset);
/// Sets only the fields that change.
Edit gripEdit(const Level& level, const Placement& owner, const Grip& grip, const Vec3& position);
/// What the fields must hold for `placement` to have this pose in the level.
Pose storedPose(const Level& level, const Placement& placement, const Pose& pose);
/// In file order, each once.
std::vector<const Placement*> selectedPlacements(const Level& level, const Selection& selection);

} // namespace diorama
