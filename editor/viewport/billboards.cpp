#include "editor/viewport/billboards.h"

#include <numbers>

namespace diorama::editor {
namespace {

/// From (0, 0) at the image's top left corner to (1, 1), seen from either side.
SharedMesh quadOf(const SharedImage& image) {
    constexpr std::size_t mostKept = 2048;
    static std::map<SharedImage, SharedMesh> quads;
    if (quads.size() > mostKept)
        quads.clear();
    auto& quad = quads[image];
    if (!quad) {
        Mesh mesh;
        for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)})
            mesh.vertices.push_back({.position = {corner, 0}, .uv = corner});
        mesh.parts.push_back({{.texture = image, .unlit = true}, {0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2}});
        quad = std::make_shared<const Mesh>(std::move(mesh));
    }
    return quad;
}

Vec3 towardEye(const Camera& camera, const Vec3& position) {
    const auto line = camera.eye() - position;
    return camera.projection == Projection::Perspective && line != Vec3() ? glm::normalize(line)
                                                                          : -camera.forward();
}

} // namespace

const Picture& pictureFor(const Billboard& billboard, const Vec3& facing, const Camera& camera,
                          const Vec3& position) {
    const auto& views = *billboard.views;
    const auto left = glm::cross(unitAxis(camera.verticalAxis), facing);
    // Straight from above, an object shows the side that is toward the bottom of the view.
    const auto eye = towardEye(camera, position) - camera.up() * 1e-3;
    const double turns = std::atan2(glm::dot(eye, left), glm::dot(eye, facing)) / (2 * std::numbers::pi);
    const auto count = std::ssize(views);
    return views[(std::lround(turns * static_cast<double>(count)) + count) % count];
}

void addBillboards(DrawList& list, const Item& item, const Camera& camera, const Description& description) {
    constexpr int furthestOrder = 64;
    constexpr float faintness = 0.3F;
    for (const auto& billboard : item.billboards) {
        const auto position = item.position + billboard.offset;
        const auto& picture = pictureFor(billboard, item.turn * description.forward, camera, position);
        if (!picture.image)
            continue;
        const Vec2 size(picture.image->width, picture.image->height);
        const auto across = camera.right() * billboard.scale.x;
        const auto down = -camera.up() * billboard.scale.y;
        const auto anchor = camera.isPlan() ? size / 2.0 : picture.anchor;
        // It leans back to face the camera, so it is brought forward to stay clear of the floor and walls.
        const double lean = std::abs(camera.forward()[camera.verticalAxis] * billboard.scale.y) * size.y / 2;
        const double lead = lean + std::clamp(billboard.order, -furthestOrder, furthestOrder) *
                                       description.personHeight / 100;
        const auto corner = position + towardEye(camera, position) * lead - down * anchor.y +
                            across * ((picture.flipX ? size.x : 0) - anchor.x);
        const glm::dmat4 transform(glm::dvec4(across * (picture.flipX ? -size.x : size.x), 0),
                                   glm::dvec4(down * size.y, 0), glm::dvec4(camera.forward(), 0),
                                   glm::dvec4(corner, 1));
        const float light = std::clamp(billboard.light, 0.0F, 1.0F);
        const float opacity = std::clamp(billboard.opacity, 0.0F, 1.0F) * (item.isFaint ? faintness : 1);
        list.add(quadOf(picture.image), opacity < 1 ? Finish::Glass : Finish::Solid, transform,
                 QColor::fromRgbF(light, light, light, opacity), billboard.order);
    }
}

} // namespace diorama::editor
