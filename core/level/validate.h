#pragma once

#include "core/base/diagnostics.h"
#include "core/level/edit.h"

#include <unordered_map>

namespace diorama {

/// For many look-ups, where `Level::find` would make an edit of every placement quadratic.
class PlacementIndex {
public:
    explicit PlacementIndex(const Level& level);
    const Placement* find(PlacementId id) const;

private:
    std::unordered_map<PlacementId, const Placement*> byId_;
};

/// "object 3 (type 5)", counting as `diorama-cli list` does. `placement` is one of the level's own.
std::string objectName(const Level& level, const Placement& placement);

/// Refuses what the schema does not allow, naming the object and the field.
bool validate(const Level& level, const Edit& edit, Diagnostics& diagnostics);

/// What a user typed for a field, as a change to it. Reports what `validate` would.
/// In two dimensions `z` takes 0, which changes nothing.
bool appendTypedSet(Edit& edit, const Level& level, const Placement& placement, std::string_view field,
                    std::string_view text, Diagnostics& diagnostics);

} // namespace diorama
