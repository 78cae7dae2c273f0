#include "plugins/papermario/files/placements.h"

#include "core/level/values.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::papermario {
namespace {

constexpr double reach = 32767;
constexpr std::int64_t rectangle = 1;

FieldSchema whole(std::string name, std::string label, double minimum, double maximum,
                  std::string help = {}) {
    return {.name = std::move(name),
            .minimum = minimum,
            .maximum = maximum,
            .help = std::move(help),
            .fallback = std::int64_t{0},
            .label = std::move(label)};
}

FieldSchema named(FieldKind kind, std::string name, std::string label, std::vector<NamedValue> names,
                  std::string help) {
    auto schema = whole(std::move(name), std::move(label), 0, 0xFFFFFFFF, std::move(help));
    schema.kind = kind;
    for (auto& entry : names)
        entry.value = static_cast<std::uint32_t>(entry.value);
    if (kind == FieldKind::Choice)
        schema.maximum = static_cast<double>(names.back().value);
    else
        schema.minimum = INT32_MIN;
    schema.names = std::move(names);
    return schema;
}

void addPoint(std::vector<FieldSchema>& schema, const std::string& path, const std::string& label) {
    for (int axis = 0; axis < 3; ++axis) {
        auto& field = schema.emplace_back(whole(fmt::format("{}.{}", path, axisFields[axis]),
                                                fmt::format("{} {}", label, axisFields[axis]), -reach, reach,
                                                "In the map; it moves with the NPC."));
        field.travelsAlong = axis;
        field.unit = "units";
    }
}

void addArea(std::vector<FieldSchema>& schema, const std::string& path, const std::string& label) {
    schema.push_back(named(FieldKind::Choice, path + "Shape", label + " shape", gameConstants("SHAPE_"),
                           "As seen from above; the game ignores height."));
    schema.push_back(whole(path + "Size.x", label + " size x", 0, reach,
                           "A cylinder's radius, or half a rectangle's width."));
    schema.push_back(whole(path + "Size.z", label + " size z", 0, reach, "Half a rectangle's depth."));
    schema.back().unit = schema[schema.size() - 2].unit = "units";
}

std::vector<FieldSchema> makeSchema() {
    std::vector<FieldSchema> schema{
        {.name = "type", .kind = FieldKind::Type, .help = "Its NpcSettings or its blueprint."},
        {.name = "kind", .kind = FieldKind::Text, .help = "An NPC or an entity; its type decides."}};
    for (const auto axis : axisFields)
        schema.push_back({std::string(axis), FieldKind::Real, -reach, reach, "units",
                          axis == "y"   ? "Up, to its feet; the player is 37 tall."
                          : axis == "x" ? "To the right."
                                        : "Toward the camera."});
    schema.push_back(whole("yaw", {}, -reach, reach,
                           "An NPC faces -z at 0 and +x at 90. An entity faces +z at 0 and +x at 90."));
    schema.back().unit = "degrees";
    for (const auto name : extraFields)
        schema.push_back(
            whole(std::string(name), {}, INT32_MIN, INT32_MAX, "Its blueprint gives it a meaning."));
    schema.push_back(whole("id", {}, 0, 127, "What scripts call it; unique in its list."));
    schema.push_back(named(FieldKind::Flags, "flags", {}, gameConstants("ENEMY_FLAG_"),
                           "Joined with those of its settings."));
    schema.push_back(
        {.name = "init", .kind = FieldKind::Text, .help = "The script that runs as it is made."});
    schema.push_back(whole("battle", {}, 0, reach, "Its group's formation."));
    schema.push_back(
        whole("stage", {}, 0, reach, "Its group's battle stage plus 1; 0 is the formation's own."));
    schema.push_back(named(FieldKind::Flags, "aiDetectFlags", "detection", gameConstants("AI_DETECT_"),
                           "Whether walls hide the player, and whether motion gives him away."));
    schema.back().minimum = 0;
    schema.back().maximum = 255;
    schema.push_back(whole("tattle", {}, 0, INT32_MAX, "The message that describes it."));
    schema.back().showsHex = true;
    schema.push_back(named(FieldKind::Choice, "territory", {}, {{"none", 0}, {"wander", 1}, {"patrol", 2}},
                           "A guard's post is a wander territory."));
    for (const auto territory : {Territory::Wander, Territory::Patrol}) {
        const auto arm = territoryPrefix(territory);
        schema.push_back(named(FieldKind::Choice, arm + "isFlying", "flies", {{"false", 0}, {"true", 1}},
                               "Gravity leaves it alone."));
        if (territory == Territory::Wander) {
            addArea(schema, arm + "wander", "wander");
            addPoint(schema, arm + "centerPos", "centre");
        } else {
            schema.push_back(
                whole(arm + "numPoints", "points", 1, maxPatrolPoints, "How many points its route has."));
            for (std::size_t point = 0; point < maxPatrolPoints; ++point)
                addPoint(schema, fmt::format("{}points[{}]", arm, point), fmt::format("point {}", point + 1));
        }
        addArea(schema, arm + "detect", "detection");
        addPoint(schema, arm + "detectPos", "detection");
    }
    return schema;
}

Field fieldOf(std::string name, const Part& part) {
    const auto spot = spotOf(part);
    return {std::move(name), valueOf(part), spot.span, spot.isLocked()};
}

double numberIn(const Placement& placement, const std::string& field) {
    return numberOf(fieldValue(placement, field)).value_or(0);
}

Grip gripAt(const Placement& placement, const std::string& path, std::string name, bool tethered) {
    Grip grip{.name = std::move(name), .tethered = tethered};
    for (int axis = 0; axis < 3; ++axis) {
        const auto& field = *placement.find(fmt::format("{}.{}", path, axisFields[axis]));
        grip.position[axis] = numberOf(field.value).value_or(0);
        grip.fields[axis] = field.isLocked ? "" : field.name;
    }
    return grip;
}

void addAreaShape(Placement& placement, const std::string& path, const Vec3& centre, std::string name,
                  ShapeRole role) {
    const bool isBox = fieldValue(placement, path + "Shape") == Value(rectangle);
    Shape shape{std::move(name), isBox ? ShapeKind::Box : ShapeKind::Cylinder, role};
    for (const auto* size : {"Size.x", "Size.z"}) {
        const auto& field = *placement.find(path + size);
        if (isBox || shape.dimensions.empty())
            shape.dimensions.push_back(
                {field.name,
                 numberIn(placement, field.name),
                 0,
                 reach,
                 1,
                 {field.isLocked ? Origin::Kind::Computed : Origin::Kind::Field, field.span}});
    }
    const Vec3 half{std::abs(shape.dimensions.front().value), 0, std::abs(shape.dimensions.back().value)};
    // The game ignores the height; a little makes it visible on the floor.
    shape.bounds = Bounds{-half, half + Vec3{0, 4, 0}}.movedBy(centre - placement.position);
    addSideHandles(shape, shape.dimensions.size() - 1);
    placement.shapes.push_back(std::move(shape));
}

void addTerritoryLook(Placement& placement, const NpcRecord& npc) {
    const auto arm = territoryPrefix(npc.territory);
    auto& grips = placement.grips;
    if (npc.territory == Territory::Patrol) {
        for (std::size_t point = 0; placement.find(fmt::format("{}points[{}].x", arm, point)); ++point)
            grips.push_back(gripAt(placement, fmt::format("{}points[{}]", arm, point),
                                   fmt::format("patrol point {}", point + 1), false));
    } else {
        const bool isGuard = npc.ai == AiKind::Guard;
        grips.push_back(gripAt(placement, arm + "centerPos", isGuard ? "post" : "wander centre", true));
        if (!isGuard)
            addAreaShape(placement, arm + "wander", grips.back().position, "wander area", ShapeRole::Area);
    }
    grips.push_back(gripAt(placement, arm + "detectPos", "detection centre", true));
    addAreaShape(placement, arm + "detect", grips.back().position, "detection area", ShapeRole::Activation);
}

/// Whether the record has a field that stands for a member.
bool hasMember(const NpcRecord& npc, std::string_view path, double pointCount) {
    if (!path.starts_with("territory."))
        return true;
    const auto index = path.find('[');
    return npc.territory != Territory::None && path.starts_with(territoryPrefix(npc.territory)) &&
           (index == std::string::npos || path[index + 1] - '0' < pointCount);
}

void settle(Placement& placement) {
    placement.type = formatValue(placement.find("type")->value);
    for (int axis = 0; axis < 3; ++axis)
        placement.position[axis] = numberOf(placement.find(axisFields[axis])->value).value_or(0);
}

/// For the three values from `first` on. Star Rod's macros are its own to change.
Span macroGivingPoint(const ScannedFile& file, std::span<const c::WrittenValue> values, std::size_t first) {
    const auto numberIn = [&](const c::WrittenValue& value) {
        for (auto index = value.first; index < value.end; ++index)
            if (file.token(index).kind == c::Tok::Number)
                return file.token(index).site;
        return Span();
    };
    const auto site = values.size() < first + 3 ? Span() : numberIn(values[first]);
    for (std::size_t index = 0; index < values.size(); ++index)
        if ((numberIn(values[index]) == site) != (index >= first && index < first + 3))
            return {};
    const auto text = file.textOf(site.file);
    return file.texts.contains(site.file) && text.withArguments(site) == site &&
                   !text.at(site).starts_with("GEN_")
               ? site
               : Span();
}

void unlockPosition(Placement& placement, Span macro) {
    for (auto& field : placement.fields)
        if (macro.file && std::ranges::count(axisFields, field.name) != 0) {
            field.span = macro;
            field.isLocked = false;
        }
}

bool namesVariable(const Value& word) {
    const auto number = numberOf(word).value_or(0);
    return number <= -20'000'000 && number > -250'000'000;
}

} // namespace

