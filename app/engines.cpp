#include "app/engines.h"

#include "plugins/opensnes/engine.h"

namespace diorama {

Engines builtInEngines() {
    static const std::vector<const Engine*> engines = {&opensnes::engine()};
    return engines;
}

} // namespace diorama
