#include "plugins/sm64/files/locate.h"

#include "core/base/folders.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/document/locating.h"

#include <algorithm>
#include <utility>

namespace diorama::sm64 {
namespace {

bool isLevelScript(FileId file, const FileReader& files) {
    return mentions(file, ".c", {"LevelScript"}, files);
}

/// What only draws is left out, with the files that paste it together.
bool affectsPlay(FileId file) {
    const auto name = toLower(file.name());
    const auto stem = name.substr(0, name.find('.'));
    constexpr std::array drawn{"leveldata", "geo",       "model", "texture", "movtext",
                               "painting",  "texscroll", "anim",  "light"};
    return name == "fields.h" || (file.extension() == ".c" && std::ranges::find(drawn, stem) == drawn.end());
}

/// The folder's own, then those of its areas and behaviours, and the collision of its objects.
std::vector<FileId> sourcesIn(std::string_view folder, int depth = 0) {
    const auto entries = entriesOf(folder);
    std::vector<FileId> sources;
    std::ranges::copy_if(entries, std::back_inserter(sources), affectsPlay);
    for (const auto entry : entries) {
        if (depth == 2 || !isFolder(entry))
            continue;
        const auto name = toLower(entry.name());
        const bool isWhole = depth == 1 || name.starts_with("area") || name.starts_with("behavio");
        for (const auto source : isWhole ? sourcesIn(entry.path(), depth + 1) : entriesOf(entry.path()))
            if (isWhole || toLower(source.name()).ends_with("collision.inc.c"))
                sources.push_back(source);
    }
    return sources;
}

} // namespace

bool isOurs(FileId path, const FileReader& files) {
    if (isFolder(path))
        return std::ranges::any_of(entriesOf(path.path()),
                                   [&](FileId file) { return isLevelScript(file, files); });
    return mentions(
        path, ".c",
        {"LevelScript", "BehaviorScript", "COL_VERTEX_INIT", "MACRO_OBJECT_END", "TRAJECTORY_POS"}, files);
}

Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics) {
    const auto paths = std::exchange(named.files, {});
    const auto add = [&](FileId file) { addOnce(named.files, file); };
    for (const auto path : paths) {
        const auto extension = path.extension();
        if (isFolder(path) && isOurs(path, files))
            std::ranges::for_each(sourcesIn(path.path()), add);
        else if (isFolder(path))
            diagnostics.error({}, "'{}' has no level script; name a level's own folder, or its script.c",
                              path.displayPath());
        else if (extension == ".c" || extension == ".h" || extension == ".bin")
            add(path);
        else
            diagnostics.error(
                {},
                "'{}' is no part of a Super Mario 64 level; name C sources, or a .bin file to disassemble",
                path.displayPath());
    }
    if (reach == Reach::Related && paths.size() == 1 && !named.manifest && isLevelScript(paths[0], files))
        for (const auto neighbour : sourcesIn(paths[0].folder()))
            if (!isLevelScript(neighbour, files))
                add(neighbour);
    if (named.root.empty() && !named.files.empty())
        named.root = folderAbove(named.files[0], [&](FileId folder) {
                         return files.read(FileId(folder.path() + "/include/level_commands.h")) != nullptr;
                     }).path();
    return named;
}

} // namespace diorama::sm64
