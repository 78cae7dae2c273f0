#include "editor/model/ground.h"

#include "editor/model/level_index.h"

namespace diorama::editor {
namespace {

std::optional<double> distanceToTerrain(const OpenLevel& open, const Ray& ray) {
    const auto& terrain = open.terrain();
    auto nearest = terrain && terrain->collisionMesh ? ray.toMesh(*terrain->collisionMesh) : std::nullopt;
    if (nearest || !terrain)
        return nearest;
    for (const auto& mesh : terrain->scenery)
        if (const auto hit = ray.toMesh(*mesh); hit && *hit < nearest.value_or(INFINITY))
            nearest = hit;
    return nearest;
}

std::optional<double> distanceToObjects(const OpenLevel& open, const Ray& ray, Footing footing) {
    std::optional<double> nearest;
    const auto isOnRay = [&](const Bounds& box) { return ray.toBox(box).has_value(); };
    for (const auto* placement : open.index().placementsNear(isOnRay)) {
        for (const auto& model : open.lookOf(*placement).models) {
            if (!model.isGround || !open.isShown(*placement) ||
                (footing == Footing::ButSelection && open.isSelected(placement->id)))
                continue;
            const auto turn = rotationOf(placement->rotation, open.description().rotationOrder);
            const auto hit = distanceToModel(ray, model, placement->position, turn, placement->scale);
            nearest = hit && *hit < nearest.value_or(INFINITY) ? hit : nearest;
        }
    }
    return nearest;
}

} // namespace

std::optional<double> distanceToModel(const Ray& ray, const Model& model, const Vec3& position,
                                      const Matrix3& turn, const Vec3& scale) {
    const auto size = model.scale * scale;
    return Ray{((ray.origin - position) * turn - model.offset) / size, ray.direction * turn / size}.toMesh(
        *model.mesh);
}

std::optional<double> distanceToGround(const OpenLevel& open, const Ray& ray, Footing footing) {
    const auto terrain = distanceToTerrain(open, ray);
    const auto objects = distanceToObjects(open, ray, footing);
    return objects && *objects < terrain.value_or(INFINITY) ? objects : terrain;
}

bool isOnGroundObject(const OpenLevel& open, const Vec3& point) {
    // Any surface faces one of the six ways.
    for (int way = 0; way < 6; ++way) {
        const auto out = unitAxis(way / 2) * (way % 2 == 0 ? 1.0 : -1.0);
        if (distanceToObjects(open, {point + out, -out}, Footing::All).value_or(INFINITY) < 2)
            return true;
    }
    return false;
}

std::optional<Vec3> groundBelow(const OpenLevel& open, const Vec3& point, Footing footing) {
    return groundUnder(open, point, Matrix3(1), footing);
}

std::optional<Vec3> groundUnder(const OpenLevel& open, const Vec3& point, const Matrix3& turn,
                                Footing footing) {
    const auto up = turn[open.description().verticalAxis];
    const Ray fall{point + up * (open.description().personHeight / 2), -up};
    const auto hit = distanceToGround(open, fall, footing);
    return hit ? std::optional(fall.at(*hit)) : std::nullopt;
}

} // namespace diorama::editor
