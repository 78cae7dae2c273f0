// Lets the manifest's blocks be edited as placements, so that every tool for objects works on them too.
#pragma once

#include "core/engine.h"

namespace diorama {

/// The same engines. Those that take meshes list a level's blocks after its own placements, and never see
/// them as placements themselves.
class BlockingEngines {
public:
    explicit BlockingEngines(Engines engines);
    Engines all() const { return all_; }

private:
    std::vector<std::unique_ptr<Engine>> owned_;
    std::vector<const Engine*> all_;
};

bool isBlockType(std::string_view type);
/// None for an engine that takes no meshes.
std::vector<ObjectType> blockTypes(const Description& description);
/// How many placements are the engine's own.
std::size_t objectCount(const Level& level);

} // namespace diorama
