#pragma once

#include "core/document/project.h"
#include "core/geometry/tile_grid.h"
#include "core/level/schema.h"
#include "core/level/shape.h"

#include <any>
#include <functional>
#include <map>

namespace diorama {

/// Unique in a level, and as lasting as the file's format allows.
using PlacementId = std::uint64_t;

struct Field {
    std::string name;
    /// As the engine will see it.
    Value value;
    /// No file where the field is not written and has its fallback.
    Span span;
    /// It can be seen but not set, as where another tool generates it. `Engine::patch` says why.
    bool isLocked = false;
};

/// A point that can be dragged apart from its owner, such as a patrol point or a curve's handle.
struct Grip {
    std::string name;
    /// In the level.
    Vec3 position{};
    /// The owner's fields that hold it, stored as its own position is. One that is empty cannot change.
    std::array<std::string, 3> fields;
    /// Drawn with a line to its owner.
    bool tethered = false;
};

struct Placement {
    PlacementId id = 0;
    /// The same as the fields `type`, `x`, `y` and `z`, unless the level has a `storedPose`.
    std::string type;
    Vec3 position{};
    Span span;
    /// The fields of the schema that it has, in that order; then those that the schema lacks, as text.
    std::vector<Field> fields;
    /// The shapes of its own fields, relative to `position`.
    std::vector<Shape> shapes;
    /// The same as `Description::rotationFields`, in degrees, and as `Description::scaleFields`.
    Vec3 rotation{};
    Vec3 scale{1};
    /// For each of `Level::selectors`: bit n is set if it appears under choice n. Missing ones count as set.
    std::vector<std::uint32_t> presence;
    std::vector<Grip> grips;
    /// A part of something else, such as a point of a path: `list` prints it only with `--all`.
    bool isDetail = false;
    /// Where it is kept, if the level has several such places: a zone, a table, a file.
    std::string group;

    const Field* find(std::string_view name) const;
};

/// How far the preview of something can be trusted.
enum class Trust : std::uint8_t { Recorded, FromSource, Approximate };

/// A value that belongs to a type, and that `Edit::SetAttribute` changes.
struct Attribute {
    /// Never null. Its name is unique in the type.
    std::shared_ptr<const FieldSchema> schema;
    /// In the schema's unit.
    Value value;
    /// The text that set it; no file where it has its default.
    Span span;
    /// The heading that it goes under.
    std::string group;
};

/// Reads a member by its path, such as "settings.height". Empty if there is no such path.
using MemberLookup = std::function<std::optional<Value>(std::string_view path)>;

struct ObjectType {
    /// As a placement names it.
    std::string key;
    /// For people; unique in a level.
    std::string title;
    std::string category;
    std::string help;
    Trust trust = Trust::FromSource;
    /// Its behaviour.
    Span span;
    /// The columns of `types`, `name` first. A span leads to what the value names.
    std::vector<Field> fields;
    Look look;
    std::vector<Attribute> attributes;
    /// What some of its placements' fields mean for this type: the label, help, kind and names to show.
    std::vector<FieldSchema> fieldMeanings;
    /// For the columns of `types` that are not in `fields`. May be empty.
    MemberLookup member;
    /// False for one that only other objects make; the palette leaves it out.
    bool placeable = true;
    /// The first thing that keeps its objects from running, and where that is; empty if they run.
    std::string whyNotRunning;
    Span whereStopped;
};

/// One of the game's own ways to choose what a level holds. It filters the view and the preview.
struct Selector {
    /// "act" or "area", as in `LoadOptions`.
    std::string name;
    /// At most 32.
    std::vector<NamedValue> choices;
    std::size_t initial = 0;
    /// Empty, or one for each choice, in place of `Level::terrain`.
    std::vector<std::shared_ptr<const Terrain>> terrains;
    /// The field that a new placement must be given the chosen value in, if there is one.
    std::string field;
    /// For people, where the game has another word than `name`.
    std::string label;
};

/// Where a placement is and how it is turned, in degrees.
struct Pose {
    Vec3 position{};
    Vec3 rotation{};
};

/// A line through the level, such as a rail or a patrol route.
struct Path {
    /// Close enough together to draw as straight lines.
    std::vector<Vec3> points;
    /// It is lit while one of these is selected.
    std::vector<PlacementId> users;
};

/// One placement acts on another, as through a switch.
struct Link {
    PlacementId from = 0;
    PlacementId to = 0;
    std::string label;
    /// The field of `from` that makes it, if one does.
    std::string field;
};

/// The direction of a force at one place.
struct Arrow {
    Vec3 from{};
    Vec3 to{};
};

/// How much of something that the console has only so much of is in use.
struct Budget {
    std::string name;
    std::int64_t used = 0;
    std::int64_t limit = 0;
    /// Plural: "cycles", "bytes", "entries".
    std::string unit;
};

/// What the documents say, in no engine's terms. Never edited: an edit patches the files, which are read
/// again.
struct Level {
    Project project;
    std::string name;
    std::vector<FieldSchema> schema;
    /// In file order, which is spawn order.
    std::vector<Placement> placements;
    /// The most that the engine takes; 0 for no limit.
    std::size_t placementLimit = 0;
    std::shared_ptr<const Terrain> terrain;
    /// Facts about the whole level, for display.
    std::vector<Field> settings;
    /// The behaviour sources.
    std::vector<FileId> scripts;
    /// Every file that it was read from, or would have been if it existed.
    std::vector<FileId> files;
    /// The plugin's own reading of the files.
    std::any native;
    std::vector<Selector> selectors;
    /// Where the files hold several levels: the names that `Project::map` can take, and this one's.
    std::vector<std::string> maps;
    std::string map;
    std::vector<Path> paths;
    std::vector<Link> links;
    /// What `Engine::readTable` can show.
    std::vector<FileId> tables;
    /// For an engine that stores a pose relative to something, such as the floor or a zone: the values of the
    /// position and rotation fields that give `placement` this pose in the level. A new placement has no
    /// id, and may have only its type. Empty where the fields are the pose.
    std::function<Pose(const Placement& placement, const Pose& pose)> storedPose;
    /// For the columns of `list` that are not fields, by path. Empty if there is no such path. May be empty.
    std::function<std::optional<Value>(const Placement& placement, std::string_view path)> member;
    /// Of the tables that it exports.
    std::vector<Budget> budgets;

    const Placement* find(PlacementId id) const;
    const FieldSchema* findSchema(std::string_view field) const;
};

/// What only running the behaviours can tell.
struct Survey {
    std::vector<ObjectType> types;
    /// False if the run ended before every type could be known.
    bool complete = false;
    /// At rest. A placement that is not here looks like its type.
    std::map<PlacementId, Look> looks;
    /// The engine's camera as play begins: its screen and culling boxes.
    std::vector<Shape> cameraShapes;
    /// For each placement that exerts a force: samples, in level coordinates, of the sum of all of them near
    /// it.
    std::map<PlacementId, std::vector<Arrow>> forces;
    /// The player's body, to judge others by. Empty where `Description::playerType` has a look of its own.
    Look player;

    const ObjectType* findType(std::string_view key) const;
};

} // namespace diorama
