#include "plugins/galaxy/types/built_in.h"

#include "plugins/galaxy/files/fields.h"
#include "plugins/galaxy/files/table_kinds.h"
#include "plugins/galaxy/types/object_database.h"

#include <algorithm>

namespace diorama::galaxy {

std::span<const BuiltInType> builtInTypes() {
    constexpr std::string_view area = "AreaObjInfo";
    constexpr std::string_view camera = "CameraCubeInfo";
    constexpr std::string_view turnsSwitch = "Turns SW_A on when the player comes in.";
    constexpr std::string_view kills = "The player who comes in loses a life.";
    constexpr std::string_view setsCamera = "Brings in a camera while the player is inside.";
    static const std::vector<BuiltInType> types{
        {startType, "Player start", "StartInfo", "Where the player comes in; play begins at MarioNo 0."},
        {railPointType, railPointType, railPointTable,
         "Starts a new rail. Duplicate a point to add another after it."},
        {"GlobalPointGravity", "Point gravity", gravityTable,
         "Pulls toward its middle, as a round planet does."},
        {"GlobalPlaneGravity", "Plane gravity", gravityTable, "Pulls along its own down, within a sphere."},
        {"GlobalPlaneGravityInBox",
         "Plane gravity in a box",
         gravityTable,
         "Pulls along its own down, within a box.",
         0,
         {"Base distance", "Distance axis"}},
        {"GlobalPlaneGravityInCylinder",
         "Plane gravity in a cylinder",
         gravityTable,
         "Pulls along its own down, within a cylinder.",
         0,
         {"Base distance"}},
        {"GlobalCubeGravity",
         "Cube gravity",
         gravityTable,
         "Pulls toward the nearest point of a box.",
         0,
         {"X sides", "Y sides", "Z sides"}},
        {"GlobalDiskGravity",
         "Disk gravity",
         gravityTable,
         "Pulls toward a flat disk.",
         0,
         {"Both sides", "Rim pulls", "Sector"}},
        {"GlobalDiskTorusGravity",
         "Ring gravity",
         gravityTable,
         "Pulls toward a flat ring.",
         0,
         {"Both sides", "Rims", "Width"}},
        {"GlobalSegmentGravity",
         "Segment gravity",
         gravityTable,
         "Pulls toward a line, as a capsule does.",
         0,
         {"Ends", "Sector"}},
        {"GlobalConeGravity",
         "Cone gravity",
         gravityTable,
         "Pulls toward the slant of a cone.",
         0,
         {"Base pulls", "Top cut"}},
        {"GlobalWireGravity", "Wire gravity", gravityTable, "Pulls toward its rail.", 0, {"Stretches"}},
        {"SwitchCube", "Switch box", area, turnsSwitch, 1},
        {"SwitchSphere", "Switch sphere", area, turnsSwitch, 1},
        {"SwitchCylinder", "Switch cylinder", area, turnsSwitch, 1},
        {"SwitchArea", "Switch area", area, turnsSwitch, 2},
        {"DeathCube", "Death box", area, kills, 1},
        {"DeathSphere", "Death sphere", area, kills, 1},
        {"DeathCylinder", "Death cylinder", area, kills, 1},
        {"DeathArea", "Death area", area, kills, 2},
        {"RestartCube", "Checkpoint box", area,
         "After losing a life, the player starts at the MarioNo in Obj_arg0.", 1},
        {"CubeCameraBox", "Camera box", camera, setsCamera, 1},
        {"CubeCameraSphere", "Camera sphere", camera, setsCamera, 1},
        {"CubeCameraCylinder", "Camera cylinder", camera, setsCamera, 1},
        {"CubeCameraBowl", "Camera bowl", camera, setsCamera, 1},
        {"CameraArea", "Camera area", camera, setsCamera, 2}};
    return types;
}

std::string_view tableFor(const Stage& stage, std::string_view name) {
    if (const auto known = std::ranges::find(builtInTypes(), name, &BuiltInType::name);
        known != builtInTypes().end())
        return known->table;
    for (const auto& row : placedRows(stage))
        if (row.text("name") == name)
            return row.table->name;
    if (stage.database)
        if (const auto known = stage.database->objects.find(name); known != stage.database->objects.end())
            if (const auto* kind = findPlacementTable(known->second.tables[stage.game - 1]))
                return kind->name;
    return std::ranges::count(stage.zones, name, &Zone::name) != 0 ? zoneTable : objectTable;
}

} // namespace diorama::galaxy
