// Each shape works in the field's own axes, with its position as the origin.
#include "plugins/galaxy/geometry/gravity.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::galaxy {
namespace {

constexpr float unit = GravityField::unit;
constexpr float planeDistance = 2000;
const Vec3f down(0, -1, 0);

struct Pull {
    Vec3f direction;
    float distance;
};
using MaybePull = std::optional<Pull>;

Pull toward(const Vec3f& target, const Vec3f& point) {
    return {unitOrZero(target - point), glm::distance(target, point)};
}

Vec3f level(const Vec3f& point) {
    return {point.x, 0, point.z};
}

/// The sector starts at +X and opens toward -Z. A negative angle is the whole circle.
bool isInSector(const Vec3f& point, int degrees) {
    const float half = 0.5F * static_cast<float>(degrees);
    const float radians = half * std::numbers::pi_v<float> / 180;
    const Vec3f middle(std::cos(radians), 0, -std::sin(radians));
    return degrees < 0 || cosDegree(half) <= -1 ||
           glm::dot(unitOrZero(level(point)), middle) >= cosDegree(half);
}

/// 0 is neither, 1 the first, 2 the second, and anything else both.
bool allows(int choice, bool isFirst) {
    return choice != 0 && choice != (isFirst ? 2 : 1);
}

float baseDistance(const GravityField& field) {
    return field.arguments[0] < 0 ? planeDistance : static_cast<float>(field.arguments[0]);
}

Vec3f fromCentreOfBox(const GravityField& field, const Vec3f& point) {
    return point - Vec3f(0, unit * field.scale.y, 0);
}

MaybePull inBox(const GravityField& field, const Vec3f& point) {
    const auto offset = glm::abs(fromCentreOfBox(field, point));
    if (glm::any(glm::greaterThan(offset, glm::abs(field.scale) * unit)))
        return std::nullopt;
    const auto axis = field.arguments[1];
    return Pull{down, baseDistance(field) + (axis >= 0 && axis < 3 ? offset[axis] : 0)};
}

MaybePull inCylinder(const GravityField& field, const Vec3f& point) {
    const auto radius = glm::length(level(point));
    if (point.y < 0 || point.y > unit * field.scale.y || radius > unit * field.scale.x)
        return std::nullopt;
    return Pull{down, baseDistance(field) + radius};
}

MaybePull toCube(const GravityField& field, const Vec3f& point) {
    const auto offset = fromCentreOfBox(field, point);
    const auto half = glm::abs(field.scale) * unit;
    const auto nearest = glm::clamp(offset, -half, half);
    for (int axis = 0; axis < 3; ++axis)
        if (nearest[axis] != offset[axis] && (field.arguments[axis] & (offset[axis] > 0 ? 1 : 2)) == 0)
            return std::nullopt;
    return nearest == offset ? MaybePull() : toward(nearest, offset);
}

MaybePull toDiskOrRing(const GravityField& field, const Vec3f& point) {
    const auto [sides, rims, third] = field.arguments;
    const bool isRing = field.shape == GravityShape::Ring;
    if ((sides == 0 && point.y < 0) || (!isRing && !isInSector(point, third)))
        return std::nullopt;
    const float outer = unit * std::max({field.scale.x, field.scale.y, field.scale.z});
    const float inner = isRing ? outer - static_cast<float>(std::max(third, 0)) : 0;
    const auto radius = glm::length(level(point));
    if (radius >= inner && radius <= outer)
        return Pull{point.y >= 0 ? down : -down, std::abs(point.y)};
    if (isRing ? !allows(rims, radius < inner) : rims == 0)
        return std::nullopt;
    const auto outward = isNearZero(level(point)) ? Vec3f(0, 0, 1) : level(point) / radius;
    return toward(outward * (radius < inner ? inner : outer), point);
}

MaybePull toSegment(const GravityField& field, const Vec3f& point) {
    const auto length = 2 * unit * field.scale.y;
    const auto height = std::clamp(point.y, std::min(length, 0.0F), std::max(length, 0.0F));
    if (!isInSector(point, field.arguments[1]) ||
        (height != point.y && !allows(field.arguments[0], height == 0)))
        return std::nullopt;
    return toward({0, height, 0}, point);
}

MaybePull toCone(const GravityField& field, const Vec3f& point) {
    const float radius = unit * field.scale.x;
    const float height = unit * field.scale.y;
    const float cut = std::clamp(static_cast<float>(field.arguments[1]) / 1000, 0.0F, 1.0F);
    const float top = height * (1 - cut);
    if (isNearZero(level(point)))
        return point.y > 0 ? Pull{down, std::max(point.y - top, 0.0F)} : Pull{-down, -point.y};
    const auto outward = glm::normalize(level(point));
    const auto rim = outward * radius;
    if (point.y < 0)
        return field.arguments[0] == 0 ? MaybePull() : toward(nearestOnSegment(point, {}, rim), point);
    const bool isCut = field.arguments[1] >= 10;
    const auto fromAxis = glm::length(level(point));
    if (isCut && fromAxis <= radius * cut)
        return Pull{down, std::max(point.y - top, 0.0F)};
    const auto tip = isCut ? rim * cut + Vec3f(0, top, 0) : Vec3f(0, height, 0);
    const auto pull = toward(nearestOnSegment(point, rim, tip), point);
    if (pull.direction == Vec3f(0))
        return Pull{unitOrZero(down * radius - outward * height), 0};
    const bool isInside = fromAxis < radius - point.y * (radius / height);
    return isInside ? Pull{-pull.direction, 0} : pull;
}

MaybePull toWire(const GravityField& field, const Vec3f& point) {
    MaybePull best;
    for (std::size_t at = 1; at < field.wire.size(); ++at)
        if (const auto pull = toward(nearestOnSegment(point, field.wire[at - 1], field.wire[at]), point);
            !best || pull.distance < best->distance)
            best = pull;
    return best;
}

MaybePull inOwnAxes(const GravityField& field, const Vec3f& point) {
    switch (field.shape) {
    case GravityShape::Plane:
        return field.range < 0 || squared(point) < field.range * field.range ? Pull{down, planeDistance}
                                                                             : MaybePull();
    case GravityShape::PlaneInBox: return inBox(field, point);
    case GravityShape::PlaneInCylinder: return inCylinder(field, point);
    case GravityShape::Cube: return toCube(field, point);
    case GravityShape::Disk:
    case GravityShape::Ring: return toDiskOrRing(field, point);
    case GravityShape::Segment: return toSegment(field, point);
    default: return toCone(field, point);
    }
}

} // namespace

