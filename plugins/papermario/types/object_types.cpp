#include "plugins/papermario/types/object_types.h"

#include "core/level/number_text.h"
#include "core/level/values.h"
#include "plugins/papermario/files/placements.h"
#include "plugins/papermario/types/art.h"
#include "plugins/papermario/types/attributes.h"
#include "plugins/papermario/types/stock.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

struct MemberHelp {
    std::string_view name;
    double minimum;
    double maximum;
    std::string_view unit;
    std::string_view help;
    /// What the names of its flags start with.
    std::string_view flags = {};
};

constexpr std::array<MemberHelp, 5> settingsMembers{{
    {"radius", 0, 32767, "units", "The game takes this as the diameter of its cylinder."},
    {"height", 0, 32767, "units", ""},
    {"level", -32768, 32767, "", "For the badges that skip weak enemies."},
    {"flags", INT32_MIN, UINT32_MAX, "", "Joined with each NPC's own.", "ENEMY_FLAG_"},
    {"actionFlags", 0, 32767, "", "", "AI_ACTION_"},
}};
constexpr std::array<MemberHelp, 11> aiMembers{{
    {"moveSpeed", 0, 1000, "units a frame", ""},
    {"moveTime", 0, 32767, "frames",
     "How long it walks. On patrol, the percentage of points that it passes without a pause."},
    {"waitTime", 0, 32767, "frames", ""},
    {"alertRadius", 0, 32767, "units", "How far it sees as it walks. A guard ignores this."},
    {"alertOffsetDist", -32767, 32767, "units", "How far ahead of it the alert circle lies."},
    {"playerSearchInterval", -1, 32767, "frames",
     "Between looks for the player; it never looks if this is negative."},
    {"chaseSpeed", 0, 1000, "units a frame", ""},
    {"chaseTurnRate", 0, 360, "degrees", "The most that it turns each time it aims."},
    {"chaseUpdateInterval", 0, 32767, "frames", "Between aims."},
    {"chaseRadius", 0, 32767, "units", "How far it sees as it stands or chases."},
    {"chaseOffsetDist", -32767, 32767, "units", "How far ahead of it the chase circle lies."},
}};
constexpr std::array<MemberHelp, 4> blueprintMembers{{
    {"aabbSize[0]", 0, 255, "units", "The width of its box."},
    {"aabbSize[1]", 0, 255, "units", "The height of its box."},
    {"aabbSize[2]", 0, 255, "units", "The depth of its box."},
    {"flags", 0, 65535, "", "", "ENTITY_FLAG_"},
}};

void addMembers(std::vector<TypeMember>& members, const Part& record, std::span<const MemberHelp> known,
                std::string_view group) {
    for (const auto& entry : known) {
        const auto part = findPart({}, record, entry.name);
        if (!part)
            continue;
        FieldSchema schema{
            std::string(entry.name), part->type->isFloating() ? FieldKind::Real : FieldKind::Integer,
            entry.minimum,           entry.maximum,
            std::string(entry.unit), std::string(entry.help)};
        schema.fallback = std::int64_t{0};
        if (!entry.flags.empty()) {
            schema.kind = FieldKind::Flags;
            for (const auto& [name, value] : gameConstants(entry.flags))
                if (static_cast<std::uint32_t>(value) <= entry.maximum)
                    schema.names.push_back({name, static_cast<std::uint32_t>(value)});
        }
        members.push_back({std::make_shared<FieldSchema>(std::move(schema)), record, std::string(entry.name),
                           std::string(group)});
    }
}

/// A plain number is rewritten where it stands; anything else goes through `Edit::Override`.
Dimension dimensionOf(const std::vector<TypeMember>& members, std::string_view path) {
    const auto& member = *std::ranges::find(members, path, &TypeMember::path);
    const auto part = partAt(member.record, path);
    Dimension dimension{member.path, numberAt(part), member.schema->minimum, member.schema->maximum};
    const auto spot = part.variable->span.file.isBuiltIn() ? Spot{{}, "the game"} : spotOf(part);
    if (spot.isLocked() || !listOf(member.record))
        dimension.origin.span = spot.span;
    else if (spot.span.file && readNumberText(part.file->textOf(spot.span.file).at(spot.span)))
        dimension.origin = {Origin::Kind::Literal, spot.span};
    else
        dimension.origin = {Origin::Kind::Unset, spot.span.file ? spot.span : part.variable->span};
    return dimension;
}

Shape sightShape(const std::vector<TypeMember>& members, const Ai& ai, const std::string& word) {
    Shape shape{word + " radius", ShapeKind::Cylinder, ShapeRole::Range};
    shape.dimensions.push_back(dimensionOf(members, word + "Radius"));
    const double radius = std::abs(shape.dimensions[0].value);
    shape.bounds =
        boxOf({2 * radius, 2, 2 * radius}).movedBy({0, 0, -numberAt(ai.settings, word + "OffsetDist")});
    shape.turns = true;
    addSideHandles(shape, 0);
    return shape;
}

