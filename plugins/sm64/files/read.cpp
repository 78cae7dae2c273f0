#include "plugins/sm64/files/read.h"

#include "core/base/words.h"
#include "core/c/written/source_text.h"
#include "core/document/same_sources.h"
#include "plugins/sm64/checks/checks.h"
#include "plugins/sm64/files/blocks.h"
#include "plugins/sm64/files/placements.h"
#include "plugins/sm64/files/terrain.h"
#include "plugins/sm64/files/warps.h"
#include "plugins/sm64/models/mesh_builder.h"
#include "plugins/sm64/models/model_library.h"
#include "plugins/sm64/surfaces/state.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// An area has 256 numbers for its nodes.
constexpr std::size_t mostWarpsInArea = 1000;
/// Of the collision and the models of all areas. Meshes that are imported have their own limit.
constexpr std::size_t mostTriangles = 1'000'000;

/// From `COL_INIT()` to the last `COL_TRI_STOP()`. No file if those are not written out in one.
Span triangleSpanOf(const DataArray& array) {
    const auto& commands = array.commands;
    const auto stop = std::find_if(commands.rbegin(), commands.rend(),
                                   [](const Command& command) { return command.name == "COL_TRI_STOP"; });
    if (stop == commands.rend() || !stop->isInPlace || commands[0].name != "COL_INIT" ||
        !commands[0].isInPlace || commands[0].span.file != stop->span.file)
        return {};
    return {stop->span.file, commands[0].span.offset, stop->span.end() - commands[0].span.offset};
}

/// Adds those of its model to `triangleCount`.
/// Scanned files that have not changed are shared with `previous`, so an array's address tells its contents.
std::shared_ptr<const Ground> groundOf(const Reading& reading, const AreaLayout* area,
                                       const Reading* previous, std::size_t& triangleCount) {
    const auto& layout = reading.layout;
    Ground ground{area ? area->collision : nullptr};
    if (const auto first = std::ranges::find(layout.arrays, ArrayKind::Collision, &DataArray::kind);
        !area && first != layout.arrays.end())
        ground.array = *first;
    std::vector<FileId> meshFiles;
    for (const auto& entry : reading.meshes.entries) {
        if (!entry.mesh ||
            (area && entry.use.area.value_or(layout.areas[layout.startArea].number) != area->number))
            continue;
        if (entry.use.role == MeshRole::Scenery)
            ground.scenery.push_back(entry.mesh);
        if (entry.use.role == MeshRole::Collision) {
            ground.collisionMeshes.push_back(entry.mesh);
            meshFiles.push_back(entry.use.file);
        }
    }
    const bool drawsGeoLayout = area && ground.scenery.empty();
    if (drawsGeoLayout)
        for (const auto& model :
             reading.models->posed({.source = area->begin->arguments[1].name}, nullptr, 0))
            if (!model.facesCamera)
                ground.scenery.push_back(model.mesh);
    for (const auto& mesh : ground.scenery)
        triangleCount += drawsGeoLayout ? mesh->vertices.size() / 3 : 0;
    if (drawsGeoLayout && !ground.scenery.empty() &&
        ground.scenery[0]->vertices.size() / 3 >= MeshBuilder::mostTriangles)
        ground.diagnostics.warning(area->begin->span,
                                   "only the first {} triangles of this area's model are drawn",
                                   MeshBuilder::mostTriangles);
    if (previous)
        for (const auto& old : previous->grounds)
            if (old->array == ground.array && old->collisionMeshes == ground.collisionMeshes &&
                old->scenery == ground.scenery)
                return old;

    if (ground.array)
        ground.collision = readCollision(*ground.array, *layout.facts, ground.diagnostics);
    auto& triangles = ground.collision.triangles;
    if (!meshFiles.empty()) {
        triangles.clear();
        if (!ground.array || !triangleSpanOf(*ground.array).file)
            ground.diagnostics.error(
                {meshFiles[0]}, "this mesh has no collision array to fill; give its area a TERRAIN whose "
                                "array has COL_INIT(), COL_VERTEX_INIT(0), COL_TRI_STOP() and COL_END()");
    }
    for (std::size_t at = 0; at < meshFiles.size(); ++at)
        for (const auto& triangle :
             trianglesOf(*ground.collisionMeshes[at], meshFiles[at], ground.diagnostics))
            triangles.push_back(triangle);
    ground.terrain = terrainOf(ground.collision, ground.scenery);
    return std::make_shared<const Ground>(std::move(ground));
}

