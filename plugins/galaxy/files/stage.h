// What a level's files say, in the game's own terms: `Level::native` holds a shared pointer to a `Stage`.
#pragma once

#include "core/base/archive.h"
#include "core/geometry/rotation.h"
#include "core/level/level.h"
#include "exporters/jmap/table.h"
#include "exporters/kcl/kcl.h"
#include "exporters/mesh/mesh_import.h"

namespace diorama::galaxy {

struct ObjectDatabase;

/// The type of the rows of StartInfo, and that of the points of rails.
inline constexpr std::string_view startType = "Mario";
inline constexpr std::string_view railPointType = "Rail point";
/// The names of the ground that Diorama itself makes: of the blocks, and for a new type of platform.
inline constexpr std::string_view blocksName = "DioramaBlocks";
inline constexpr std::string_view slabName = "DioramaSlab";

inline constexpr RotationOrder rotationOrder{0, 1, 2};

/// A table of one zone.
struct StageTable {
    /// As the games spell it, such as "ObjInfo" or "CommonPathPointInfo".
    std::string name;
    /// 0 for Common, 1 for LayerA and so on. For the points of a rail: the rail's row.
    std::size_t layer = 0;
    std::shared_ptr<const jmap::Table> table;
    /// Row n is the placement `firstId + n`.
    PlacementId firstId = 0;
};

/// A zone where the galaxy puts it. One that is placed twice is here twice, with other ids.
struct Zone {
    std::string name;
    /// From the zone's own coordinates, which its tables hold, to the level's.
    Pose pose;
    Matrix3 turn{1};
    /// The placement tables in the order of the files, without the paths.
    std::vector<StageTable> tables;
    /// CommonPathInfo, which may be null, and the points of each of its rows, whose tables may be null.
    std::shared_ptr<const jmap::Table> rails;
    std::vector<StageTable> railPoints;
    /// For each of `Stage::scenarios`: bit 0 is set if the zone is there at all, bit 1 if LayerA is on, and
    /// so on.
    std::vector<std::uint32_t> layers;
    /// What a new table goes into: an archive or a folder. No file if its tables were named one by one.
    FileId home;

    Vec3 inLevel(const Vec3& point) const { return pose.position + turn * point; }
    bool has(const StageTable& table, std::size_t scenario) const {
        return (layers[scenario] >> table.layer & 1) != 0;
    }
    /// The row of `rails` whose `l_id` this is.
    std::optional<std::size_t> findRail(double id) const;
};

/// What the game loads by a model's name.
struct Body {
    /// Null if it has none, as for a mesh that is only a look.
    std::shared_ptr<const kcl::Collision> collision;
    /// The .pa table, with a row for each attribute of a prism. May be null.
    std::shared_ptr<const jmap::Table> attributes;
    /// To draw: the user's mesh, or else the collision's triangles.
    SharedMesh mesh;
    FileId source;
    /// The KCL file.
    Bytes bytes;

    Model model() const { return {.mesh = mesh, .isGround = collision != nullptr}; }
};

struct StageArchive {
    FileId file;
    std::shared_ptr<const Archive> archive;
    /// Its tables as they are now, new ones too.
    MemberChanges tables;
};

struct Stage {
    /// 1 or 2.
    int game = 1;
    /// Never empty. The first is the galaxy itself, where new objects go.
    std::vector<Zone> zones;
    /// Never empty. `LoadOptions::act` is one of the values. Without ScenarioData, 0 is Common alone, and 1
    /// to 16 add one layer.
    std::vector<NamedValue> scenarios;
    /// The C++ files.
    std::vector<FileId> sources;
    /// By name: loose .kcl files, the project's meshes, and what the game folder has for the names that are
    /// placed. A placement whose name has a body with collision, and no class, is ground that stands still.
    std::map<std::string, Body, std::less<>> bodies;
    /// The project's blocks as one piece of ground, in the level's own coordinates. Empty if there are none.
    std::optional<Body> blocks;
    /// The user's game folder, or empty.
    std::string root;
    /// Null if the user has none.
    std::shared_ptr<const ObjectDatabase> database;

    // What exporting, and the next reading, need.
    std::vector<StageArchive> archives;
    std::map<FileId, std::shared_ptr<const jmap::Table>> tables;
    ImportedMeshes meshes;
    std::vector<Block> blockShapes;
    jmap::Names columnNames;

    /// An index into `scenarios`: the first, for none or one that there is not.
    std::size_t scenarioIndex(std::optional<int> act) const;
};

const Stage& stageOf(const Level& level);

/// From `Stage::bodies`, or else from ObjectData/NAME.arc in the game folder.
std::optional<Body> findBody(const Stage& stage, std::string_view name, const FileReader& files,
                             Diagnostics& diagnostics);

} // namespace diorama::galaxy