void describeNpc(ObjectType& type, const Reading& reading, const Part& settings,
                 const std::vector<TypeMember>& members) {
    Shape body{"cylinder", ShapeKind::Cylinder, ShapeRole::Hitbox};
    body.dimensions = {dimensionOf(members, "radius"), dimensionOf(members, "height")};
    body.bounds = boxOf({body.dimensions[0].value, body.dimensions[1].value, body.dimensions[0].value});
    addSideHandles(body, 0, 2);
    body.handles.push_back({1, true, {{1, 1}}});
    type.look.billboards.push_back(*billboardFor(reading, type.key, body.dimensions[1].value));
    type.look.shapes.push_back(std::move(body));
    const auto ai = aiOf(reading.contents->sources, settings);
    constexpr std::array help{"It does what its scripts say.", "It wanders, and chases the player on sight.",
                              "It keeps its post, and chases the player on sight.",
                              "It walks from point to point, and chases the player on sight."};
    type.help = help[static_cast<std::size_t>(ai.kind)];
    type.category = ai.kind == AiKind::None ? "NPCs" : "Enemies";
    if (ai.kind == AiKind::Wander || ai.kind == AiKind::Patrol)
        type.look.shapes.push_back(sightShape(members, ai, "alert"));
    if (ai.kind != AiKind::None)
        type.look.shapes.push_back(sightShape(members, ai, "chase"));
    if (ai.kind == AiKind::Guard)
        type.fieldMeanings.push_back({.name = "territory.wander.wanderSize.x",
                                      .maximum = 360,
                                      .unit = "degrees",
                                      .help = "The yaw that it takes back at its post.",
                                      .label = "yaw at post"});
}

void describeEntity(ObjectType& type, const Reading& reading, const std::vector<TypeMember>& members) {
    Shape box{.name = "box", .turns = true};
    Vec3 size{};
    for (int axis = 0; axis < 3; ++axis)
        size[axis] =
            box.dimensions.emplace_back(dimensionOf(members, fmt::format("aabbSize[{}]", axis))).value;
    box.bounds = boxOf(size);
    type.category = "Own entities";
    if (type.span.file.isBuiltIn()) {
        describeStockEntity(type);
    } else {
        addSideHandles(box, 2, 2);
        box.handles.push_back({1, true, {{1, 1}}});
    }
    type.look.shapes.push_back(std::move(box));
    type.look.models.push_back(entityModel(reading, type.key, size));
}

ObjectType typeOf(const Reading& reading, const Part& record) {
    const bool isNpc = record.variable->typeName == "NpcSettings";
    const std::string key(record.variable->name);
    ObjectType type{.key = key, .title = std::string(shortName(key)), .span = record.variable->span};
    type.fields = {{"name", key, type.span}, {"kind", isNpc ? "npc" : "entity"}};
    type.member = [contents = reading.contents, record](std::string_view path) {
        return memberValue(contents->sources, record, path);
    };
    const auto members = membersOfType(reading.contents->sources, record);
    for (const auto& member : type.span.file.isBuiltIn() ? std::vector<TypeMember>() : members) {
        const auto part = partAt(member.record, member.path);
        type.attributes.push_back({member.schema, valueOf(part), spotOf(part).span, member.group});
    }
    if (isNpc)
        describeNpc(type, reading, record, members);
    else
        describeEntity(type, reading, members);
    return type;
}

} // namespace

std::vector<TypeMember> membersOfType(const Sources& sources, const Part& type) {
    std::vector<TypeMember> members;
    if (type.variable->typeName == "EntityBlueprint")
        addMembers(members, type, blueprintMembers, "Blueprint");
    if (type.variable->typeName != "NpcSettings")
        return members;
    addMembers(members, type, settingsMembers, "Settings");
    if (const auto ai = aiOf(sources, type); ai.kind != AiKind::None)
        addMembers(members, ai.settings, aiMembers, "AI");
    return members;
}

std::vector<ObjectType> findObjectTypes(const Reading& reading, const Compiled&) {
    std::vector<ObjectType> types;
    for (const auto* sources : {&reading.contents->sources, &stockEntities()})
        for (const auto& file : sources->files)
            for (const auto& variable : file->written->variables)
                if ((variable.typeName == "NpcSettings" || variable.typeName == "EntityBlueprint") &&
                    variable.isWhole && variable.type->record &&
                    std::ranges::find(types, variable.name, &ObjectType::key) == types.end())
                    types.push_back(typeOf(reading, file->partOf(variable)));
    for (auto& type : types)
        if (&*std::ranges::find(types, type.title, &ObjectType::title) != &type)
            type.title = type.key;
    return types;
}

} // namespace diorama::papermario
