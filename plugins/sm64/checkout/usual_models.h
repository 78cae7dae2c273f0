#pragma once

#include "plugins/sm64/source/facts.h"

namespace diorama::sm64 {

/// What a checkout's sources most often write together, found in their text.
struct UsualModels {
    /// By behaviour: the constant of the model that it is placed with, or else spawned with.
    std::map<std::string, std::string, std::less<>> ofBehavior;
    /// By a model's constant, whichever level loads it.
    std::map<std::string, ModelLoad, std::less<>> loads;
};

/// Read from the disk, once for each set of facts. Empty outside a checkout.
std::shared_ptr<const UsualModels> usualModelsOf(const std::shared_ptr<const Facts>& facts);

} // namespace diorama::sm64
