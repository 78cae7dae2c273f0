// Both engines' axes are put in common terms: x to the right, y up, and z towards the viewer.
#include "core/retarget/conversion.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::retarget {
namespace {

Vec3 upOf(const Description& description) {
    return unitAxis(description.verticalAxis) * (description.verticalPointsUp ? 1.0 : -1.0);
}

/// Every engine's coordinates are right-handed. Seen from above, the top of a flat level is its far end.
Matrix3 toCommon(const Description& description, View view) {
    const auto right = unitAxis(description.verticalAxis == 0 ? 1 : 0);
    const auto up = upOf(description);
    const auto upright = glm::transpose(Matrix3(right, up, glm::cross(right, up)));
    return description.dimensions == 2 && view == View::Top ? turnAbout(unitAxis(0), -90) * upright : upright;
}

/// About `axis`, from one direction to another.
double headingOf(const Vec3& from, const Vec3& to, const Vec3& axis) {
    return glm::degrees(std::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to)));
}

std::optional<Bounds> boundsOf(const Level& level, const Matrix3& transform) {
    std::optional<Bounds> bounds;
    for (const auto& placement : level.placements)
        if (const auto at = transform * placement.position;
            isObject(placement) && std::isfinite(glm::length(at)))
            bounds = bounds ? Bounds{glm::min(bounds->low, at), glm::max(bounds->high, at)} : Bounds{at, at};
    return bounds;
}

Matrix3 axesOf(const Description& from, const TypeMap& map, const Description& to) {
    const auto view = map.view.value_or(View::Side);
    return glm::transpose(toCommon(to, view)) * turnAbout(unitAxis(1), map.turn) * toCommon(from, view);
}

/// Where a person can be wholly on the target's flat map. Empty if it has none.
std::optional<Bounds> roomOf(const Target& target) {
    const auto& terrain = target.base().terrain;
    if (target.description().dimensions != 2 || !terrain)
        return std::nullopt;
    const auto& [low, high] = terrain->bounds;
    return Bounds{low, glm::max(low, high - target.description().personHeight)};
}

} // namespace

double usualScale(const Source& source, const TypeMap& map, const Target& target) {
    const auto& to = target.description();
    double scale = to.personHeight / source.description->personHeight;
    const auto room = roomOf(target);
    const auto bounds = boundsOf(*source.level, axesOf(*source.description, map, to));
    for (int axis = 0; room && bounds && axis < to.dimensions; ++axis)
        if (bounds->size()[axis] * scale > room->size()[axis])
            scale = room->size()[axis] / bounds->size()[axis];
    return std::max(std::round(scale * 1e4) / 1e4, smallestScale);
}

std::optional<View> usualView(const Source& source, const Description& to) {
    if (source.description->dimensions == to.dimensions)
        return std::nullopt;
    const auto size =
        boundsOf(*source.level, toCommon(*source.description, View::Side)).value_or(Bounds()).size();
    return size.z > size.y ? View::Top : View::Side;
}

Conversion::Conversion(const Source& source, const TypeMap& map, const Target& target)
    : sourceOrder_(source.description->rotationOrder),
      axes_(axesOf(*source.description, map, target.description())), scale_(map.scale.value()) {
    const auto& from = *source.description;
    const auto& to = target.description();
    ownAxes_ = turnAbout(upOf(to), headingOf(axes_ * from.forward, to.forward, upOf(to))) * axes_;
    const auto usual = usualOffset(source, target, map.view.value_or(View::Side));
    for (int axis = 0; axis < to.dimensions; ++axis)
        offset_[axis] = map.offset[axis].value_or(usual[axis]);
}

/// A flat level's origin is a corner, so going to or from one, the objects are centred, and the lowest is put
/// at the height of the target's player. On a flat map they then slide back inside its edges.
Vec3 Conversion::usualOffset(const Source& source, const Target& target, View view) const {
    const auto& to = target.description();
    const auto room = roomOf(target);
    const auto bounds = boundsOf(*source.level, axes_ * scale_);
    Vec3 offset{};
    if (!bounds || source.description->dimensions == to.dimensions)
        return offset;
    offset = room.value_or(Bounds()).centre() - bounds->centre();
    if (const int up = to.verticalAxis; to.dimensions == 3 || view == View::Side) {
        const auto* start = target.playerStart();
        offset[up] =
            (start ? start->position[up] : 0) - (to.verticalPointsUp ? bounds->low : bounds->high)[up];
    }
    if (room)
        offset = glm::max(glm::min(offset, room->high - bounds->high), glm::ceil(room->low - bounds->low));
    return tidied(glm::round(offset));
}

Vec3 Conversion::position(const Vec3& source) const {
    return tidied(axes_ * source * scale_ + offset_);
}

Matrix3 Conversion::rotation(const Vec3& sourceAngles) const {
    return axes_ * rotationOf(sourceAngles, sourceOrder_) * glm::transpose(ownAxes_);
}

Vec3 Conversion::scale(const Vec3& sourceScale) const {
    Vec3 scale{};
    for (int axis = 0; axis < 3; ++axis)
        scale += glm::abs(ownAxes_[axis]) * sourceScale[axis];
    return tidied(scale);
}

Vec3 anglesFor(const Matrix3& rotation, const Description& description, bool tilts) {
    if (tilts)
        return tidied(anglesOf(rotation, description.rotationOrder, {}));
    const auto axis = unitAxis(description.verticalAxis);
    return tidied(axis * headingOf(description.forward, tidied(rotation * description.forward * 1e3), axis));
}

double degreesBetween(const Matrix3& one, const Matrix3& other) {
    const auto change = one * glm::transpose(other);
    const double cosine = (change[0][0] + change[1][1] + change[2][2] - 1) / 2;
    return glm::degrees(std::acos(std::clamp(cosine, -1.0, 1.0)));
}

Vec3 tidied(const Vec3& numbers) {
    // Adding 0 turns -0 into 0.
    return glm::round(numbers * 1e3) / 1e3 + 0.0;
}

} // namespace diorama::retarget
