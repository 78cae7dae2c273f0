#pragma once

#include "core/document/project.h"
#include "core/geometry/tile_grid.h"
#include "core/level/schema.h"
#include "core/level/shape.h"

#include <any>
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
};

struct Placement {
    PlacementId id = 0;
    /// The same as the fields `type`, `x`, `y` and `z`.
    std::string type;
    Vec3 position{};
    Span span;
    /// Every field of the schema, in its order; then those that it does not know, as text.
    std::vector<Field> fields;
    /// The shapes of its own fields, relative to `position`.
    std::vector<Shape> shapes;
    /// The same as `Description::rotationFields`, in degrees, and as `Description::scaleFields`.
    Vec3 rotation{};
    Vec3 scale{1};
    /// For each of `Level::selectors`: bit n is set if it appears under choice n. Missing ones count as set.
    std::vector<std::uint32_t> presence;

    const Field* find(std::string_view name) const;
};

/// How far the preview of something can be trusted.
enum class Trust : std::uint8_t { Recorded, FromSource, Approximate };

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

    const ObjectType* findType(std::string_view key) const;
};

} // namespace diorama
