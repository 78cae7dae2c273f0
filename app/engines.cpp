#include "app/engines.h"

#include "plugins/opensnes/engine.h"
#include "plugins/sm64/engine.h"

namespace diorama {

Engines builtInEngines() {
    static const std::vector<const Engine*> engines = {&opensnes::engine(), &sm64::engine()};
    return engines;
}

} // namespace diorama
