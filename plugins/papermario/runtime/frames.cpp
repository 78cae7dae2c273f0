#include "plugins/papermario/runtime/frames.h"

#include "plugins/papermario/ai/ai.h"
#include "plugins/papermario/entities/entities.h"
#include "plugins/papermario/npc/encounters.h"
#include "plugins/papermario/player/items.h"
#include "plugins/papermario/player/state.h"
#include "plugins/papermario/runtime/fields.h"
#include "plugins/papermario/runtime/maths.h"
#include "plugins/papermario/terrain/colliders.h"
#include "plugins/papermario/terrain/scenery.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

/// Markers, items and scenery are not the game's objects, so their ids lie above all of those.
constexpr ObjectId firstMarker = 0x40000000;

/// Sizes the cylinder. A dimension that is no longer its type's has no literal to lead back to.
void fitCylinder(std::vector<Shape>& shapes, double diameter, double height) {
    auto cylinder = std::ranges::find(shapes, ShapeRole::Hitbox, &Shape::role);
    if (cylinder == shapes.end())
        cylinder = shapes.insert(shapes.begin(), {.name = "cylinder", .kind = ShapeKind::Cylinder});
    cylinder->bounds = {{-diameter / 2, 0, -diameter / 2}, {diameter / 2, height, diameter / 2}};
    for (std::size_t index = 0; index < std::min<std::size_t>(cylinder->dimensions.size(), 2); ++index)
        if (auto& dimension = cylinder->dimensions[index];
            std::exchange(dimension.value, index ? height : diameter) != (index ? height : diameter))
            dimension.origin = {};
}

void dress(LiveObject& object, const View& view, std::string_view type, double height, Vec2 scale,
           float opacity) {
    const auto& reading = *view.build.reading;
    if (const auto model = reading.models.find(type); model != reading.models.end()) {
        object.models.push_back({.mesh = model->second, .scale = {scale.x, scale.y, scale.x}});
    } else if (auto billboard = billboardFor(reading, type == "npc" ? "" : type, height)) {
        billboard->scale *= scale;
        billboard->opacity *= opacity;
        object.billboards.push_back(std::move(*billboard));
    }
}

LiveObject describePlayer(const View& view) {
    const auto& player = view.ram.player;
    LiveObject object{.type = "player",
                      .position = widened(player.pos),
                      .rotation = {0, player.spriteFacingAngle < 180 ? 90 : -90, 0}};
    fitCylinder(object.shapes, player.colliderDiameter, player.colliderHeight);
    dress(object, view, "player", player.colliderHeight, Vec2(1), 1);
    object.list = "player";
    object.state = player.actionState == action::hammer ? "hammer" : "";
    return object;
}

LiveObject describeNpc(const View& view, const ObjectSlot& live) {
    const auto& npc = view.ram.npcs[live.slot];
    LiveObject object{.id = live.id,
                      .placement = view.build.placementAt(
                          view.arena.at<NpcState>(view.world.npcs).slots[live.slot].record.address),
                      .type = npcType(view, live.slot),
                      .position = widened(npc.pos),
                      .active = !(npc.flags & (npc_flag::suspended | npc_flag::inactive)),
                      .rotation = {0, -npc.yaw, 0}};
    object.visible = object.active && !(npc.flags & (npc_flag::invisible | npc_flag::hasNoSprite));
    if (const auto* type = view.build.findType(object.type))
        object.shapes = type->look.shapes;
    fitCylinder(object.shapes, npc.collisionDiameter, npc.collisionHeight);
    dress(object, view, object.type, npc.collisionHeight, {npc.scale.x, npc.scale.y},
          npc.alpha * npc.hideAlpha / 65025.0f);
    object.list = "NPCs";
    if (const auto spawner = view.arena.at<NpcState>(view.world.npcs).slots[live.slot].spawner)
        object.spawner = spawner;
    if (const auto* script = aiScriptOf(view, live.slot))
        object.state = aiStateName(view, *script);
    constexpr std::array decorations{"decoration", "aura", "sweat", "stars", "glow", "glow behind", "charge"};
    double height = npc.collisionHeight;
    for (const std::uint8_t decoration : npc.decorationType)
        if (decoration)
            object.shapes.push_back({decorations[decoration < decorations.size() ? decoration : 0],
                                     ShapeKind::Sphere, ShapeRole::Hurtbox,
                                     Bounds{Vec3(-4), Vec3(4)}.movedBy({0, height += 9, 0})});
    return object;
}

} // namespace

Frame describeFrame(const View& view) {
    Frame frame{.poolSize = 1 + maxNpcs + maxEntities, .movingCollision = movedColliders(view)};
    const auto& stage = view.arena.at<StageState>(view.world.stage);
    for (const auto& live : liveObjects(view)) {
        frame.objects.push_back(live.kind == ObjectSlot::Kind::Player ? describePlayer(view)
                                : live.kind == ObjectSlot::Kind::Npc
                                    ? describeNpc(view, live)
                                    : describeEntity(view, {live.id, live.slot}));
        if (stage.speech.framesLeft > 0 && stage.speech.speaker == live.id)
            frame.objects.back().speech = stage.speech.text.data();
    }
    const auto countIn = [&](std::string_view list) {
        return std::ranges::count(frame.objects, list, &LiveObject::list);
    };
    frame.budgets = {{"NPCs", countIn("NPCs"), maxNpcs, "NPCs"},
                     {"entities", countIn("entities"), maxEntities, "entities"},
                     {"scripts", maxScripts - std::ranges::count(view.ram.scripts, 0, &Evt::stateFlags),
                      maxScripts, "scripts"},
                     {"triggers", maxTriggers - std::ranges::count(view.ram.triggers, 0, &Trigger::flags),
                      maxTriggers, "triggers"},
                     {"shadows", view.world.shadowCount, maxShadows, "shadows"}};
    auto id = firstMarker;
    for (const auto& marker : stage.markers)
        if (++id; marker.framesLeft > 0)
            frame.objects.push_back({.id = id,
                                     .type = "marker",
                                     .position = widened(marker.position),
                                     .speech = marker.text.data()});
    for (const auto& others : {changedScenery(view), lyingItems(view)})
        for (const auto& object : others)
            frame.objects.emplace_back(object).id = ++id;

    if (const auto& encounter = view.arena.at<EncounterState>(view.world.encounters);
        encounter.awaitsOutcome())
        frame.prompt = {
            fmt::format("A battle with NPC {}. How did it end?", view.ram.enemies[encounter.met].npcID),
            {{"Won", static_cast<int>(Key::Won)}, {"Fled", static_cast<int>(Key::Fled)}}};
    if (view.build.hasStandIn) {
        const auto target = view.arena.at<PlayerState>(view.world.player).cameraTarget + Vec3(0, 30, 0);
        frame.viewpoint = {target + Vec3(0, 110, 330), target};
        frame.status.push_back({"player", "a stand-in, approximate"});
    }
    if (view.build.arrival && view.world.frame > 0)
        frame.status.push_back(
            {"start", fmt::format("story {}, entry {}", view.world.story, view.world.entry)});
    if (std::ranges::any_of(*view.build.reading->colliders, &Collider::isStandIn))
        frame.status.push_back({"floor", "flat, as the map's collision is absent"});
    return frame;
}

} // namespace diorama::papermario
