#include "core/retarget/target.h"

#include "core/base/folders.h"
#include "core/base/text_file.h"
#include "core/document/manifest.h"
#include "core/document/packing.h"
#include "core/document/starter.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace diorama::retarget {
namespace {

constexpr std::string_view manifestName = "level.diorama";

bool isWithin(const std::string& path, FileId folder) {
    return FileId(path) == folder || !(relativePath(path, folder.path()) + '/').starts_with("../");
}

/// The deepest that holds the level's own files.
FileId homeOf(const Workspace& workspace) {
    const auto& project = workspace.project();
    auto files = workspace.documents().unsaved();
    files.insert(files.end(), project.files.begin(), project.files.end());
    if (project.manifest)
        files.push_back(project.manifest);
    auto home = isFolder(files.back()) ? files.back() : FileId(files.back().folder());
    for (const auto file : files)
        while (!isWithin(file.path(), home) && FileId(home.folder()) != home)
            home = FileId(home.folder());
    return home;
}

/// Without hidden ones.
void addFilesBelow(FileId folder, std::set<std::string>& paths) {
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder.path(), error), end;
         !error && entry != end; entry.increment(error))
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else
            paths.insert(entry->path().generic_string());
}

/// What is outside `from` is still found where it is.
Project moved(Project project, FileId from, FileId to) {
    const auto follow = [&](const std::string& path) {
        return FileId(isWithin(path, from) ? to.path() + '/' + relativePath(path, from.path()) : path);
    };
    for (auto& file : project.files)
        file = follow(file.path());
    for (auto& mesh : project.meshes)
        mesh.file = follow(mesh.file.path());
    for (auto& folder : project.includePaths)
        folder = follow(folder).path();
    project.exportFolder.clear();
    project.runCommand.clear();
    return project;
}

} // namespace

std::unique_ptr<Target> Target::open(const Engine& engine, const std::string& path,
                                     Diagnostics& diagnostics) {
    std::unique_ptr<Target> target(new Target);
    std::optional<FileId> level = FileId(path);
    if (path.empty() && target->temporary_.emplace().path().empty()) {
        diagnostics.error({}, "cannot make a temporary folder for the starter level");
        return nullptr;
    }
    if (path.empty())
        level = writeStarter(engine.describe(), target->temporaryFolder(), diagnostics);
    const auto errorsBefore = diagnostics.errorCount();
    const std::array engines{&engine};
    auto& workspace = target->workspace_;
    if (level)
        workspace =
            Workspace::open({{level->path()}, engine.describe().id}, engines, Reach::Related, diagnostics);
    if (!workspace || diagnostics.errorCount() != errorsBefore)
        return nullptr;
    const auto survey = surveyOf(*workspace);
    target->types_ = knownTypes(*workspace->level(), survey);
    for (const auto& placement : workspace->level()->placements)
        if (path.empty() && !isStage(placement, *workspace, survey))
            target->replaced_.push_back(placement.id);
    workspace->beginGesture("Retarget");
    return target;
}

const Placement* Target::playerStart() const {
    const auto& placements = base().placements;
    const auto start = std::ranges::find(placements, description().playerType, &Placement::type);
    return start == placements.end() ? nullptr : &*start;
}

bool Target::tryEdit(const Edit& edit, Diagnostics& diagnostics) {
    return workspace_->updateGesture(edit, diagnostics).has_value();
}

std::vector<Output> Target::copyFor(FileId folder, Diagnostics& diagnostics) const {
    const auto& documents = workspace_->documents();
    const auto& project = workspace_->project();
    const auto home = homeOf(*workspace_);
    std::set<std::string> paths;
    for (const auto& files : {documents.known(), documents.unsaved()})
        for (const auto file : files)
            paths.insert(file.path());
    for (const auto whole : temporary_ ? std::vector{home} : project.files)
        addFilesBelow(whole, paths);
    // An engine may name a level after its folder.
    const auto prefix = temporary_ ? "" : std::string(home.name()) + '/';
    const auto inFolder = [&](std::string_view name) {
        return FileId(fmt::format("{}/{}", folder.path(), name));
    };
    std::vector<Output> copies{
        {std::string(manifestName),
         temporary_ ? *documents.read(project.manifest)
                    : manifestText(moved(project, home, inFolder(prefix)), inFolder(manifestName))}};
    std::map<FileId, Bytes> packed;
    for (const auto& path : paths) {
        // Replays expect the objects that were there.
        if (!isWithin(path, home) || FileId(path) == project.manifest || path.ends_with(".replay"))
            continue;
        if (const auto bytes = packedBytes(documents, FileId(path), packed, diagnostics))
            copies.push_back({prefix + relativePath(path, home.path()), *bytes});
    }
    return copies;
}

} // namespace diorama::retarget
