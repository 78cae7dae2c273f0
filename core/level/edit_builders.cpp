#include "core/level/edit_builders.h"

#include "core/level/values.h"

#include <cmath>
#include <unordered_set>

namespace diorama {
namespace {

/// Going into a turned space and back leaves crumbs on the axes that did not move.
Vec3 withoutNoise(Vec3 offset) {
    constexpr double noise = 1e-6;
    for (int axis = 0; axis < 3; ++axis)
        offset[axis] = std::abs(offset[axis]) < noise ? 0 : offset[axis];
    return offset;
}

void carryAlong(const Level& level, const Placement& placement, int axis, double distance,
                std::vector<Field>& fields) {
    for (const auto& schema : level.schema) {
        const auto* field = schema.travelsAlong == axis ? placement.find(schema.name) : nullptr;
        const auto old = field && field->span.file ? numberOf(field->value) : std::nullopt;
        if (!old || schema.name == axisFields[axis])
            continue;
        auto value = roundedFor(clampedFor(*old + distance, schema), schema);
        if (numberOf(value) != old)
            fields.push_back({schema.name, std::move(value)});
    }
}

/// `stored` is the placement's position as its fields hold it.
void shift(const Level& level, const Placement& placement, const Vec3& stored, const Vec3& offset,
           std::vector<Field>& fields) {
    for (int axis = 0; axis < 3; ++axis) {
        const auto* schema = offset[axis] == 0 ? nullptr : level.findSchema(axisFields[axis]);
        if (!schema)
            continue;
        auto value = roundedFor(stored[axis] + offset[axis], *schema);
        const double distance = *numberOf(value) - stored[axis];
        if (distance == 0)
            continue;
        fields.push_back({schema->name, std::move(value)});
        carryAlong(level, placement, axis, distance, fields);
    }
}

void appendMoved(const Level& level, const Placement& placement, const Vec3& offset,
                 std::vector<Field>& fields) {
    if (!level.storedPose || offset == Vec3())
        return shift(level, placement, placement.position, offset, fields);
    Vec3 stored{};
    for (int axis = 0; axis < 3; ++axis)
        stored[axis] = numberOf(fieldValue(placement, axisFields[axis])).value_or(0);
    const auto goal = level.storedPose(placement, {placement.position + offset, placement.rotation});
    shift(level, placement, stored, withoutNoise(goal.position - stored), fields);
}

} // namespace

Pose storedPose(const Level& level, const Placement& placement, const Pose& pose) {
    return level.storedPose ? level.storedPose(placement, pose) : pose;
}

std::vector<Field> movedFields(const Level& level, const Placement& placement, const Vec3& offset) {
    std::vector<Field> fields;
    appendMoved(level, placement, offset, fields);
    return fields;
}

Edit gripEdit(const Level& level, const Placement& owner, const Grip& grip, const Vec3& position) {
    Edit edit;
    const auto from = storedPose(level, owner, {grip.position, owner.rotation}).position;
    const auto to = storedPose(level, owner, {position, owner.rotation}).position;
    const auto offset = withoutNoise(to - from);
    for (int axis = 0; axis < 3; ++axis)
        if (const auto* schema = level.findSchema(grip.fields[axis]); schema && offset[axis] != 0)
            edit.sets.push_back({owner.id, schema->name, roundedFor(to[axis], *schema)});
    return edit;
}

std::vector<Field> shiftedFields(const Level& level, const Placement& placement, const Vec3& offset) {
    std::vector<Field> fields;
    shift(level, placement, placement.position, offset, fields);
    return fields;
}

std::vector<const Placement*> selectedPlacements(const Level& level, const Selection& selection) {
    const std::unordered_set<PlacementId> ids(selection.begin(), selection.end());
    std::vector<const Placement*> placements;
    for (const auto& placement : level.placements)
        if (ids.contains(placement.id))
            placements.push_back(&placement);
    return placements;
}

Edit moveEdit(const Level& level, const Selection& selection, const Vec3& offset) {
    Edit edit;
    std::vector<Field> fields;
    for (const auto* placement : selectedPlacements(level, selection)) {
        fields.clear();
        appendMoved(level, *placement, offset, fields);
        if (edit.sets.empty())
            edit.sets.reserve(std::min(fields.size(), axisFields.size()) * selection.size());
        for (auto& field : fields)
            edit.sets.push_back({placement->id, std::move(field.name), std::move(field.value)});
    }
    return edit;
}

Edit addEdit(const Level& level, std::string type, const Vec3& position) {
    const auto stored = storedPose(level, {.type = type}, {position}).position;
    return storedAddEdit(level, std::move(type), stored);
}

Edit storedAddEdit(const Level& level, std::string type, const Vec3& position) {
    Edit edit;
    auto& fields = edit.adds.emplace_back().fields;
    fields.push_back({std::string(typeField), std::move(type)});
    for (int axis = 0; axis < 3; ++axis)
        if (const auto* schema = level.findSchema(axisFields[axis]))
            fields.push_back({schema->name, roundedFor(position[axis], *schema)});
    for (const auto& schema : level.schema) {
        if (!schema.travelsAlong || schema.name == axisFields[*schema.travelsAlong])
            continue;
        const double start = position[*schema.travelsAlong] + schema.initialOffset;
        fields.push_back({schema.name, roundedFor(clampedFor(start, schema), schema)});
    }
    return edit;
}

Edit duplicateEdit(const Level& level, const Selection& selection, const Vec3& offset) {
    Edit edit;
    for (const auto* placement : selectedPlacements(level, selection))
        edit.adds.push_back({placement->id, movedFields(level, *placement, offset)});
    return edit;
}

} // namespace diorama