/// False, with an error, if the areas hold too much.
bool addGrounds(Reading& reading, const Reading* previous, Diagnostics& diagnostics) {
    const auto& areas = reading.layout.areas;
    std::size_t triangles = 0;
    for (std::size_t at = 0; at < std::max<std::size_t>(areas.size(), 1); ++at) {
        const auto* area = areas.empty() ? nullptr : &areas[at];
        const auto& ground = *reading.grounds.emplace_back(groundOf(reading, area, previous, triangles));
        diagnostics.append(ground.diagnostics);
        triangles += ground.collision.triangles.size();
        if (area && triangles > mostTriangles)
            diagnostics.error(area->begin->span, "with this area, the level has more than {} triangles",
                              mostTriangles);
        else if (area && area->warps.size() > mostWarpsInArea)
            diagnostics.error(area->begin->span, "this area has more than {} warps", mostWarpsInArea);
        else
            continue;
        return false;
    }
    return true;
}

Patches meshPatches(const Reading& reading) {
    Patches patches;
    for (const auto& ground : reading.grounds) {
        const auto span =
            ground->array && !ground->collisionMeshes.empty() ? triangleSpanOf(*ground->array) : Span();
        if (!span.file || std::ranges::find(patches, span, &Patch::span) != patches.end())
            continue;
        const SourceText text(span.file, *reading.texts.at(span.file));
        const auto separator = "," + text.lineEndAt(span.offset) + text.indentAt(span.offset);
        patches.push_back({span, triangleCommands(ground->collision.triangles, separator)});
    }
    return patches;
}

std::map<FileId, Bytes> patchedSources(const Reading& reading, const Patches& patches) {
    std::map<FileId, Patches> byFile;
    for (const auto& patch : patches)
        byFile[patch.span.file].push_back(patch);
    std::map<FileId, Bytes> sources;
    for (const auto& [file, own] : byFile)
        sources[file] = std::make_shared<std::string>(patched(*reading.texts.at(file), 0, own));
    return sources;
}

std::vector<Selector> selectorsOf(const Reading& reading) {
    const auto& layout = reading.layout;
    Selector areas{.name = "area", .initial = layout.startArea, .field = "area"};
    for (const auto& area : layout.areas)
        areas.choices.push_back({fmt::format("Area {}", area.number), area.number});
    if (areas.choices.empty())
        areas.choices.push_back({"Area 1", 1});
    for (const auto& ground : reading.grounds)
        areas.terrains.push_back(ground->terrain);
    Selector acts{.name = "act"};
    for (int act = 1; act <= 6; ++act)
        acts.choices.push_back({fmt::format("Act {}", act), act});
    return {std::move(areas), std::move(acts)};
}

std::vector<Field> settingsOf(const Reading& reading) {
    std::vector<Field> settings{{"dialect", reading.isHacker ? "HackerSM64" : "decompilation"}};
    for (std::size_t at = 0; at < reading.layout.areas.size(); ++at) {
        const auto& area = reading.layout.areas[at];
        settings.push_back(
            {fmt::format("area {}", area.number),
             fmt::format("{}, {}", counted(std::ssize(reading.grounds[at]->collision.triangles), "triangle"),
                         counted(std::ssize(area.warps), "warp")),
             area.begin->span});
    }
    if (const auto missing = reading.models->missingPictures(); !missing.empty())
        settings.push_back(
            {"textures", fmt::format("{} missing, such as {}", missing.size(), missing.front().name())});
    return settings;
}

std::vector<Budget> budgetsOf(const Reading& reading) {
    std::vector<Budget> budgets;
    // HackerSM64 sizes its pools to fit.
    for (std::size_t at = 0; !reading.isHacker && at < reading.layout.areas.size(); ++at) {
        const auto name = fmt::format("area {}", reading.layout.areas[at].number);
        const auto& collision = reading.grounds[at]->collision;
        budgets.push_back({name + " collision",
                           std::ssize(collision.triangles) + std::ssize(reading.blocks[at]), surfaceLimit,
                           "triangles"});
        if (!collision.water.empty())
            budgets.push_back({name + " water", std::ssize(collision.water), waterBoxLimit, "boxes"});
    }
    return budgets;
}

/// "level_bob_entry" is bob.
std::string nameOf(const Project& project, const Layout& layout) {
    if (!layout.entry)
        return project.files.empty() ? "level" : std::string(project.files[0].name());
    std::string_view name = layout.entry->name;
    if (name.starts_with("level_"))
        name.remove_prefix(std::string_view("level_").size());
    if (name.ends_with("_entry"))
        name.remove_suffix(std::string_view("_entry").size());
    return name.empty() ? "level" : std::string(name);
}

bool placesObjects(const ScannedFile& file) {
    return file.has(ArrayKind::LevelScript) || file.has(ArrayKind::MacroObject) ||
           file.has(ArrayKind::Collision);
}

