#include "editor/model/drafter.h"

#include "core/level/validate.h"
#include "core/level/values.h"

namespace diorama::editor {
namespace {

Field* fieldIn(Placement& placement, std::string_view name) {
    const auto field = std::ranges::find(placement.fields, name, &Field::name);
    return field == placement.fields.end() ? nullptr : &*field;
}

/// Each number of its pose and of its points, with the field that holds it.
void forPoseOf(Placement& placement, const Description& description, auto visit) {
    for (int axis = 0; axis < 3; ++axis) {
        visit(axisFields[axis], placement.position[axis]);
        visit(description.rotationFields[axis], placement.rotation[axis]);
        for (auto& grip : placement.grips)
            visit(grip.fields[axis], grip.position[axis]);
    }
}

Placement withPoseInFields(Placement placement, const Description& description) {
    forPoseOf(placement, description, [&](std::string_view name, double number) {
        if (auto* field = fieldIn(placement, name))
            field->value = number;
    });
    return placement;
}

/// False for a field that it lacks, or that is locked: only the engine knows what comes of setting those.
bool setField(Placement& placement, std::string_view name, const Value& value) {
    auto* field = fieldIn(placement, name);
    if (!field || field->isLocked)
        return false;
    const auto* real = std::holds_alternative<float>(field->value) ? std::get_if<double>(&value) : nullptr;
    // With no span: what the file spells there, such as a constant, is no longer this value.
    *field = {field->name, real ? Value(static_cast<float>(*real)) : value};
    return true;
}

/// While the field that is set still has its former value.
void setPose(Placement& placement, const Edit::Set& set, const Description& description) {
    const auto number = numberOf(set.value);
    if (!number)
        return;
    forPoseOf(placement, description,
              [&](std::string_view name, double& own) { own = name == set.field ? *number : own; });
    for (int axis = 0; axis < 3; ++axis)
        if (description.scaleFields[axis] == set.field)
            if (const double former = numberOf(fieldValue(placement, set.field)).value_or(0); former != 0)
                placement.scale[axis] *= *number / former;
}

/// How far `other` moves for each unit of `dragged`, as the far side of a radius does.
double shareOf(const Handle& other, const Handle& dragged) {
    if (other.changes.empty() || other.changes.size() != dragged.changes.size())
        return 0;
    const double share = dragged.changes.front().perUnit / other.changes.front().perUnit;
    const auto agree = [&](const Handle::Change& own, const Handle::Change& theirs) {
        return own.dimension == theirs.dimension && own.perUnit * share == theirs.perUnit;
    };
    return std::ranges::equal(other.changes, dragged.changes, agree) ? share : 0;
}

Shape resized(Shape shape, const Handle& dragged, double distance) {
    for (const auto& handle : shape.handles)
        (handle.high ? shape.bounds.high : shape.bounds.low)[handle.axis] +=
            distance * shareOf(handle, dragged);
    for (const auto& [dimension, perUnit] : dragged.changes)
        shape.dimensions[dimension].value += distance * perUnit;
    return shape;
}

bool replaceNamesake(std::vector<Shape>& shapes, const Shape& shape) {
    const auto old = std::ranges::find(shapes, shape.name, &Shape::name);
    if (old != shapes.end())
        *old = shape;
    return old != shapes.end();
}

} // namespace

Drafter::Drafter(OpenLevel& open, const QString& name)
    : open_(open), drafts_(open.level().placements.size() > mostFollowedAtOnce) {
    open.beginGesture(name);
    if (!drafts_)
        return;
    stored_.schema = posed_.schema = open.level().schema;
    stored_.storedPose = open.level().storedPose;
    for (const auto* placement : open.selected()) {
        stored_.placements.push_back(*placement);
        posed_.placements.push_back(withPoseInFields(*placement, open.description()));
    }
}

Draft Drafter::unchanged() const {
    Draft draft;
    for (const auto& placement : stored_.placements)
        draft.placements.emplace(placement.id, placement);
    return draft;
}

bool Drafter::update(const std::function<Edit(const Level&)>& editOf) {
    if (!drafts_ || open_.workspace().isStale())
        return open_.updateGesture(editOf(open_.gestureLevel()));
    const auto edit = editOf(stored_);
    auto draft = unchanged();
    for (const auto& set : editOf(posed_).sets)
        setPose(draft.placements.at(set.placement), set, open_.description());
    const auto takes = [&](const Edit::Set& set) {
        return setField(draft.placements.at(set.placement), set.field, set.value);
    };
    // A refusal has to come at once, and with the level's own numbers for its objects.
    if (Diagnostics ignored; !validate(stored_, edit, ignored) || !std::ranges::all_of(edit.sets, takes))
        return open_.updateGesture(edit);
    open_.deferUpdate(std::move(draft), [&open = open_, edit] { return open.updateGesture(edit); });
    return true;
}

bool Drafter::resize(const ShapeOwner& owner, const Shape& shape, const Handle& handle, double distance) {
    const auto dimensions = movedDimensions(shape, handle, distance);
    const auto write = [&open = open_, owner, dimensions] { return open.updateGesture(owner, dimensions); };
    if (!drafts_)
        return write();
    auto draft = unchanged();
    if (const auto own = draft.placements.find(owner.placement.value_or(0));
        owner.placement && own != draft.placements.end()) {
        auto& placement = own->second;
        for (const auto& dimension : dimensions)
            if (const auto* schema = stored_.findSchema(dimension.name);
                schema && dimension.origin.kind == Origin::Kind::Field)
                setField(placement, schema->name, roundedFor(dimension.value, *schema));
        if (const auto changed = resized(shape, handle, distance);
            !replaceNamesake(placement.shapes, changed))
            replaceNamesake((draft.looks[placement.id] = open_.lookOf(placement)).shapes, changed);
    }
    open_.deferUpdate(std::move(draft), write);
    return true;
}

} // namespace diorama::editor
