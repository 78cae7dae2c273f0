// What the viewport shows of the objects, and what the pointer can take.
#pragma once

#include "core/geometry/rotation.h"
#include "editor/model/box_tree.h"
#include "editor/model/open_level.h"
#include "editor/viewport/camera.h"

namespace diorama::editor {

/// A placement, or an object in play. Its pointers last until the level, the survey or the moment changes.
struct Item {
    std::optional<PlacementId> placement;
    std::optional<ObjectId> live;
    std::string type;
    Vec3 position{};
    /// Relative to `position`, as the shapes are.
    Bounds body;
    /// The first come from its behaviour, the others from its placement's fields.
    std::span<const Shape> typeShapes;
    std::span<const Shape> fieldShapes;
    std::span<const Sprite> sprites;
    /// A spawn point in play, or an object that the engine skips.
    bool isFaint = false;
    bool isSelected = false;
    bool isLocked = false;
    /// The game hides it.
    bool isUnseen = false;
    std::span<const Model> models;
    Vec3 rotation{};
    Matrix3 turn{1};
    Vec3 scale{1};
    std::span<const Billboard> billboards;
    std::span<const LookPart> parts;
    std::span<const Grip> points;
    std::string_view speech;
    /// A point of a path.
    bool isDetail = false;

    bool isMarker() const { return models.empty() && billboards.empty(); }
    /// In play, where a placement that is not selected began.
    bool isSpawnPoint() const { return isFaint && !live && !isSelected; }
    Bounds worldBody() const { return body.movedBy(position); }
    /// In level coordinates. A range is laid just below the body, clear of the hitbox's handles.
    Bounds boundsOf(const Shape& shape) const;
};

/// A handle of an item's shape. It owns what it names, so a drag may keep it.
struct ShapeGrip {
    ShapeOwner owner;
    Shape shape;
    std::size_t handleIndex = 0;
    /// In level coordinates, but for the turn about `pivot` that a shape may have.
    Bounds bounds;
    /// Its numbers' places are of an older version of the script.
    bool isStale = false;
    Vec3 pivot{};
    Matrix3 turn{1};

    const Handle& handle() const { return shape.handles[handleIndex]; }
    Vec3 position() const;
    /// The way that it moves.
    Vec3 direction() const { return turn[handle().axis]; }
    /// A box's handles lie just outside it, so that even a small object can be taken by its middle.
    QPointF pointIn(const Camera& camera) const;
    bool isLocked() const { return isStale || lockedDimension(shape, handle()); }
};

/// A point of a selected placement, which can be dragged alone.
struct PointGrip {
    PlacementId owner = 0;
    Grip point;
    Vec3 ownerPosition{};
};

/// Later ones draw over earlier ones.
std::vector<Item> sceneItems(const OpenLevel& open);
/// The same, but only those whose reach may pass the test, and the selected ones.
std::vector<Item> sceneItems(const OpenLevel& open, const BoxTest& test);
std::vector<Item> selectedItems(const OpenLevel& open);
/// At the origin, and unturned.
Item itemOf(const Look& look, const Description& description);
/// How a type looks where it is not placed yet.
Item ghostItem(const OpenLevel& open, const std::string& type, const Vec3& position);
/// One of the objects of a pattern.
Item partItem(const OpenLevel& open, const Item& whole, const LookPart& part);
/// Whether the ground lies between the eye and the item.
bool isCovered(const OpenLevel& open, const Item& item, const Camera& camera);
/// The nearest or the smallest first, and live objects before spawn points.
std::vector<const Item*> itemsAt(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                                 const QPointF& point);
/// Of the selected items, but for those that point at the eye. `evenIfSmall` adds those of objects that are
/// mere specks at this zoom.
std::vector<ShapeGrip> sceneGrips(const OpenLevel& open, std::span<const Item> items, const Camera& camera,
                                  bool evenIfSmall);
const ShapeGrip* gripAt(std::span<const ShapeGrip> grips, const Camera& camera, const QPointF& point);
std::vector<PointGrip> scenePoints(const OpenLevel& open, std::span<const Item> items);
std::optional<PointGrip> pointAt(std::span<const PointGrip> points, const Camera& camera,
                                 const QPointF& point);
/// What dragging it changes, or why it cannot be dragged.
QString describe(const ShapeGrip& grip, const OpenLevel& open);

/// The item's own turn, unless the model faces the camera.
Matrix3 turnOf(const Model& model, const Item& item, const Camera& camera);

} // namespace diorama::editor
