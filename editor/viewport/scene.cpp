#include "editor/viewport/scene.h"

#include "core/document/blocking.h"
#include "editor/model/ground.h"
#include "editor/model/level_index.h"
#include "editor/model/object_edits.h"
#include "editor/model/origins.h"
#include "editor/model/qt_text.h"
#include "editor/model/reach.h"

#include <QStringList>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace diorama::editor {
namespace {

constexpr double grabRadius = 6;
/// More would be a thicket.
constexpr std::size_t mostItemsWithGrips = 8;

bool hasRoomForGrips(const Item& item, const Shape& shape, const Camera& camera) {
    // In three dimensions the handles lie over the body, and must leave some of it to take.
    const auto size = camera.isFlat() ? item.body.size() : shape.bounds.size();
    return std::max({size.x, size.y, size.z}) * camera.zoomAt(item.position) >= (camera.isFlat() ? 8 : 56);
}

Bounds turned(const Bounds& bounds, const Matrix3& turn) {
    const auto middle = turn * bounds.centre();
    const auto reach =
        Matrix3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * glm::abs(bounds.size() / 2.0);
    return {middle - reach, middle + reach};
}

/// It faces the camera, so it may be as deep as it is wide.
Bounds boxOf(const Billboard& billboard, int verticalAxis) {
    const auto& picture = billboard.views->front();
    const auto size = picture.image ? Vec2(picture.image->width, picture.image->height) : Vec2();
    const Vec3 half(size.x * std::abs(billboard.scale.x) / 2);
    Bounds bounds{-half, half};
    const double top = picture.anchor.y * billboard.scale.y;
    const double bottom = top - size.y * billboard.scale.y;
    bounds.low[verticalAxis] = std::min(top, bottom);
    bounds.high[verticalAxis] = std::max(top, bottom);
    return bounds.movedBy(billboard.offset);
}

/// Gives an item in three dimensions its turn, and a body round its models, its pictures or its marker.
template <class Appearance>
void standUp(Item& item, const Appearance& look, const Vec3& rotation, const Description& description) {
    if (description.dimensions != 3)
        return;
    item.models = look.models;
    item.billboards = look.billboards;
    item.rotation = rotation;
    item.turn = rotationOf(rotation, description.rotationOrder);
    std::optional<Bounds> body;
    const auto include = [&](const Bounds& part) {
        body = body ? Bounds{glm::min(body->low, part.low), glm::max(body->high, part.high)} : part;
    };
    for (const auto& model : look.models) {
        const auto scale = model.scale * item.scale;
        auto bounds = model.mesh->bounds;
        if (model.facesCamera) {
            bounds.low.z = std::min(bounds.low.z, bounds.low.x);
            bounds.high.z = std::max(bounds.high.z, bounds.high.x);
        }
        include(turned({model.offset + bounds.low * scale, model.offset + bounds.high * scale}, item.turn));
    }
    for (const auto& billboard : look.billboards)
        include(boxOf(billboard, description.verticalAxis));
    const Vec3 half(description.personHeight * (item.isDetail ? 0.12 : 0.2));
    const auto lift = item.isDetail ? Vec3() : item.turn[description.verticalAxis] * half;
    item.body = body.value_or(Bounds{-half, half}.movedBy(lift));
}

std::span<const LiveObject> liveObjects(const OpenLevel& open) {
    const auto& moment = open.preview().moment();
    return moment ? std::span(moment->frame.objects) : std::span<const LiveObject>();
}

bool isSelected(const OpenLevel& open, const LiveObject& object) {
    return object.placement ? open.isSelected(*object.placement) : open.liveSelection() == object.id;
}

void addItem(std::vector<Item>& items, const OpenLevel& open, const Placement& placement) {
    if (!open.isShown(placement))
        return;
    const auto& moment = open.preview().moment();
    const auto& look = open.lookOf(placement);
    items.push_back({.placement = placement.id,
                     .type = placement.type,
                     .position = placement.position,
                     .body = bodyOf(look, open.description()),
                     .typeShapes = moment ? std::span<const Shape>() : look.shapes,
                     .fieldShapes = placement.shapes,
                     .sprites = look.sprites,
                     .isFaint = moment && !isBlockType(placement.type),
                     .isSelected = open.isSelected(placement.id),
                     .isLocked = open.isLocked(placement.id),
                     .scale = placement.scale,
                     .parts = look.parts,
                     .points = placement.grips,
                     .isDetail = placement.isDetail});
    standUp(items.back(), look, placement.rotation, open.description());
}

void addItem(std::vector<Item>& items, const OpenLevel& open, const LiveObject& object) {
    if (object.placement && open.isHidden(*object.placement))
        return;
    const bool hasBox = !object.shapes.empty() && object.shapes[0].bounds.size().x > 0;
    items.push_back(
        {.placement = object.placement,
         .live = object.id,
         .type = object.type,
         .position = object.position,
         .body = hasBox ? object.shapes[0].bounds : bodyOf(open.lookOf(object.type), open.description()),
         .typeShapes = object.shapes,
         .isFaint = !object.active || !object.visible,
         .isSelected = isSelected(open, object),
         .isLocked = object.placement && open.isLocked(*object.placement),
         .isUnseen = !object.visible,
         .speech = object.speech});
    standUp(items.back(), object, object.rotation, open.description());
}

std::optional<double> distanceTo(const Item& item, const Camera& camera, const QPointF& point) {
    const auto ray = camera.rayAt(point);
    const auto body = item.worldBody();
    if ((camera.toView(body.centre()) - point).manhattanLength() <= 2 * grabRadius)
        return glm::dot(body.centre() - ray.origin, ray.direction);
    auto nearest = ray.toBox(body);
    for (const auto& part : item.parts)
        if (const auto hit = ray.toBox(body.movedBy(part.offset)); hit && *hit < nearest.value_or(INFINITY))
            nearest = hit;
    // A big model is taken only where it is, or its box would hide all that stands on it.
    constexpr double largestBoxPixels = 80;
    if (!nearest || item.models.empty() ||
        glm::length(body.size()) * camera.zoomAt(body.centre()) < largestBoxPixels)
        return nearest;
    nearest.reset();
    for (const auto& model : item.models)
        if (const auto hit =
                distanceToModel(ray, model, item.position, turnOf(model, item, camera), item.scale);
            hit && *hit < nearest.value_or(INFINITY))
            nearest = hit;
    return nearest;
}

std::vector<const Item*> itemsInSpaceAt(const OpenLevel& open, std::span<const Item> items,
                                        const Camera& camera, const QPointF& point) {
    // One that is half sunk, or under water-thin ground, is still taken.
    const double limit =
        distanceToGround(open, camera.rayAt(point)).value_or(INFINITY) + open.description().personHeight;
    std::multimap<double, const Item*> hits;
    for (const auto& item : items) {
        const bool isShown = item.isSelected || !item.isFaint || (item.live && !item.isUnseen);
        auto distance = isShown ? distanceTo(item, camera, point) : std::nullopt;
        if (item.isSpawnPoint() && (camera.toView(item.position) - point).manhattanLength() <= 2 * grabRadius)
            distance = glm::distance(camera.rayAt(point).origin, item.position);
        if (distance && *distance < limit && !item.isLocked)
            hits.emplace(*distance, &item);
    }
    std::vector<const Item*> found;
    for (const auto& [distance, item] : hits)
        found.push_back(item);
    return found;
}

} // namespace

