#pragma once

#include "core/level/edit.h"

namespace diorama {

// These round to what the engine stores. A position out of range is left for `validate` to refuse; a field
// that travels with it stops at the end of its own range. Ids that the level does not have are passed over.

/// Sets only the axes that change, and the fields that travel along them where the file sets those.
Edit moveEdit(const Level& level, const Selection& selection, const Vec3& offset);
Edit addEdit(const Level& level, std::string type, const Vec3& position);
/// The copies keep the file's order.
Edit duplicateEdit(const Level& level, const Selection& selection, const Vec3& offset);

/// The fields that change when `placement` moves, with their new values.
std::vector<Field> movedFields(const Level& level, const Placement& placement, const Vec3& offset);
/// In file order, each once.
std::vector<const Placement*> selectedPlacements(const Level& level, const Selection& selection);

} // namespace diorama
