#pragma once

#include "core/base/span.h"
#include "core/geometry/mesh.h"

namespace diorama {

/// Where a number that sizes a shape came from, and so what dragging it may change.
struct Origin {
    enum class Kind : std::uint8_t {
        Field,    ///< the placement's field of the same name
        Literal,  ///< the number written at `span`, times `factor`
        Computed, ///< arithmetic at `span`: the handle is locked, and leads there
        Unset,    ///< nothing sets it: the engine can write an override near `span`, if that has a file
    };
    Kind kind = Kind::Computed;
    Span span;
    double factor = 1;
    /// The macro or enumerator that names a literal, and every place that uses it.
    std::string constant;
    std::vector<Span> uses;
};

struct Dimension {
    std::string name;
    double value = 0;
    double minimum = 0;
    double maximum = 0;
    /// What the engine stores is a multiple of this; 0 for any number.
    double step = 1;
    Origin origin;
};

/// Moves one face of a shape's bounds.
struct Handle {
    int axis = 0;
    bool high = true;
    struct Change {
        std::size_t dimension = 0;
        /// Added to the dimension for each unit that the face moves up its axis.
        double perUnit = 1;
    };
    std::vector<Change> changes;
};

enum class ShapeKind : std::uint8_t {
    Box,
    Cylinder, ///< upright, and filling its bounds
    Sphere,
    Interval, ///< a stretch of one axis, such as a patrol range
    Outline,  ///< drawn as its `lines`; the bounds only place its handles
};

/// Chooses a colour and a line style, and the overlay that shows it.
enum class ShapeRole : std::uint8_t { Hitbox, Hurtbox, Range, Area, Screen, Activation };

struct Shape {
    std::string name;
    ShapeKind kind = ShapeKind::Box;
    ShapeRole role = ShapeRole::Hitbox;
    Bounds bounds;
    std::vector<Dimension> dimensions;
    std::vector<Handle> handles;
    /// Its bounds are along the object's own axes, so it turns with the object.
    bool turns = false;
    /// For an outline: the two ends of each line, in the same space as the bounds.
    std::vector<Vec3> lines;
};

/// A part of an image, at one unit a pixel.
struct Sprite {
    SharedImage image;
    int sourceX = 0;
    int sourceY = 0;
    int width = 0;
    int height = 0;
    Vec2 corner{};
    bool flipX = false;
    bool flipY = false;
};

/// A mesh that turns with its object.
struct Model {
    SharedMesh mesh;
    Vec3 offset{};
    Vec3 scale{1};
    /// Others can be put on it, as on the terrain.
    bool isGround = false;
    /// It turns its +z side to the camera instead.
    bool facesCamera = false;
};

/// An image at one unit a pixel, as seen from one side.
struct Picture {
    SharedImage image;
    /// The pixel, from the top left corner as drawn, that lies on the object's position.
    Vec2 anchor{};
    bool flipX = false;
};

/// A picture that stands upright in three dimensions and faces the camera.
struct Billboard {
    /// Evenly round the object, anticlockwise from above; the first shows its front. Never empty.
    std::shared_ptr<const std::vector<Picture>> views;
    Vec3 offset{};
    /// A negative height hangs it upside down.
    Vec2 scale{1};
    float opacity = 1;
    /// 1 is full brightness.
    float light = 1;
    /// Of several in one place, the highest is in front.
    int order = 0;
};

/// One of the objects that a pattern makes.
struct LookPart {
    /// The `ObjectType::key` whose look it has.
    std::string type;
    Vec3 offset{};
};

/// How something appears, relative to its own position. Later sprites draw over earlier ones.
struct Look {
    std::vector<Shape> shapes;
    std::vector<Sprite> sprites;
    /// With none, and no billboards or parts, a viewport draws a marker.
    std::vector<Model> models;
    std::vector<Billboard> billboards;
    std::vector<LookPart> parts;
};

} // namespace diorama