/// False if placements may be missing. What is wrong with behaviours is the compiler's to say.
bool reportScans(const Reading& reading, const Reading* previous, Diagnostics& diagnostics) {
    bool isWhole = true;
    for (const auto& file : reading.scanned) {
        const auto& text = file->texts.at(file->file);
        // An unclosed comment can hide the very array that tells a file's kind.
        const bool placedBefore = previous && std::ranges::any_of(previous->scanned, [&](const auto& old) {
                                      return old->file == file->file && placesObjects(*old);
                                  });
        const bool isUnreadable = !text || text->find('\0') != std::string::npos;
        if (!isUnreadable && !placedBefore && !placesObjects(*file) &&
            text->find("LevelScript") == std::string::npos)
            continue;
        diagnostics.append(file->diagnostics);
        isWhole = isWhole && !file->diagnostics.hasErrors();
    }
    return isWhole;
}

} // namespace

const Reading& readingOf(const Level& level) {
    return *std::any_cast<const std::shared_ptr<const Reading>&>(level.native);
}

bool isHackerProject(const Project& project, const Layout& layout, const FileReader& files) {
    return layout.hackerCommand ||
           std::ranges::any_of(project.defines,
                               [](const auto& name) { return name.starts_with("HACKERSM64"); }) ||
           (!project.root.empty() && files.read(FileId(project.root + "/include/config/config_world.h")));
}

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics) {
    const auto* before = previous ? &readingOf(*previous) : nullptr;
    const auto reading = std::make_shared<Reading>();
    const bool isSameProject = before && haveSameSources(previous->project, project);
    reading->scanned =
        scanFiles(project.files, project, files, isSameProject ? before->scanned : ScannedFiles());
    if (!reportScans(*reading, before, diagnostics))
        return std::nullopt;
    const auto& layout = reading->layout = layOut(reading->scanned);
    reading->isHacker = isHackerProject(project, layout, files);
    reading->models = isSameProject && before->layout.entry
                          ? before->models
                          : std::make_shared<const ModelLibrary>(
                                project, *layout.facts, layout.entry ? layout.entry->span.file : FileId());
    reading->meshes = importMeshes(project, files, before ? &before->meshes : nullptr, diagnostics);
    for (const auto& use : project.meshes)
        if (use.area && !layout.findArea(*use.area))
            diagnostics.warning({use.file}, "this mesh is for area {}, which the level does not have",
                                *use.area);
    if (!addGrounds(*reading, before, diagnostics))
        return std::nullopt;

    reading->blocks = blocksByArea(project, layout, diagnostics);
    Level level{.project = project,
                .name = nameOf(project, layout),
                .schema = schemaOf(layout, reading->isHacker),
                .terrain = reading->grounds[layout.startArea]->terrain,
                .settings = settingsOf(*reading),
                .files = reading->meshes.files(),
                .native = std::shared_ptr<const Reading>(reading),
                .selectors = selectorsOf(*reading)};
    level.placements.reserve(layout.entries.size());
    for (const auto& entry : layout.entries) {
        level.placements.push_back(placementOf(entry, layout, reading->isHacker, diagnostics));
        checkValues(entry, reading->isHacker, diagnostics);
    }
    level.links = warpLinks(level);
    level.budgets = budgetsOf(*reading);
    for (const auto& file : reading->scanned) {
        reading->texts.insert(file->texts.begin(), file->texts.end());
        level.scripts.push_back(file->file);
    }
    // Behaviours come first, since they are what people open.
    std::ranges::stable_sort(level.scripts, {}, [&](FileId file) {
        const auto& scanned = **std::ranges::find(reading->scanned, file, &ScannedFile::file);
        const bool behaves = scanned.hasFunctions || scanned.has(ArrayKind::BehaviorScript);
        return behaves && !placesObjects(scanned) ? 0 : scanned.has(ArrayKind::LevelScript) ? 1 : 2;
    });
    for (const auto& [file, text] : reading->texts)
        level.files.push_back(file);
    return level;
}

std::map<FileId, Bytes> sourcesWithMeshes(const Reading& reading, Diagnostics& diagnostics) {
    auto patches = meshPatches(reading);
    std::ranges::move(blockPatches(reading, diagnostics), std::back_inserter(patches));
    return patchedSources(reading, patches);
}

std::map<FileId, Bytes> sourcesIncludingMeshes(const Reading& reading) {
    auto patches = meshPatches(reading);
    std::map<FileId, Bytes> sources;
    for (auto& patch : patches) {
        const auto name = fmt::format("mesh{}", sources.size());
        sources[FileId(":/sm64/include/" + name)] = std::make_shared<std::string>(std::move(patch.text));
        patch.text = fmt::format("\n#include <{}>\n", name);
        patch.text.resize(patch.span.length, ' ');
    }
    sources.merge(patchedSources(reading, patches));
    return sources;
}

} // namespace diorama::sm64
