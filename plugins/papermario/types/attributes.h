// The numbers of a type that can be changed: members of its settings, its AI's settings or its blueprint.
#pragma once

#include "plugins/papermario/files/contents.h"

namespace diorama::papermario {

struct TypeMember {
    std::shared_ptr<const FieldSchema> schema;
    Part record;
    /// In `record`.
    std::string path;
    std::string group;
};

/// `type` is an `NpcSettings` or an `EntityBlueprint`.
std::vector<TypeMember> membersOfType(const Sources& sources, const Part& type);

} // namespace diorama::papermario
