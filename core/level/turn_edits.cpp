#include "core/level/turn_edits.h"

#include "core/geometry/rotation.h"
#include "core/level/edit_builders.h"
#include "core/level/values.h"

#include <cmath>

namespace diorama {
namespace {

void setIfChanged(Edit& edit, const Placement& placement, const FieldSchema* schema, double number) {
    if (!schema || !placement.find(schema->name))
        return;
    auto value = roundedFor(number, *schema);
    if (numberOf(value) != numberOf(fieldValue(placement, schema->name)))
        edit.sets.push_back({placement.id, schema->name, std::move(value)});
}

} // namespace

Vec3 centreOf(const Level& level, const Selection& selection) {
    const auto placements = selectedPlacements(level, selection);
    Vec3 centre{};
    for (const auto* placement : placements)
        centre += placement->position / static_cast<double>(placements.size());
    return centre;
}

Edit turnEdit(const Description& description, const Level& level, const Selection& selection, int axis,
              double degrees) {
    Edit edit;
    const auto centre = centreOf(level, selection);
    const auto turn = turnAbout(unitAxis(axis), degrees);
    const auto& order = description.rotationOrder;
    for (const auto* placement :
         degrees == 0 ? std::vector<const Placement*>() : selectedPlacements(level, selection)) {
        const auto& former = placement->rotation;
        auto angles = former + unitAxis(axis) * degrees;
        if (selection.size() > 1) {
            angles = anglesOf(turn * rotationOf(former, order), order, former);
            const auto arm = placement->position - centre;
            for (auto& field : movedFields(level, *placement, turn * arm - arm))
                edit.sets.push_back({placement->id, std::move(field.name), std::move(field.value)});
        }
        const auto from = storedPose(level, *placement, {placement->position, former}).rotation;
        const auto to = storedPose(level, *placement, {placement->position, angles}).rotation;
        for (int part = 0; part < 3; ++part) {
            const auto* schema = level.findSchema(description.rotationFields[part]);
            // An angle that is still the same keeps its spelling, be it 270 or -90.
            if (!schema || std::abs(std::remainder(to[part] - from[part], 360)) < 1e-6)
                continue;
            const double angle = std::remainder(to[part], 360);
            setIfChanged(edit, *placement, schema, angle < clampedFor(angle, *schema) ? angle + 360 : angle);
        }
    }
    return edit;
}

Edit scaleEdit(const Description& description, const Level& level, const Selection& selection,
               const Vec3& factors) {
    Edit edit;
    for (const auto* placement : selectedPlacements(level, selection)) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto& field = description.scaleFields[axis];
            // An engine with one scale names the same field three times.
            const bool isRepeat = !edit.sets.empty() && edit.sets.back().placement == placement->id &&
                                  edit.sets.back().field == field;
            if (const auto former = numberOf(fieldValue(*placement, field));
                former && factors[axis] != 1 && !isRepeat)
                setIfChanged(edit, *placement, level.findSchema(field), *former * factors[axis]);
        }
    }
    return edit;
}

} // namespace diorama
