#include "app/engines.h"

namespace diorama {

Engines builtInEngines() {
    static const std::vector<const Engine*> engines = {};
    return engines;
}

} // namespace diorama
