#include "editor/viewport/space_scene.h"

#include "editor/look/theme.h"
#include "editor/model/ground.h"
#include "editor/viewport/solids.h"

#include <glm/geometric.hpp>

namespace diorama::editor {
namespace {

QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

glm::dmat4 placed(const Matrix3& turn, const Vec3& scale, const Vec3& position) {
    return {glm::dvec4(turn[0] * scale.x, 0), glm::dvec4(turn[1] * scale.y, 0),
            glm::dvec4(turn[2] * scale.z, 0), glm::dvec4(position, 1)};
}

/// Stands one of our solids on the level's vertical axis, filling `bounds`.
glm::dmat4 filling(const Bounds& bounds, int verticalAxis) {
    const Matrix3 upright(unitAxis((verticalAxis + 2) % 3), unitAxis(verticalAxis),
                          unitAxis((verticalAxis + 1) % 3));
    return placed(upright, bounds.size() * upright, bounds.centre());
}

void addTerrain(DrawList& list, const Terrain& terrain, const ViewOptions& options) {
    for (const auto& mesh : terrain.scenery)
        list.add(mesh, Finish::Solid);
    if (terrain.scenery.empty())
        list.add(terrain.collisionMesh, Finish::Facets);
    else if (options.showsCollision)
        list.add(terrain.collisionMesh, Finish::Tint, glm::dmat4(1), faded(Qt::white, 190));
    list.add(terrain.water, Finish::Glass);
}

void addGrid(DrawList& list, const Camera& camera, double step) {
    constexpr double fewestPixels = 28;
    while (step * camera.zoom < fewestPixels)
        step *= 2;
    // Seen from the side, the floor's grid would be a line; the wall behind has one in its place.
    int normal = camera.verticalAxis;
    for (int axis = 0; axis < 3; ++axis)
        if (camera.projection == Projection::Orthographic && std::abs(camera.forward()[axis]) > 0.999)
            normal = axis;
    auto middle = glm::round(camera.centre / step) * step;
    middle[normal] = 0;
    const double half = step * gridLines;
    list.add(gridMesh(), Finish::Lines, filling({middle - half, middle + half}, normal),
             QColor(128, 136, 150, 130));
}

void addBody(DrawList& list, const Item& item, const Description& description) {
    // In play, one that has no model and touches nothing is a spawner or a sparkle, and must not block the
    // view.
    const bool isSlight = item.live && item.models.empty() && item.typeShapes.empty();
    const auto finish = item.isFaint || isSlight ? Finish::Glass : Finish::Solid;
    const int alpha = item.isFaint ? 70 : isSlight ? 150 : 255;
    for (const auto& model : item.models)
        list.add(model.mesh, finish,
                 placed(item.turn, model.scale * item.scale, item.position + item.turn * model.offset),
                 faded(Qt::white, alpha));
    if (item.models.empty())
        list.add(markerMesh(), finish,
                 placed(item.turn, Vec3(description.personHeight * (isSlight ? 0.12 : 0.4)),
                        item.worldBody().centre()),
                 faded(ink::ofType(item.type), alpha));
}

void addShadow(DrawList& list, const OpenLevel& open, const Item& item) {
    const auto& description = open.description();
    if (const auto floor = groundBelow(open, item.position)) {
        Vec3 half(description.personHeight / 5);
        half[description.verticalAxis] = description.personHeight / 40;
        list.add(solidOf(ShapeKind::Cylinder), Finish::Glass,
                 filling({*floor - half, *floor + half}, description.verticalAxis), faded(Qt::black, 90));
    }
}

} // namespace

DrawList drawListOf(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                    const ViewOptions& options) {
    DrawList list;
    const auto& description = open.description();
    const auto& moment = open.preview().moment();
    if (open.terrain())
        addTerrain(list, *open.terrain(), options);
    if (moment && options.showsCollision)
        list.add(moment->frame.movingCollision, Finish::Tint, glm::dmat4(1), faded(Qt::white, 190));
    if (options.showsGrid || !open.terrain() || open.terrain()->bounds.size() == Vec3())
        addGrid(list, camera, options.gridSize);
    for (const auto& item : items) {
        // In play, a ghost for every spawn point would hide the game.
        if (item.isFaint && !item.isSelected && (!item.live || item.isUnseen))
            continue;
        addBody(list, item, description);
        if (item.live && item.type == description.playerType)
            addShadow(list, open, item);
        if (!options.showsShapes && !(item.isSelected && options.tool == Tool::Shapes))
            continue;
        for (const auto shapes : {item.fieldShapes, item.typeShapes}) {
            for (const auto& shape : shapes) {
                const auto transform = filling(shape.bounds.movedBy(item.position), description.verticalAxis);
                list.add(outlineOf(shape.kind), Finish::Lines, transform,
                         faded(ink::of(shape.role), item.isSelected ? 255 : 110));
                list.add(solidOf(shape.kind), Finish::Glass, transform,
                         faded(ink::of(shape.role), item.isSelected ? 70 : 18));
            }
        }
    }
    return list;
}

} // namespace diorama::editor