const std::vector<FieldSchema>& placementSchema() {
    static const auto schema = makeSchema();
    return schema;
}

std::string_view memberFor(std::string_view field) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> renamed{
        {{"type", "settings"}, {"x", "pos.x"}, {"y", "pos.y"}, {"z", "pos.z"}}};
    for (const auto& [name, member] : renamed)
        if (field == name)
            return member;
    const bool isOther = field == "kind" || field == "battle" || field == "stage" || field == "territory";
    return isOther || field.starts_with("arg") ? "" : field;
}

std::string territoryPrefix(Territory territory) {
    return territory == Territory::Patrol ? "territory.patrol." : "territory.wander.";
}

Span positionMacroOf(const NpcRecord& npc) {
    const auto* list = listOf(partAt(npc.data, "pos"));
    return list && isInPlace(npc.data.file->token(list->first))
               ? macroGivingPoint(*npc.data.file, list->items, 0)
               : Span();
}

Span positionMacroOf(const EntityCall& entity) {
    return macroGivingPoint(*entity.script->whole.file, entity.call->arguments, EntityCall::X);
}

Spot groupSpot(const Group& group) {
    const auto& file = *group.entry.file;
    const auto* list = listOf(group.entry);
    const auto span = list ? extentOf(file, list->first, list->end) : Span();
    if (!span.file)
        return {{}, std::string(group.entry.variable->name)};
    const auto name = file.textOf(span.file).at(file.token(list->first).site);
    return {span, name == "NPC_GROUP" ? ""
                  : name == "{"       ? "braces in place of NPC_GROUP"
                                      : std::string(name)};
}

