#include "plugins/sm64/files/locate.h"

#include "core/base/folders.h"
#include "core/base/text.h"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace diorama::sm64 {
namespace {

namespace fs = std::filesystem;

bool mentions(FileId file, std::initializer_list<std::string_view> words, const FileReader& files) {
    const auto text = file.extension() == ".c" ? files.read(file) : nullptr;
    return text &&
           std::ranges::any_of(words, [&](auto word) { return text->find(word) != std::string::npos; });
}

bool isLevelScript(FileId file, const FileReader& files) {
    return mentions(file, {"LevelScript"}, files);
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

std::string checkoutAbove(FileId file, const FileReader& files) {
    for (auto folder = fs::path(file.folder()); folder.has_relative_path(); folder = folder.parent_path())
        if (files.read(FileId((folder / "include/level_commands.h").generic_string())))
            return folder.generic_string();
    return {};
}

} // namespace

bool isOurs(FileId path, const FileReader& files) {
    if (isFolder(path))
        return std::ranges::any_of(entriesOf(path.path()),
                                   [&](FileId file) { return isLevelScript(file, files); });
    return mentions(
        path, {"LevelScript", "BehaviorScript", "COL_VERTEX_INIT", "MACRO_OBJECT_END", "TRAJECTORY_POS"},
        files);
}

Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics) {
    const auto paths = std::exchange(named.files, {});
    const auto add = [&](FileId file) {
        if (std::ranges::find(named.files, file) == named.files.end())
            named.files.push_back(file);
    };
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
        named.root = checkoutAbove(named.files[0], files);
    return named;
}

} // namespace diorama::sm64
