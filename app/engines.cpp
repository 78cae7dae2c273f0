#include "app/engines.h"

#include "plugins/galaxy/engine.h"
#include "plugins/opensnes/engine.h"
#include "plugins/papermario/engine.h"
#include "plugins/sm64/engine.h"
#include "plugins/srb2/engine.h"

namespace diorama {

Engines builtInEngines() {
    static const std::vector<const Engine*> engines = {&opensnes::engine(), &sm64::engine(), &srb2::engine(),
                                                       &galaxy::engine(), &papermario::engine()};
    return engines;
}

} // namespace diorama