std::optional<GravityShape> gravityShapeNamed(std::string_view name) {
    constexpr std::array<std::string_view, 10> names{
        "GlobalPointGravity", "GlobalPlaneGravity", "GlobalPlaneGravityInBox", "GlobalPlaneGravityInCylinder",
        "GlobalCubeGravity",  "GlobalDiskGravity",  "GlobalDiskTorusGravity",  "GlobalSegmentGravity",
        "GlobalConeGravity",  "GlobalWireGravity"};
    const auto* found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt
                                : std::optional(static_cast<GravityShape>(found - names.begin()));
}

std::optional<Vec3f> GravityField::pullAt(const Vec3f& point) const {
    MaybePull pull;
    if (shape == GravityShape::Point)
        pull = toward(position, point);
    else if (shape == GravityShape::Wire)
        pull = toWire(*this, point);
    else if ((pull = inOwnAxes(*this, (point - position) * turn)))
        pull->direction = turn * pull->direction;
    const bool isPlane = shape >= GravityShape::Plane && shape <= GravityShape::PlaneInCylinder;
    if (!pull || (!isPlane && range >= 0 && pull->distance >= range + distant))
        return std::nullopt;
    const auto reach = std::max(pull->distance - distant, 1.0F);
    return pull->direction * ((isInverse ? -4e6F : 4e6F) / (reach * reach));
}

} // namespace diorama::galaxy
