#include "editor/model/ground.h"

namespace diorama::editor {

std::optional<double> distanceToGround(const OpenLevel& open, const Ray& ray) {
    const auto& terrain = open.terrain();
    auto nearest = terrain && terrain->collisionMesh ? ray.toMesh(*terrain->collisionMesh) : std::nullopt;
    if (nearest || !terrain)
        return nearest;
    for (const auto& mesh : terrain->scenery)
        if (const auto hit = ray.toMesh(*mesh); hit && *hit < nearest.value_or(INFINITY))
            nearest = hit;
    return nearest;
}

std::optional<Vec3> groundBelow(const OpenLevel& open, const Vec3& point) {
    return groundUnder(open, point, Matrix3(1));
}

std::optional<Vec3> groundUnder(const OpenLevel& open, const Vec3& point, const Matrix3& turn) {
    const auto up = turn[open.description().verticalAxis];
    const Ray fall{point + up * (open.description().personHeight / 2), -up};
    const auto hit = distanceToGround(open, fall);
    return hit ? std::optional(fall.at(*hit)) : std::nullopt;
}

} // namespace diorama::editor