Bounds Item::boundsOf(const Shape& shape) const {
    auto bounds = shape.bounds;
    if (shape.kind == ShapeKind::Interval)
        bounds.low.y = bounds.high.y = body.high.y + rangeGap;
    return bounds.movedBy(position);
}

Vec3 ShapeGrip::position() const {
    auto point = bounds.centre();
    point[handle().axis] = (handle().high ? bounds.high : bounds.low)[handle().axis];
    return pivot + turn * (point - pivot);
}

QPointF ShapeGrip::pointIn(const Camera& camera) const {
    const double outward = shape.kind == ShapeKind::Interval || !camera.isFlat() ? 0 : handle().high ? 4 : -4;
    return camera.toView(position()).toPoint() +
           (handle().axis == 0 ? QPointF(outward, 0) : QPointF(0, outward));
}

std::vector<Item> sceneItems(const OpenLevel& open) {
    std::vector<Item> items;
    for (const auto& placement : open.level().placements)
        addItem(items, open, *open.find(placement.id));
    for (const auto& object : liveObjects(open))
        addItem(items, open, object);
    return items;
}

std::vector<Item> sceneItems(const OpenLevel& open, const BoxTest& test) {
    const auto placements = open.index().placementsNear(test, open.selection());
    std::vector<Item> items;
    items.reserve(placements.size());
    for (const auto* placement : placements)
        addItem(items, open, *placement);
    // Even out of view, a model may hide a piece of scenery, and the player casts a shadow.
    for (const auto& object : liveObjects(open))
        if (!object.models.empty() || isSelected(open, object) || test(reachOf(open, object)) ||
            open.index().player().fits(object))
            addItem(items, open, object);
    return items;
}

