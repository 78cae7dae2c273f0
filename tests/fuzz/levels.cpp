#include "fuzz/levels.h"

#include "core/base/system/process.h"
#include "core/document/starter.h"
#include "core/level/validate.h"
#include "core/play/session.h"

#include <algorithm>

namespace diorama::fuzz {
namespace {

void tryEdit(const Engine& engine, const Level& level, const Edit& edit, const Files& files) {
    Diagnostics diagnostics;
    if (!explained(validate(level, edit, diagnostics), diagnostics, files))
        return;
    auto patches = engine.patch(level, edit, files, diagnostics);
    if (!explained(!diagnostics.hasErrors(), diagnostics, files))
        return;
    const auto after = patched(files, std::move(patches));
    explained(engine.read(level.project, after, &level, diagnostics).has_value(), diagnostics, after);
}

/// The input chooses one, since reading the level again is most of the work.
Edit someEdit(const Level& level) {
    const auto choice = std::size_t{level.placements.back().span.end()};
    const auto id = level.placements[choice / 3 % level.placements.size()].id;
    if (choice % 3 == 0)
        return {.sets = {{id, "x", std::int64_t{24}}}};
    return choice % 3 == 1 ? Edit{.adds = {{.copyOf = id}}} : Edit{.removes = {id}};
}

void play(const Engine& engine, const Level& level, const Files& files, int frames) {
    Observer observer;
    const auto runtime = engine.load(level, files, {.standInPlayer = true}, observer.diagnostics);
    if (!explained(runtime != nullptr, observer.diagnostics, files))
        return;
    Session session(runtime, 0);
    for (int frame = 0; frame < frames; ++frame)
        session.step({}, observer);
    runtime->frame(session.arena());
    explained(session.state() != Stop::Fault, observer.diagnostics, files);
}

} // namespace

Files patched(const Files& files, Patches patches) {
    std::ranges::stable_sort(patches, {}, &Patch::span);
    auto after = files;
    for (auto patch = patches.begin(); patch != patches.end();) {
        const auto file = patch->span.file;
        const auto bytes = files.read(file);
        const auto before = bytes ? std::string_view(*bytes) : std::string_view();
        std::string text;
        std::size_t copied = 0;
        for (; patch != patches.end() && patch->span.file == file; ++patch) {
            require(patch->span.offset >= copied && patch->span.end() <= before.size(),
                    "patches lie apart, and inside their file");
            text.append(before.substr(copied, patch->span.offset - copied)).append(patch->text);
            copied = patch->span.end();
        }
        after.put(file, text.append(before.substr(copied)));
    }
    return after;
}

const std::string& starterFolder(const Engine& engine) {
    static std::map<const Engine*, TemporaryFolder> folders;
    const auto [folder, isNew] = folders.try_emplace(&engine);
    if (Diagnostics diagnostics; isNew)
        require(writeStarter(engine.describe(), folder->second.path(), diagnostics).has_value(),
                "the starter level can be written");
    return folder->second.path();
}

bool exerciseLevel(const Engine& engine, const OpenRequest& request, const Files& files, int frames) {
    Diagnostics diagnostics;
    const std::array engines{&engine};
    const auto opened = openProject(request, engines, Reach::Named, files, diagnostics);
    const auto level = opened ? engine.read(opened->project, files, nullptr, diagnostics) : std::nullopt;
    if (!explained(level.has_value(), diagnostics, files))
        return false;
    const bool isClean = !diagnostics.hasErrors();
    diagnostics = {};
    engine.check(*level, nullptr, diagnostics);
    // As in `Workspace::exportTo`, an error in reading stops it.
    if (isClean)
        engine.exportLevel(*level, diagnostics);
    explained(true, diagnostics, files);
    if (!level->placements.empty())
        tryEdit(engine, *level, someEdit(*level), files);
    if (frames > 0 && canPlay(engine, *level))
        play(engine, *level, files, frames);
    return isClean;
}

bool exerciseStarter(const Engine& engine, std::string_view name, std::string_view input, int frames) {
    const auto& folder = starterFolder(engine);
    Files files(folder);
    files.put(name, input);
    return exerciseLevel(engine, {.paths = {folder + "/level.diorama"}}, files, frames);
}

} // namespace diorama::fuzz
