#include "core/document/resize.h"

#include "core/level/number_text.h"
#include "core/level/validate.h"
#include "core/level/values.h"

#include <algorithm>
#include <cmath>

namespace diorama {

bool isEditable(const Dimension& dimension) {
    const auto& origin = dimension.origin;
    return origin.kind == Origin::Kind::Field ||
           (origin.kind != Origin::Kind::Computed && origin.span.file && !origin.span.file.isBuiltIn());
}

const Dimension* lockedDimension(const Shape& shape, const Handle& handle) {
    const Dimension* former = nullptr;
    for (const auto& change : handle.changes) {
        const auto& dimension = shape.dimensions[change.dimension];
        // One number cannot take two values.
        const bool sharesNumber = former && dimension.origin.kind == Origin::Kind::Literal &&
                                  former->origin.span == dimension.origin.span;
        if (!isEditable(dimension) || sharesNumber)
            return &dimension;
        former = &dimension;
    }
    return nullptr;
}

double allowedDistance(const Shape& shape, const Handle& handle, double distance) {
    for (const auto& change : handle.changes) {
        const auto& dimension = shape.dimensions[change.dimension];
        auto value = dimension.value + distance * change.perUnit;
        if (dimension.step != 0)
            value = std::round(value / dimension.step) * dimension.step;
        // A value that is out of range already may stay where it is.
        value = std::clamp(value, std::min(dimension.minimum, dimension.value),
                           std::max(dimension.maximum, dimension.value));
        distance = (value - dimension.value) / change.perUnit;
    }
    return distance;
}

std::vector<Dimension> movedDimensions(const Shape& shape, const Handle& handle, double distance) {
    std::vector<Dimension> moved;
    if (distance != 0)
        for (const auto& change : handle.changes)
            moved.emplace_back(shape.dimensions[change.dimension]).value += distance * change.perUnit;
    return moved;
}

std::optional<Patches> dimensionPatches(const Engine& engine, const Level& level, const FileReader& files,
                                        const ShapeOwner& owner, std::span<const Dimension> dimensions,
                                        Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    Patches patches;
    Edit edit;
    for (const auto& dimension : dimensions) {
        const auto& origin = dimension.origin;
        const auto* schema = level.findSchema(dimension.name);
        const auto text = origin.kind == Origin::Kind::Literal ? files.read(origin.span.file) : nullptr;
        if (origin.kind == Origin::Kind::Field && owner.placement && schema)
            edit.sets.push_back({*owner.placement, dimension.name, roundedFor(dimension.value, *schema)});
        else if (origin.kind == Origin::Kind::Unset && isEditable(dimension))
            edit.overrides.push_back({owner.type, dimension});
        else if (text && origin.span.end() <= text->size())
            patches.push_back(
                {origin.span, rewriteNumberText(text->substr(origin.span.offset, origin.span.length),
                                                dimension.value / origin.factor)});
        else
            diagnostics.error(origin.span, "'{}' is not a number that can be changed from here",
                              dimension.name);
    }
    if ((!edit.sets.empty() || !edit.overrides.empty()) && validate(level, edit, diagnostics))
        std::ranges::move(engine.patch(level, edit, files, diagnostics), std::back_inserter(patches));
    return diagnostics.errorCount() == errorsBefore ? std::optional(patches) : std::nullopt;
}

} // namespace diorama
