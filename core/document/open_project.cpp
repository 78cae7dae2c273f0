#include "core/document/open_project.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/document/manifest.h"
#include "core/document/open_checkout.h"

#include <algorithm>

namespace diorama {
namespace {

std::string idsOf(Engines engines) {
    std::vector<std::string> ids;
    for (const auto* engine : engines)
        ids.push_back(engine->describe().id);
    return ids.empty() ? "none" : joinList(ids);
}

template <class Item>
void addOnce(std::vector<Item>& items, const Item& item) {
    if (std::ranges::find(items, item) == items.end())
        items.push_back(item);
}

std::string_view macroNameOf(std::string_view define) {
    return define.substr(0, define.find_first_of("=("));
}

/// What `project` already says wins.
void mergeManifest(Project& project, const Project& manifest, Diagnostics& diagnostics) {
    if (project.engine.empty())
        project.engine = manifest.engine;
    else if (!equalsIgnoringCase(project.engine, manifest.engine))
        diagnostics.error({manifest.manifest}, "this level is for {}, not {}", manifest.engine,
                          project.engine);
    for (const auto file : manifest.files)
        addOnce(project.files, file);
    for (const auto& folder : manifest.includePaths)
        addOnce(project.includePaths, folder);
    const auto given = project.defines;
    for (const auto& define : manifest.defines)
        if (std::ranges::find(given, macroNameOf(define), macroNameOf) == given.end())
            project.defines.push_back(define);
    project.meshes.insert(project.meshes.end(), manifest.meshes.begin(), manifest.meshes.end());
    if (project.root.empty())
        project.root = manifest.root;
    if (project.map.empty())
        project.map = manifest.map;
    if (!project.manifest) {
        project.manifest = manifest.manifest;
        project.exportFolder = manifest.exportFolder;
        project.blocks = manifest.blocks;
        project.runCommand = manifest.runCommand;
    }
}

Project namedProject(const OpenRequest& request, const FileReader& files, Diagnostics& diagnostics) {
    Project project{.engine = request.engine,
                    .defines = request.defines,
                    .root = FileId(request.root).path(),
                    .map = request.map};
    if (!project.root.empty())
        checkExists(FileId(project.root), {}, files, diagnostics);
    for (const auto& folder : request.includePaths)
        addOnce(project.includePaths, FileId(folder).path());
    for (const auto& path : request.paths) {
        const FileId file(path);
        if (!checkExists(file, {}, files, diagnostics))
            continue;
        if (file.extension() != manifestExtension)
            addOnce(project.files, file);
        else if (const auto manifest = readManifest(file, files, diagnostics))
            mergeManifest(project, *manifest, diagnostics);
    }
    return project;
}

/// The top of a checkout opens the level that `Project::map` names.
void chooseLevelOfCheckout(Project& project, Engines engines, const FileReader& files,
                           Diagnostics& diagnostics) {
    const auto checkout = recogniseCheckout(project.files.front(), project.engine, engines, files);
    if (!checkout)
        return;
    const auto levels = checkout->engine->checkouts()->levels(checkout->root, files);
    const auto chosen = std::ranges::find_if(
        levels, [&](const CheckoutLevel& level) { return equalsIgnoringCase(level.name, project.map); });
    project.engine = checkout->engine->describe().id;
    if (chosen != levels.end()) {
        project.files = {chosen->path};
        project.root = checkout->root.path();
        project.map.clear();
    } else if (!levels.empty() && project.map.empty()) {
        diagnostics.error(
            {checkout->root},
            "this checkout has {} levels; name one, such as '{}' (`diorama-cli levels` lists them)",
            levels.size(), levels.front().path.displayPath());
    } else if (!levels.empty()) {
        diagnostics.error({checkout->root},
                          "this checkout has no level '{}'; `diorama-cli levels` lists them", project.map);
    }
}

const Engine* chooseEngine(const Project& project, Engines engines, const FileReader& files,
                           Diagnostics& diagnostics) {
    if (!project.engine.empty()) {
        const auto* engine = findEngine(engines, project.engine);
        if (!engine)
            diagnostics.error({project.manifest}, "{}", unknownEngineMessage(engines, project.engine));
        return engine;
    }
    if (engines.size() == 1)
        return engines.front();
    std::vector<const Engine*> claimants;
    for (const auto* engine : engines)
        if (std::ranges::any_of(project.files, [&](FileId file) { return engine->recognises(file, files); }))
            claimants.push_back(engine);
    if (claimants.size() == 1)
        return claimants.front();
    diagnostics.error({}, "cannot tell which engine '{}' is for; name one with --engine: {}",
                      project.files.front().displayPath(),
                      idsOf(claimants.empty() ? engines : Engines(claimants)));
    return nullptr;
}

} // namespace

std::optional<OpenedProject> openProject(const OpenRequest& request, Engines engines, Reach reach,
                                         const FileReader& files, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto failed = [&] { return diagnostics.errorCount() != errorsBefore; };
    auto named = namedProject(request, files, diagnostics);
    if (!failed() && named.files.empty())
        diagnostics.error({named.manifest}, "the level names no files");
    if (!failed() && named.files.size() == 1)
        chooseLevelOfCheckout(named, engines, files, diagnostics);
    const auto* engine = failed() ? nullptr : chooseEngine(named, engines, files, diagnostics);
    if (!engine)
        return std::nullopt;
    named.engine = engine->describe().id;
    auto project = engine->locate(std::move(named), reach, files, diagnostics);
    if (failed())
        return std::nullopt;
    return OpenedProject{engine, std::move(project)};
}

const Engine* findEngine(Engines engines, std::string_view id) {
    for (const auto* engine : engines)
        if (equalsIgnoringCase(engine->describe().id, id))
            return engine;
    return nullptr;
}

std::string unknownEngineMessage(Engines engines, std::string_view id) {
    return fmt::format("there is no engine '{}'; this Diorama has: {}", id, idsOf(engines));
}

} // namespace diorama