std::vector<Item> selectedItems(const OpenLevel& open) {
    std::vector<Item> items;
    for (const auto* placement : open.selected())
        addItem(items, open, *placement);
    for (const auto& object : liveObjects(open))
        if (isSelected(open, object))
            addItem(items, open, object);
    return items;
}

Item itemOf(const Look& look, const Description& description) {
    Item item{.body = bodyOf(look, description), .sprites = look.sprites, .parts = look.parts};
    standUp(item, look, {}, description);
    return item;
}

Item ghostItem(const OpenLevel& open, const std::string& type, const Vec3& position) {
    auto ghost = itemOf(open.lookOf(type), open.description());
    ghost.type = type;
    ghost.position = position;
    return ghost;
}

Item partItem(const OpenLevel& open, const Item& whole, const LookPart& part) {
    Item item{.type = part.type, .position = whole.position + part.offset, .isFaint = whole.isFaint};
    standUp(item, open.lookOf(part.type), whole.rotation, open.description());
    return item;
}

bool isCovered(const OpenLevel& open, const Item& item, const Camera& camera) {
    const auto middle = item.worldBody().centre();
    const auto ray = camera.rayAt(camera.toView(middle));
    return distanceToGround(open, ray).value_or(INFINITY) + glm::length(item.body.size()) / 2 <
           glm::distance(ray.origin, middle);
}

std::vector<const Item*> itemsAt(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                                 const QPointF& point) {
    if (!camera.isFlat())
        return itemsInSpaceAt(open, items, camera, point);
    const auto place = camera.toLevel(point);
    const auto covers = [&](const Bounds& bounds) {
        const auto margin =
            std::max(grabRadius / camera.zoom - std::min(bounds.size().x, bounds.size().y) / 2, 0.0);
        return place.x >= bounds.low.x - margin && place.x <= bounds.high.x + margin &&
               place.y >= bounds.low.y - margin && place.y <= bounds.high.y + margin;
    };
    std::vector<const Item*> found;
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
        const auto spriteCovers = [&](const Sprite& sprite) {
            const auto corner = item->position + Vec3(sprite.corner, 0);
            return covers({corner, corner + Vec3(sprite.width, sprite.height, 0)});
        };
        if (!item->isLocked &&
            (covers(item->worldBody()) || std::ranges::any_of(item->sprites, spriteCovers)))
            found.push_back(&*item);
    }
    std::ranges::stable_sort(found, {}, [](const Item* item) {
        return std::pair(!item->live, item->body.size().x * item->body.size().y);
    });
    return found;
}

