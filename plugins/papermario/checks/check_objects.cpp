#include "core/geometry/ray.h"
#include "core/level/blame.h"
#include "core/level/values.h"
#include "plugins/papermario/checks/checks.h"
#include "plugins/papermario/files/limits.h"
#include "plugins/papermario/files/placements.h"
#include "plugins/papermario/files/reading.h"
#include "plugins/papermario/runtime/constants.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace diorama::papermario {
namespace {

/// `NPC_DISPOSE_LOCATION`, where an NPC waits for a script to bring it in.
constexpr double offStage = -1000;

int firstFreeId(const Contents& contents) {
    std::set<double> taken;
    for (const auto& npc : contents.npcs)
        taken.insert(numberAt(npc.data, "id"));
    int id = 0;
    while (taken.contains(id))
        ++id;
    return id;
}

void checkList(const Level& level, const Part& list, int freeId, Diagnostics& diagnostics) {
    const auto& contents = contentsOf(level);
    std::map<double, const Placement*> byId;
    std::size_t groups = 0;
    std::size_t npcs = 0;
    for (const auto& group : contents.groups) {
        if (group.entry.variable != list.variable)
            continue;
        ++groups;
        npcs += group.members.size();
        if (group.members.size() > largestGroup)
            diagnostics.error(groupSpot(group).span,
                              "this group has {} NPCs, but the game has room for {}; split it",
                              group.members.size(), largestGroup);
        for (const auto index : std::span(group.members).first(std::min(group.members.size(), mostNpcs))) {
            const auto& placement = *level.find(contents.npcs[index].id);
            const auto& field = *placement.find("id");
            const auto id = numberOf(field.value);
            if (!id || byId.emplace(*id, &placement).second)
                continue;
            auto& error =
                diagnostics.error(spanOfField(placement, "id"),
                                  "two NPCs of {} have the id {}, so scripts reach only the first; give "
                                  "this one another",
                                  list.variable->name, *id);
            error.notes.push_back({byId[*id]->span, "the first is here"});
            blame(error, placement, "id");
            if (!field.isLocked)
                error.fix = Fix{"Give it a free id", {{"id", std::to_string(freeId)}}};
        }
    }
    const auto& [name, span] = std::tie(list.variable->name, list.variable->span);
    if (groups > mostGroups)
        diagnostics.error(span, "{} has {} groups, but the game has room for {}", name, groups, mostGroups);
    if (npcs > mostNpcs)
        diagnostics.error(span, "{} has {} NPCs, but the game hangs past {}", name, npcs, mostNpcs);
    else if (npcs + 2 > mostShadows)
        diagnostics.warning(
            span, "{} has {} NPCs; with the player and a partner they need more than the game's {} shadows",
            name, npcs, mostShadows);
}

bool holds(const Shape& area) {
    const auto centre = area.bounds.centre();
    const auto half = area.bounds.size() / 2.0;
    return area.kind == ShapeKind::Box ? std::abs(centre.x) <= half.x && std::abs(centre.z) <= half.z
                                       : std::hypot(centre.x, centre.z) <= half.x;
}

void checkPlace(const Level& level, const NpcRecord& npc, const Mesh& blocks, Diagnostics& diagnostics) {
    const auto& placement = *level.find(npc.id);
    const auto name = shortName(placement.type);
    if (placement.position.y <= offStage)
        return;
    // An area of no size sets no bounds.
    const auto outside = std::ranges::find_if(
        placement.shapes, [](const Shape& area) { return area.bounds.size().x != 0 && !holds(area); });
    if (outside != placement.shapes.end())
        diagnostics
            .warning(placement.span, "this {} starts outside its {}; move the one to the other", name,
                     outside->name)
            .placement = npc.id;
    const auto& floor = level.terrain->collisionMesh;
    const bool flies = npc.territory != Territory::None &&
                       numberAt(npc.data, territoryPrefix(npc.territory) + "isFlying") != 0;
    // The game looks down from 13 above the feet, at 10 to either side.
    const auto hasFloorAt = [&](double z) {
        const Ray ray{placement.position + Vec3{0, 13, z}, {0, -1, 0}};
        return ray.toMesh(*floor).has_value() || ray.toMesh(blocks).has_value();
    };
    if (floor && !flies && !hasFloorAt(-10) && !hasFloorAt(10))
        diagnostics.warning(placement.span, "this {} has no floor under it; move it over the ground", name)
            .placement = npc.id;
}

} // namespace

void checkObjects(const Level& level, Diagnostics& diagnostics) {
    const auto& contents = contentsOf(level);
    const auto freeId = firstFreeId(contents);
    for (const auto& list : contents.sources.allOf("NpcGroupList"))
        checkList(level, list, freeId, diagnostics);
    Mesh blocks;
    for (const auto& block : level.project.blocks)
        for (const auto& triangle : trianglesOf(block))
            addTriangle(blocks, triangle, {});
    for (const auto& npc : contents.npcs)
        checkPlace(level, npc, blocks, diagnostics);
    if (!contents.npcs.empty() && !level.terrain->collisionMesh && blocks.parts.empty())
        diagnostics.warning(level.find(contents.npcs.front().id)->span,
                            "the map has no collision, so {}; open it with its Star Rod map file or a mesh",
                            readingOf(level)->isInCheckout ? "it plays on a flat floor"
                                                           : "no NPC has a floor");
    for (const auto& file : contents.sources.files)
        for (const auto& script : file->scripts)
            if (const auto count = entitiesMadeBy(script); count > mostEntities)
                diagnostics.error(
                    script.whole.variable->span,
                    "{} makes {} entities, but the game has room for {} and leaves out the rest",
                    script.whole.variable->name, count, mostEntities);
}

} // namespace diorama::papermario
