#include "editor/model/reach.h"

#include "editor/model/object_edits.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace diorama::editor {
namespace {

/// How far it goes from the origin, along each axis.
Vec3 extentOf(const Bounds& bounds) {
    return glm::max(glm::abs(bounds.low), glm::abs(bounds.high));
}

Vec3 extentOf(std::span<const Shape> shapes, std::optional<ShapeRole> leftOut = std::nullopt) {
    Vec3 extent{};
    for (const auto& shape : shapes) {
        if (shape.role == leftOut)
            continue;
        extent = glm::max(extent, extentOf(shape.bounds));
        for (const auto& end : shape.lines)
            extent = glm::max(extent, glm::abs(end));
    }
    return extent;
}

Bounds flatReach(const Look& look, std::span<const Shape> ownShapes, const Description& description) {
    auto extent = glm::max(extentOf(look.shapes), extentOf(ownShapes));
    extent = glm::max(extent, extentOf(bodyOf(look, description)));
    for (const auto& sprite : look.sprites)
        extent = glm::max(extent, extentOf({Vec3(sprite.corner, 0),
                                            Vec3(sprite.corner + Vec2(sprite.width, sprite.height), 0)}));
    extent.y += rangeGap;
    return {-extent, extent};
}

double radiusOf(const Model& model, const Vec3& scale) {
    auto extent = extentOf(model.mesh->bounds);
    extent.z = model.facesCamera ? std::max(extent.x, extent.z) : extent.z;
    return glm::length(glm::abs(model.offset) + extent * glm::abs(model.scale * scale));
}

/// It is also brought toward the eye, by up to half its height and a hundredth of a person for its order.
double radiusOf(const Billboard& billboard, double personHeight) {
    double picture = 0;
    for (const auto& [image, anchor, flipX] : *billboard.views) {
        const auto size = image ? Vec2(image->width, image->height) : Vec2();
        const auto extent = glm::max(glm::abs(anchor), glm::abs(size - anchor));
        picture = std::max(picture,
                           glm::length(extent * billboard.scale) + size.y * std::abs(billboard.scale.y) / 2);
    }
    return glm::length(billboard.offset) + picture + std::abs(billboard.order * personHeight) / 100;
}

template <class Appearance>
double radiusOf(const Appearance& look, const Vec3& scale, const Description& description) {
    // For a marker, and for the line that shows where a picture faces.
    const double person = description.personHeight;
    // How far away the engine still runs a type is shown only for the selection.
    double radius = std::max(person / 2, glm::length(extentOf(look.shapes, ShapeRole::Activation)));
    for (const auto& model : look.models)
        radius = std::max(radius, radiusOf(model, scale));
    for (const auto& billboard : look.billboards)
        radius = std::max(radius, radiusOf(billboard, person) + person / 4);
    return radius;
}

} // namespace

Bounds reachOf(const OpenLevel& open, const Placement& placement) {
    const auto& description = open.description();
    const auto& look = open.lookOf(placement);
    if (description.dimensions == 2)
        return flatReach(look, placement.shapes, description).movedBy(placement.position);
    const double own = radiusOf(look, placement.scale, description);
    double radius = std::max(own, glm::length(extentOf(placement.shapes)));
    for (const auto& part : look.parts)
        radius = std::max(radius, glm::length(part.offset) +
                                      std::max(own, radiusOf(open.lookOf(part.type), Vec3(1), description)));
    return {placement.position - radius, placement.position + radius};
}

Bounds reachOf(const OpenLevel& open, const LiveObject& object) {
    if (open.description().dimensions == 2)
        return flatReach(open.lookOf(object.type), object.shapes, open.description())
            .movedBy(object.position);
    const double radius = radiusOf(object, Vec3(1), open.description());
    return {object.position - radius, object.position + radius};
}

} // namespace diorama::editor
