#include "plugins/sm64/files/blocks.h"

#include "core/c/written/source_text.h"

#include <glm/common.hpp>

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr double largestCoordinate = 32767;

SourceText textOf(const Reading& reading, Span span) {
    return {span.file, *reading.texts.at(span.file)};
}

/// The game reads any number of lists of vertices, each with its triangles.
std::optional<Patch> additionTo(const DataArray& array, const std::vector<CollisionTriangle>& triangles,
                                const Reading& reading) {
    const auto next = std::ranges::find_if(array.commands, [](const Command& command) {
        return command.name == "COL_SPECIAL_INIT" || command.name == "COL_WATER_BOX_INIT" ||
               command.name == "COL_END";
    });
    if (next == array.commands.end() || !next->isInPlace)
        return std::nullopt;
    const auto text = textOf(reading, next->span);
    return text.linesBefore(next->span.offset, triangleCommands(triangles, ",\n") + ",",
                            text.indentAt(next->span.offset));
}

Patches newTerrain(const AreaLayout& area, const std::vector<CollisionTriangle>& triangles,
                   const Reading& reading) {
    const auto& script = area.script->span;
    const auto& source = *reading.texts.at(script.file);
    const auto lineStart = source.find_last_of("\r\n", script.offset) + 1;
    const auto name = fmt::format("{}_area_{}_blocks", area.script->name, area.number);
    const auto text = textOf(reading, script);
    return {text.linesBefore(text.commentStart(lineStart + text.indentAt(lineStart).size()),
                             fmt::format("#include \"surface_terrains.h\"\n\nstatic const Collision {}[] = "
                                         "{{\n    {},\n    COL_END(),\n}};\n\n",
                                         name, triangleCommands(triangles, ",\n    "))),
            textOf(reading, area.begin->span)
                .insertionAfter(area.begin->span, fmt::format("TERRAIN({})", name), true)};
}

bool uses(const AreaLayout& area, std::string_view command) {
    const auto& commands = area.script->commands;
    return std::any_of(area.begin, area.end ? area.end : commands.data() + commands.size(),
                       [&](const Command& own) { return own.name == command; });
}

} // namespace

std::vector<std::vector<CollisionTriangle>> blocksByArea(const Project& project, const Layout& layout,
                                                         Diagnostics& diagnostics) {
    std::vector<std::vector<CollisionTriangle>> all(std::max<std::size_t>(layout.areas.size(), 1));
    for (const auto& block : project.blocks) {
        const auto* area = block.area ? layout.findArea(*block.area) : nullptr;
        if (block.area && !area && !layout.areas.empty()) {
            diagnostics.warning({project.manifest}, "a block is in area {}, which the level does not have",
                                *block.area);
            continue;
        }
        std::vector<CollisionTriangle> own;
        bool fits = true;
        for (auto corners : trianglesOf(block)) {
            for (auto& corner : corners) {
                corner = glm::round(corner);
                fits = fits && glm::clamp(corner, -largestCoordinate, largestCoordinate) == corner;
            }
            if (own.emplace_back(CollisionTriangle{.corners = corners, .span = {project.manifest}})
                    .normal() == Vec3())
                own.pop_back();
        }
        auto& triangles = all[area ? area - layout.areas.data() : layout.startArea];
        if (fits)
            triangles.insert(triangles.end(), own.begin(), own.end());
        else
            diagnostics.warning({project.manifest},
                                "the block at {}, {}, {} is left out: collision reaches only {}",
                                block.position.x, block.position.y, block.position.z, largestCoordinate);
    }
    return all;
}

Patches blockPatches(const Reading& reading, Diagnostics& diagnostics) {
    const auto& areas = reading.layout.areas;
    Patches patches;
    for (std::size_t at = 0; at < reading.blocks.size(); ++at) {
        const auto& triangles = reading.blocks[at];
        if (triangles.empty())
            continue;
        const auto* array = reading.grounds[at]->array;
        const auto* area = areas.empty() ? nullptr : &areas[at];
        if (auto patch = array ? additionTo(*array, triangles, reading) : std::nullopt) {
            patches.push_back(std::move(*patch));
            if (area && uses(*area, "ROOMS"))
                diagnostics.warning(
                    area->begin->span,
                    "add a room to this area's ROOMS table for each of its blocks' {} triangles",
                    triangles.size());
            if (std::ranges::count(areas, array, &AreaLayout::collision) > 1)
                diagnostics.warning(array->span,
                                    "several areas share '{}', so in the game they share their blocks too",
                                    array->name);
        } else if (!array && area && area->begin->isInPlace && !uses(*area, "TERRAIN")) {
            std::ranges::move(newTerrain(*area, triangles, reading), std::back_inserter(patches));
        } else {
            diagnostics.warning(area ? area->begin->span : triangles[0].span,
                                "the blocks are not exported, since their area's collision array is not "
                                "written out in the level's files");
        }
    }
    return patches;
}

} // namespace diorama::sm64
