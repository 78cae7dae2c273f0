#include "plugins/papermario/files/locate.h"

#include "core/base/folders.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/document/locating.h"
#include "plugins/papermario/checkout/folders.h"

#include <algorithm>
#include <utility>

namespace diorama::papermario {
namespace {

bool isMapFile(FileId file, const FileReader& files) {
    return mentions(file, ".xml", {"<ColliderTree"}, files);
}

bool isMapSource(FileId file, const FileReader& files) {
    return mentions(file, ".c", {"EvtScript", "NpcData", "NpcSettings", "MapSettings", "EntityBlueprint"},
                    files);
}

/// Its sources, its Star Rod map file, and the meshes that are named as collision.
std::vector<FileId> filesIn(std::string_view folder, const FileReader& files) {
    auto entries = entriesOf(folder);
    std::erase_if(entries, [&](FileId file) {
        const auto name = toLower(file.name());
        return !(name.ends_with(".c") && !name.ends_with(".inc.c")) && !name.ends_with("hit.obj") &&
               name != "collision.obj" && !isMapFile(file, files);
    });
    return entries;
}

} // namespace

bool isOurs(FileId path, const FileReader& files) {
    if (isFolder(path))
        return isCheckout(path.path(), files) ||
               std::ranges::any_of(entriesOf(path.path()),
                                   [&](FileId file) { return isMapSource(file, files); });
    return isMapSource(path, files) || isMapFile(path, files);
}

Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics) {
    const auto paths = std::exchange(named.files, {});
    const auto add = [&](FileId file) { addOnce(named.files, file); };
    for (const auto path : paths) {
        constexpr std::array extensions{".c", ".h", ".obj", ".xml", ".bin"};
        if (isFolder(path) && isOurs(path, files) && !isCheckout(path.path(), files))
            std::ranges::for_each(filesIn(path.path(), files), add);
        else if (isFolder(path))
            diagnostics.error({}, "'{}' has no map's sources; name a map's own folder, such as kmr_03",
                              path.displayPath());
        else if (std::ranges::find(extensions, path.extension()) != extensions.end())
            add(path);
        else
            diagnostics.error(
                {},
                "'{}' is no part of a Paper Mario map; name C sources, an .obj, a Star Rod .xml, "
                "or a .bin file to disassemble",
                path.displayPath());
    }
    // One file brings the rest of its folder, if that folder is one map.
    if (reach == Reach::Related && paths.size() == 1 && !named.manifest && !isFolder(paths[0])) {
        const auto neighbours = filesIn(paths[0].folder(), files);
        const auto hasSettings = [&](FileId file) { return mentions(file, ".c", {"MapSettings "}, files); };
        const bool isWhole = hasSettings(paths[0]) && mentions(paths[0], ".c", {"#define NAMESPACE"}, files);
        if (!isWhole && std::ranges::count_if(neighbours, hasSettings) == 1)
            std::ranges::for_each(neighbours, add);
    }
    if (named.root.empty() && !named.files.empty())
        named.root = folderAbove(named.files[0], [&](FileId folder) {
                         return isCheckout(folder.path(), files);
                     }).path();
    return named;
}

} // namespace diorama::papermario
