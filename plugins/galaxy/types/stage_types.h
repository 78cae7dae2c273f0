#pragma once

#include "plugins/galaxy/files/stage.h"

namespace diorama::galaxy {

/// For `Runtime::survey`, once it has a type for each actor class, with the class's name as its key. This
/// gives those their models and descriptions, and adds the rest: bodies, gravity, areas, starts, rails, and
/// the objects of the user's database.
void completeTypes(const Stage& stage, std::vector<ObjectType>& types);

} // namespace diorama::galaxy