Placement placementOf(const Contents& contents, const NpcRecord& npc) {
    const auto& file = *npc.data.file;
    const auto& list = *listOf(npc.data);
    Placement placement{.id = npc.id, .span = extentOf(file, list.first, list.first + 1)};
    if (const auto close = file.token(list.end - 1).site; close.file == placement.span.file)
        placement.span.length = std::max(close.end(), placement.span.end()) - placement.span.offset;
    const auto* group = npc.groups.empty() ? nullptr : &contents.groups[npc.groups.front()];
    const auto pointCount = numberAt(npc.data, "territory.patrol.numPoints");
    for (const auto& schema : placementSchema()) {
        const auto member = memberFor(schema.name);
        if (!member.empty() && hasMember(npc, member, pointCount)) {
            placement.fields.push_back(fieldOf(schema.name, partAt(npc.data, member)));
        } else if (schema.name == "kind") {
            placement.fields.push_back({schema.name, "npc", {}, true});
        } else if (schema.name == "territory") {
            const auto spot = spotOf(partAt(npc.data, "territory"));
            placement.fields.push_back(
                {schema.name, static_cast<std::int64_t>(npc.territory), spot.span, spot.isLocked()});
        } else if (group && (schema.name == "battle" || schema.name == "stage")) {
            const auto spot = groupSpot(*group);
            placement.fields.push_back(
                {schema.name, valueOf(partAt(group->entry, schema.name)), spot.span, spot.isLocked()});
        }
    }
    unlockPosition(placement, positionMacroOf(npc));
    settle(placement);
    placement.rotation.y = -numberIn(placement, "yaw");
    placement.group = npc.data.variable->span.file.name();
    if (npc.territory != Territory::None)
        addTerritoryLook(placement, npc);
    return placement;
}

