#include "plugins/papermario/types/object_types.h"

namespace diorama::papermario {

std::vector<ObjectType> findObjectTypes(const Reading&, const Compiled&) {
    return {};
}

} // namespace diorama::papermario
