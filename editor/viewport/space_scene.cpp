#include "editor/viewport/space_scene.h"

#include "editor/look/theme.h"
#include "editor/model/ground.h"
#include "editor/model/level_index.h"
#include "editor/viewport/billboards.h"
#include "editor/viewport/guides.h"
#include "editor/viewport/solids.h"

#include <glm/common.hpp>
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

/// Scenery that the game moves or hides is the model of a live object, which takes its place.
bool isTakenOver(const SharedMesh& scenery, std::span<const Item> items) {
    return std::ranges::any_of(items, [&](const Item& item) {
        return item.live && !item.models.empty() && item.models[0].mesh == scenery;
    });
}

void addTerrain(DrawList& list, const Terrain& terrain, std::span<const Item> items, const Camera& camera,
                const ViewOptions& options) {
    // Under a floor plan, it is the lines and the objects that must stand out.
    const auto shade = camera.isPlan() && !terrain.plan.empty() ? QColor(110, 114, 124) : QColor(Qt::white);
    for (const auto& mesh : terrain.scenery)
        if (!isTakenOver(mesh, items))
            list.add(mesh, Finish::Solid, glm::dmat4(1), shade);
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

/// The marker's own nose is toward +z, and its top toward +y.
Matrix3 markerTurn(const Item& item, const Description& description) {
    const auto up = unitAxis(description.verticalAxis);
    return item.turn * Matrix3(glm::cross(up, description.forward), up, description.forward);
}

void addBody(DrawList& list, const Item& item, const Camera& camera, const Description& description) {
    addBillboards(list, item, camera, description);
    // In play, one that has no model and touches nothing is a spawner or a sparkle, and must not block the
    // view. Nor must the middle of a pattern.
    const bool isSlight = (item.live && item.isMarker() && item.typeShapes.empty()) || !item.parts.empty();
    const auto finish = item.isFaint || isSlight ? Finish::Glass : Finish::Solid;
    const int alpha = item.isFaint ? 70 : isSlight ? 150 : 255;
    for (const auto& model : item.models)
        list.add(model.mesh, finish,
                 placed(turnOf(model, item, camera), model.scale * item.scale,
                        item.position + item.turn * model.offset),
                 faded(Qt::white, alpha));
    if (item.isMarker() && item.isDetail)
        list.add(solidOf(ShapeKind::Sphere), finish, filling(item.worldBody(), description.verticalAxis),
                 faded(ink::path, alpha));
    else if (item.isMarker())
        list.add(markerMesh(), finish,
                 placed(markerTurn(item, description),
                        Vec3(description.personHeight * (isSlight ? 0.12 : 0.4)), item.worldBody().centre()),
                 faded(ink::ofType(item.type), alpha));
}

void addSpawnPoint(DrawList& list, const Item& item, const Description& description) {
    const Vec3 half(description.personHeight / 12);
    list.add(solidOf(ShapeKind::Sphere), Finish::Glass,
             filling(Bounds{-half, half}.movedBy(item.position), description.verticalAxis),
             faded(ink::selection, 130));
}

/// From above, a picture does not show which way its object faces.
void addHeading(DrawList& list, const Item& item, const Description& description) {
    const auto facing = item.turn * description.forward;
    const auto edge = item.position + facing * glm::dot(glm::abs(facing), item.body.size()) / 2.0 +
                      unitAxis(description.verticalAxis);
    addLine(list, edge, edge + facing * description.personHeight / 4.0, ink::selection);
}

/// Turns what is relative to the item with it, and puts it in the level.
glm::dmat4 frameOf(const Item& item, bool turns) {
    return placed(turns ? item.turn : Matrix3(1), Vec3(1), item.position);
}

void addShadow(DrawList& list, const OpenLevel& open, const Item& item) {
    const auto& description = open.description();
    if (const auto floor = groundUnder(open, item.position, item.turn)) {
        Vec3 half(description.personHeight / 5);
        half[description.verticalAxis] = description.personHeight / 40;
        list.add(solidOf(ShapeKind::Cylinder), Finish::Glass,
                 placed(item.turn, Vec3(1), *floor) * filling({-half, half}, description.verticalAxis),
                 faded(Qt::black, 90));
    }
}

void addShape(DrawList& list, const Item& item, const Shape& shape, int verticalAxis) {
    const auto frame = frameOf(item, shape.turns);
    // Ranges and areas are large, and many of them at full strength would hide the level.
    const bool isLarge = shape.role != ShapeRole::Hitbox && shape.role != ShapeRole::Hurtbox;
    const auto colour = faded(ink::of(shape.role), item.isSelected ? 255 : isLarge ? 60 : 110);
    for (std::size_t end = 1; end < shape.lines.size(); end += 2)
        addLine(list, frame * glm::dvec4(shape.lines[end - 1], 1), frame * glm::dvec4(shape.lines[end], 1),
                colour);
    if (shape.kind == ShapeKind::Outline)
        return;
    const auto transform = frame * filling(shape.bounds, verticalAxis);
    list.add(outlineOf(shape.kind), Finish::Lines, transform, colour);
    if (item.isSelected || !isLarge)
        list.add(solidOf(shape.kind), Finish::Glass, transform,
                 faded(colour, !item.isSelected ? 18
                               : isLarge        ? 28
                                                : 70));
}

} // namespace

DrawList drawListOf(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                    const ViewOptions& options) {
    DrawList list;
    const auto& description = open.description();
    const auto& moment = open.preview().moment();
    const auto* player = moment ? open.index().player().in(moment->frame) : nullptr;
    if (open.terrain())
        addTerrain(list, *open.terrain(), items, camera, options);
    if (moment && options.showsCollision)
        list.add(moment->frame.movingCollision, Finish::Tint, glm::dmat4(1), faded(Qt::white, 190));
    if (options.showsGrid || !open.terrain() || open.terrain()->bounds.size() == Vec3())
        addGrid(list, camera, options.gridSize);
    for (const auto& item : items) {
        // In play, a whole ghost for every spawn point would hide the game.
        if (item.isSpawnPoint() && !item.isDetail)
            addSpawnPoint(list, item, description);
        if (item.isFaint && !item.isSelected && (!item.live || item.isUnseen))
            continue;
        addBody(list, item, camera, description);
        if (camera.isPlan() && !item.billboards.empty())
            addHeading(list, item, description);
        for (const auto& part : item.parts)
            addBody(list, partItem(open, item, part), camera, description);
        if (player && item.live == player->id)
            addShadow(list, open, item);
        const bool showsShapes = options.showsShapes || (item.isSelected && options.tool == Tool::Shapes);
        for (const auto& shape : showsShapes ? item.fieldShapes : std::span<const Shape>())
            addShape(list, item, shape, description.verticalAxis);
        for (const auto& shape : item.typeShapes)
            if (shape.role == ShapeRole::Activation ? options.showsScreen && item.isSelected : showsShapes)
                addShape(list, item, shape, description.verticalAxis);
    }
    addGuides(list, open, camera, options);
    return list;
}

} // namespace diorama::editor
