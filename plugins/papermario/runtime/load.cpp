#include "plugins/papermario/runtime/load.h"

namespace diorama::papermario {

std::vector<std::string> buttons() {
    return {"A", "B", "Z", "START", "UP", "DOWN", "LEFT", "RIGHT", "L", "R", "WON", "FLED"};
}

} // namespace diorama::papermario