Spot spotOf(const EntityCall& entity, std::size_t argument) {
    const auto word = entity.script->partOf(entity.call->arguments[argument]);
    auto spot = spotOf(word, entity.call);
    if (!spot.isLocked() && argument <= EntityCall::Yaw && namesVariable(valueOf(word))) {
        spot.lockedBy = word.file->textOf(spot.span.file).at(spot.span);
        spot.isVariable = true;
    }
    return spot;
}

Placement placementOf(const EntityCall& entity) {
    const auto& file = *entity.script->whole.file;
    const auto site = entity.call->site;
    Placement placement{.id = entity.id, .span = file.textOf(site.file).withArguments(site)};
    const auto add = [&](std::string_view name, std::size_t argument) {
        const auto spot = spotOf(entity, argument);
        auto value = valueOf(entity.script->partOf(entity.call->arguments[argument]));
        if (argument <= EntityCall::Yaw && namesVariable(value))
            value = spot.lockedBy;
        placement.fields.push_back({std::string(name), std::move(value), spot.span, spot.isLocked()});
    };
    add("type", EntityCall::Blueprint);
    placement.fields.push_back({"kind", "entity", {}, true});
    for (std::size_t axis = 0; axis < 3; ++axis)
        add(axisFields[axis], EntityCall::X + axis);
    add("yaw", EntityCall::Yaw);
    for (std::size_t extra = 0; extra < extraFields.size(); ++extra)
        if (extra < entity.extraCount())
            add(extraFields[extra], EntityCall::FirstExtra + extra);
        else
            placement.fields.push_back(
                {std::string(extraFields[extra]), {}, {}, placement.fields.back().isLocked});
    unlockPosition(placement, positionMacroOf(entity));
    settle(placement);
    // An entity faces +z, where an NPC faces -z.
    placement.rotation.y = numberIn(placement, "yaw") - 180;
    placement.group = site.file.name();
    return placement;
}

Pose storedPoseOf(const Contents& contents, const Placement& placement, const Pose& pose) {
    const bool isNpc =
        placement.id ? contents.findNpc(placement.id) != nullptr : contents.isNpcType(placement.type);
    if (isNpc)
        return {pose.position, {0, -pose.rotation.y, 0}};
    return {glm::round(pose.position), {0, pose.rotation.y + 180, 0}};
}

std::optional<Value> placementMember(const Contents& contents, const Placement& placement,
                                     std::string_view path) {
    const auto* npc = contents.findNpc(placement.id);
    return npc ? memberValue(contents.sources, npc->data, path) : std::nullopt;
}

void addSideHandles(Shape& shape, std::size_t alongZ, double perUnit) {
    for (const int axis : {0, 2})
        for (const bool high : {true, false})
            shape.handles.push_back({axis, high, {{axis == 0 ? 0 : alongZ, high ? perUnit : -perUnit}}});
}

} // namespace diorama::papermario
