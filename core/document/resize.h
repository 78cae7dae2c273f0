// From a moved handle to the patches of the numbers behind it.
#pragma once

#include "core/engine.h"

namespace diorama {

struct ShapeOwner {
    std::string type;
    /// Needed for dimensions that are a placement's fields.
    std::optional<PlacementId> placement;
};

bool isEditable(const Dimension& dimension);
/// The dimension that keeps the handle from moving, or null.
const Dimension* lockedDimension(const Shape& shape, const Handle& handle);

/// The nearest distance that leaves every dimension a value that the engine can store.
double allowedDistance(const Shape& shape, const Handle& handle, double distance);
/// Those that change, with their new values.
std::vector<Dimension> movedDimensions(const Shape& shape, const Handle& handle, double distance);

/// `files` must be those that the dimensions' origins refer to.
std::optional<Patches> dimensionPatches(const Engine& engine, const Level& level, const FileReader& files,
                                        const ShapeOwner& owner, std::span<const Dimension> dimensions,
                                        Diagnostics& diagnostics);

} // namespace diorama
