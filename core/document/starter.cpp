#include "core/document/starter.h"

#include "core/base/resources.h"
#include "core/base/write_files.h"
#include "core/document/workspace.h"

#include <algorithm>
#include <filesystem>

namespace diorama {
namespace {

std::optional<FileId> writeFolder(const Description& description, std::string_view folder, bool withTests,
                                  Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto prefix = description.starterFolder + '/';
    const auto inFolder = [&](std::string_view name) { return FileId(fmt::format("{}/{}", folder, name)); };
    std::vector<FileWrite> writes;
    for (const auto& resource : resources())
        if (resource.name.starts_with(prefix) && (withTests || !resource.name.ends_with(".replay")))
            writes.push_back({inFolder(resource.name.substr(prefix.size())), resource.bytes});
    if (writes.empty())
        diagnostics.error({}, "{} has no starter level", description.title);
    for (std::error_code ignored; const auto& write : writes)
        if (std::filesystem::exists(std::filesystem::symlink_status(write.file.path(), ignored)))
            diagnostics.error({}, "'{}' exists already; choose another folder", write.file.displayPath());
    if (diagnostics.errorCount() != errorsBefore || !writeFiles(writes, diagnostics))
        return std::nullopt;
    return inFolder("level.diorama");
}

Selection furnitureOf(const Workspace& workspace) {
    const auto& level = *workspace.level();
    Observer observer;
    const auto runtime =
        workspace.engine().load(level, workspace.documents(), {.standInPlayer = true}, observer.diagnostics);
    const auto survey = runtime ? runtime->survey(observer) : Survey();
    Selection furniture;
    for (const auto& placement : level.placements)
        if (!isStage(placement, workspace, survey))
            furniture.push_back(placement.id);
    return furniture;
}

} // namespace

bool isStage(const Placement& placement, const Workspace& workspace, const Survey& survey) {
    const auto& level = *workspace.level();
    const auto* type = survey.findType(placement.type);
    const bool isGround = !(level.terrain && level.terrain->collisionMesh) && type &&
                          std::ranges::count(level.scripts, type->span.file) == 0 &&
                          std::ranges::any_of(type->look.models, &Model::isGround);
    return isGround || placement.type == workspace.engine().describe().playerType ||
           survey.forces.contains(placement.id);
}

std::optional<FileId> writeStarter(const Description& description, std::string_view folder,
                                   Diagnostics& diagnostics) {
    return writeFolder(description, folder, true, diagnostics);
}

std::optional<FileId> writeEmptyLevel(const Engine& engine, std::string_view folder,
                                      Diagnostics& diagnostics) {
    const auto manifest = writeFolder(engine.describe(), folder, false, diagnostics);
    const std::array engines{&engine};
    const auto workspace =
        manifest ? Workspace::open({{manifest->path()}}, engines, Reach::Related, diagnostics) : nullptr;
    const bool isEmptied =
        workspace && workspace->apply("Empty", Edit{.removes = furnitureOf(*workspace)}, diagnostics);
    return isEmptied && workspace->save(diagnostics) ? manifest : std::nullopt;
}

} // namespace diorama
