#include "plugins/opensnes/files/read.h"

#include "core/base/layered_readers.h"
#include "core/base/lists.h"
#include "plugins/opensnes/files/placements.h"
#include "plugins/opensnes/files/roles.h"
#include "plugins/opensnes/runtime/numbers.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

using SharedReading = std::shared_ptr<const Reading>;

bool isCurrent(const Reading& reading, const FileReader& files) {
    return std::ranges::all_of(reading.inputs,
                               [&](const auto& input) { return files.read(input.first) == input.second; });
}

FileId overlookedTileNumbers(const Scenery& scenery, const Project& project, const FileReader& files) {
    if (!scenery.picture.file || firstWithRole(project.files, Role::TileNumbers, files))
        return {};
    const auto file = siblingOf(scenery.picture.file, ".map", files);
    Diagnostics ignored;
    const auto numbers = snes::readWords(file, files, ignored).value_or(snes::Words());
    for (std::size_t tile = 0; tile < std::min(numbers.size(), scenery.definitions.size()); ++tile)
        if ((numbers[tile] & cellTile) != tile)
            return file;
    return {};
}

bool readFromMap(FileId file, const FileReader& files, Reading& reading, const Level& level) {
    reading.map = tiled::readMap(file, files, reading.diagnostics);
    if (!reading.map)
        return false;
    for (const auto& layer : reading.map->layers)
        if (!reading.entities && layer.kind == tiled::Layer::Kind::Objects &&
            layer.name.value == entitiesName)
            reading.entities = &layer;
    reading.scenery = sceneryOfMap(*reading.map, level.project, files, reading.diagnostics);
    reading.overlookedTileNumbers = overlookedTileNumbers(reading.scenery, level.project, files);
    return true;
}

bool readFromTables(const FileReader& files, Reading& reading, Level& level) {
    const auto& named = level.project.files;
    reading.cellFiles = withRole(named, Role::Cells, files);
    reading.attributeFile = firstWithRole(named, Role::Attributes, files);
    reading.definitionFile = firstWithRole(named, Role::Definitions, files);
    reading.objectFile = firstWithRole(named, Role::Objects, files);
    reading.scenery = sceneryOfTables(level.project, files, reading.diagnostics);
    if (!reading.objectFile)
        return true;
    const auto rows = snes::readObjects(reading.objectFile, files, reading.diagnostics);
    if (rows)
        level.placements = placementsOf(*rows, reading.objectFile);
    return rows.has_value();
}

void addTerrain(Level& level, Reading& reading, const Level* previous) {
    const auto* before = previous ? &readingOf(*previous) : nullptr;
    const auto& scenery = reading.scenery;
    reading.sheet =
        before && before->scenery.picture == scenery.picture ? before->sheet : tilesheetOf(scenery.picture);
    if (before && before->scenery == scenery)
        level.terrain = previous->terrain;
    else if (scenery.columns != 0)
        level.terrain = std::make_shared<const Terrain>(terrainOf(scenery, reading.sheet));
}

std::vector<Budget> budgetsOf(const Level& level, const Scenery& scenery) {
    return {{"object table", std::ssize(level.placements), static_cast<std::int64_t>(level.placementLimit),
             "entries"},
            {"map", std::int64_t{scenery.columns} * scenery.rows, mostCells, "cells"},
            {"map height", scenery.rows, mostRows, "rows"},
            {"tileset", std::ssize(scenery.attributes), mostTiles, "tiles"}};
}

std::vector<Field> settingsOf(const Scenery& scenery) {
    if (scenery.layers.empty())
        return {};
    return {{"size", fmt::format("{} × {} px", scenery.columns * tileSize, scenery.rows * tileSize)},
            {"cells", fmt::format("{} × {}", scenery.columns, scenery.rows)},
            {"tiles", static_cast<std::int64_t>(scenery.attributes.size())},
            {"collision layer", scenery.layers[scenery.solidLayer].name}};
}

} // namespace

const Reading& readingOf(const Level& level) {
    return *std::any_cast<const SharedReading&>(level.native);
}

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics) {
    if (previous && previous->project == project && isCurrent(readingOf(*previous), files)) {
        diagnostics.append(readingOf(*previous).diagnostics);
        return *previous;
    }
    const auto reading = std::make_shared<Reading>();
    const RecordingReader recorder(files, reading->inputs);
    const auto map = firstWithRole(project.files, Role::TiledMap, recorder);
    Level level{.project = project,
                .schema = placementSchema(static_cast<bool>(map)),
                .placementLimit = mostObjects,
                .scripts = withRole(project.files, Role::Script, files),
                .files = project.files};
    const bool readable =
        map ? readFromMap(map, recorder, *reading, level) : readFromTables(recorder, *reading, level);
    diagnostics.append(reading->diagnostics);
    if (!readable)
        return std::nullopt;
    if (reading->entities)
        level.placements = placementsOf(*reading->entities);
    const auto namesake = map ? map : reading->objectFile ? reading->objectFile : reading->attributeFile;
    level.name = stemOf(namesake || project.files.empty() ? namesake : project.files.front());
    level.settings = settingsOf(reading->scenery);
    level.budgets = budgetsOf(level, reading->scenery);
    addTerrain(level, *reading, previous);
    for (const auto& [file, bytes] : reading->inputs)
        addOnce(level.files, file);
    level.native = SharedReading(reading);
    return level;
}

std::optional<Level> readSomeObjects(const Project& project, const FileReader& files,
                                     std::span<const std::size_t> indices, Diagnostics& diagnostics) {
    const auto map = firstWithRole(project.files, Role::TiledMap, files);
    const auto reading = std::make_shared<Reading>();
    Level level{.project = project, .schema = placementSchema(true), .native = SharedReading(reading)};
    const bool readable = map && readFromMap(map, files, *reading, level);
    diagnostics.append(reading->diagnostics);
    if (!readable)
        return std::nullopt;
    for (const auto index : indices)
        if (reading->entities && index < reading->entities->objects.size())
            level.placements.push_back(placementOf(index + 1, reading->entities->objects[index]));
    return level;
}

} // namespace diorama::opensnes