std::vector<ShapeGrip> sceneGrips(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                                  bool evenIfSmall) {
    std::vector<ShapeGrip> grips;
    if (open.selection().size() > mostItemsWithGrips)
        return grips;
    const auto& preview = open.preview();
    const auto& typeFiles = preview.moment() ? preview.moment()->files : preview.analysis().surveyFiles;
    const auto add = [&](const Item& item, const Shape& shape) {
        const bool isStale = std::ranges::any_of(shape.dimensions, [&](const Dimension& dimension) {
            return dimension.origin.kind != Origin::Kind::Field &&
                   !open.isCurrent(dimension.origin.span, typeFiles);
        });
        const auto turn = shape.turns ? item.turn : Matrix3(1);
        for (std::size_t handle = 0; handle < shape.handles.size(); ++handle)
            if (std::abs(glm::dot(camera.forward(), turn[shape.handles[handle].axis])) < 0.97)
                grips.push_back({{item.type, item.placement},
                                 shape,
                                 handle,
                                 item.boundsOf(shape),
                                 isStale,
                                 item.position,
                                 turn});
    };
    for (const auto& item : items) {
        if (!item.isSelected || item.isLocked)
            continue;
        for (const auto& shape : item.fieldShapes)
            add(item, shape);
        for (const auto& shape : item.typeShapes)
            if (evenIfSmall || hasRoomForGrips(item, shape, camera))
                add(item, shape);
    }
    return grips;
}

const ShapeGrip* gripAt(std::span<const ShapeGrip> grips, const Camera& camera, const QPointF& point) {
    const ShapeGrip* nearest = nullptr;
    double least = grabRadius;
    for (const auto& grip : grips) {
        const auto offset = grip.pointIn(camera) - point;
        // On a tie the later wins, so that a shape of no size can grow.
        if (const double distance = std::max(std::abs(offset.x()), std::abs(offset.y())); distance <= least) {
            least = distance;
            nearest = &grip;
        }
    }
    return nearest;
}

std::vector<PointGrip> scenePoints(const OpenLevel& open, std::span<const Item> items) {
    std::vector<PointGrip> points;
    if (open.selection().size() > mostItemsWithGrips)
        return points;
    for (const auto& item : items)
        if (item.isSelected && !item.isLocked)
            for (const auto& point : item.points)
                points.push_back({*item.placement, point, item.position});
    return points;
}

std::optional<PointGrip> pointAt(std::span<const PointGrip> points, const Camera& camera,
                                 const QPointF& point) {
    std::optional<PointGrip> nearest;
    double least = grabRadius;
    for (const auto& grip : points) {
        const auto offset = camera.toView(grip.point.position) - point;
        if (const double distance = std::max(std::abs(offset.x()), std::abs(offset.y())); distance <= least) {
            least = distance;
            nearest = grip;
        }
    }
    return nearest;
}

QString describe(const ShapeGrip& grip, const OpenLevel& open) {
    const auto name = open.titleOf(grip.owner.type) + ' ' + toQt(grip.shape.name).toLower();
    const auto* locked = lockedDimension(grip.shape, grip.handle());
    const auto& dimension = locked ? *locked : grip.shape.dimensions[grip.handle().changes.front().dimension];
    const auto& origin = dimension.origin;
    if (origin.kind == Origin::Kind::Field)
        return name + ": " +
               toQt(isBlockType(grip.owner.type) ? open.level().findSchema(dimension.name)->label
                                                 : dimension.name);
    if (grip.isStale)
        return name + " is locked until the scripts compile";
    const auto place = placeOf(origin.span, *open.files());
    if (locked && place.isEmpty())
        return QString("%1 is locked: no script sets %2").arg(name, toQt(dimension.name));
    if (locked)
        return QString("%1 is locked: %2 is %3 at %4\nClick to go there")
            .arg(name, toQt(dimension.name), isEditable(dimension) ? "shared" : "computed", place);
    const auto placed = open.index().countOf(grip.owner.type);
    const auto others = typesSharing(open, grip.owner.type, origin);
    QStringList lines{QString("%1, %2, %3").arg(name, place, counted(placed, "placement")),
                      origin.kind == Origin::Kind::Unset
                          ? "Dragging adds a line that sets " + toQt(dimension.name)
                          : otherUses(origin, *open.files()),
                      others.isEmpty() ? QString() : "It also sizes " + others.mid(0, 6).join(", ")};
    lines.removeAll("");
    return lines.join('\n');
}

Matrix3 turnOf(const Model& model, const Item& item, const Camera& camera) {
    return model.facesCamera ? Matrix3(camera.right(), camera.up(), -camera.forward()) : item.turn;
}

} // namespace diorama::editor
