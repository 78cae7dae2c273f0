#include "plugins/papermario/checkout/flat_floor.h"

#include "plugins/papermario/files/ground.h"
#include "plugins/papermario/files/placements.h"

#include <glm/common.hpp>

#include <algorithm>

namespace diorama::papermario {
namespace {

/// Above the map's own ids, so that its scripts and triggers do not take the floor for one of those.
constexpr std::size_t floorId = 512;
constexpr double offStage = -1000, patchMargin = 80, floorMargin = 1000;

Bounds joined(const Bounds& box, const Vec3& point) {
    return {glm::min(box.low, point), glm::max(box.high, point)};
}

/// What each one that needs a floor may walk on, at the height of its feet.
std::vector<Bounds> standingPlaces(const Level& level, const Contents& contents) {
    std::vector<Bounds> places;
    for (const auto& list : contents.sources.allOf("EntryList"))
        for (const auto& entry : recordsOf(list)) {
            const Vec3 point{numberAt(entry, "x"), numberAt(entry, "y"), numberAt(entry, "z")};
            places.push_back({point, point});
        }
    for (const auto& npc : contents.npcs) {
        if (npc.territory != Territory::None &&
            numberAt(npc.data, territoryPrefix(npc.territory) + "isFlying") != 0)
            continue;
        const auto& placement = *level.find(npc.id);
        Bounds place{placement.position, placement.position};
        for (const auto& grip : placement.grips)
            place = grip.tethered ? place : joined(place, grip.position);
        for (const auto& shape : placement.shapes)
            if (const auto area = shape.bounds.movedBy(placement.position); shape.role == ShapeRole::Area)
                place = joined(joined(place, area.low), area.high);
        place.low.y = place.high.y = placement.position.y;
        places.push_back(place);
    }
    std::erase_if(places, [](const Bounds& place) { return !(place.low.y > offStage); });
    return places;
}

void addPatch(Collider& floor, const Bounds& place, double margin) {
    const auto corner = [&](double x, double z) {
        return glm::clamp(glm::round(Vec3{x, place.low.y, z}), -32767.0, 32767.0);
    };
    const auto low = place.low - margin, high = place.high + margin;
    floor.faces.push_back({{corner(low.x, low.z), corner(low.x, high.z), corner(high.x, high.z)}});
    floor.faces.push_back({{corner(low.x, low.z), corner(high.x, high.z), corner(high.x, low.z)}});
}

/// The floor is chequered, so that walking on it shows.
SharedMesh pictureOf(const Collider& floor) {
    constexpr double leastTile = 100, mostTiles = 60;
    const std::array<Material, 3> materials{
        {{"floor", 0xFF9CC47A}, {"floor tile", 0xFF90B870}, {"patch", 0xFFC2A67E}}};
    auto mesh = std::make_shared<Mesh>();
    const auto low = floor.faces.front().corners[0], size = floor.faces.front().corners[2] - low;
    const double tile = std::max(leastTile, std::max(size.x, size.z) / mostTiles);
    for (int column = 0; column * tile < size.x; ++column)
        for (int row = 0; row * tile < size.z; ++row) {
            const auto corner = low + Vec3(column * tile, 0, row * tile);
            Collider square;
            addPatch(square, {corner, glm::min(corner + Vec3(tile, 0, tile), low + size)}, 0);
            for (const auto& face : square.faces)
                addTriangle(*mesh, face.corners, materials[(column + row) % 2]);
        }
    for (const auto& face : std::span(floor.faces).subspan(2))
        addTriangle(*mesh, face.corners, materials[2]);
    return mesh;
}

} // namespace

std::shared_ptr<const Reading> withFlatFloor(const Level& level,
                                             const std::shared_ptr<const Reading>& reading) {
    if (!reading->ground->colliders.empty())
        return reading;
    const auto places = standingPlaces(level, *reading->contents);
    auto whole = places.empty() ? Bounds{} : places.front();
    for (const auto& place : places)
        whole = joined(joined(whole, place.low), place.high);
    Collider floor{.name = "diorama_floor", .isStandIn = true};
    addPatch(floor, whole, floorMargin);
    for (const auto& place : places)
        if (place.low.y >= whole.low.y + 1)
            addPatch(floor, place, patchMargin);

    auto scenery = std::make_shared<std::vector<MapModel>>(*reading->scenery);
    scenery->push_back({standInModel, "floor", pictureOf(floor)});
    auto colliders = std::make_shared<std::vector<Collider>>(floorId);
    colliders->push_back(std::move(floor));
    colliders->insert(colliders->end(), reading->colliders->begin(), reading->colliders->end());
    auto floored = std::make_shared<Reading>(*reading);
    floored->colliders = std::move(colliders);
    floored->scenery = std::move(scenery);
    return floored;
}

} // namespace diorama::papermario
