#include "plugins/srb2/files/locate.h"

#include "core/base/folders.h"
#include "core/base/lists.h"
#include "plugins/srb2/files/package.h"

#include <algorithm>
#include <tuple>

namespace diorama::srb2 {
namespace {

bool isScript(FileId file) {
    return file.extension() == ".lua" || file.extension() == ".soc";
}

} // namespace

std::vector<FileId> filesIn(std::string_view folder) {
    auto files = entriesOf(folder);
    std::erase_if(files, [](FileId file) {
        return packageKindOf(file).value_or(Package::Kind::Folder) == Package::Kind::Folder;
    });
    std::ranges::sort(files, {}, [](FileId file) {
        return std::tuple(file.extension() != ".lua", file.extension() != ".soc", file.path());
    });
    return files;
}

bool isOurs(FileId path) {
    const auto kind = packageKindOf(path);
    return kind && (kind != Package::Kind::Folder || isAddOnFolder(path) ||
                    std::ranges::any_of(filesIn(path.path()),
                                        [](FileId file) { return file.extension() != ".lua"; }));
}

Project locateProject(Project named, Reach reach, Diagnostics& diagnostics) {
    const bool isLoneMap = named.files.size() == 1 && !named.manifest && !isScript(named.files.front()) &&
                           packageKindOf(named.files.front()) == Package::Kind::Loose;
    std::vector<FileId> files;
    if (isLoneMap && reach == Reach::Related)
        std::ranges::copy_if(filesIn(named.files.front().folder()), std::back_inserter(files), isScript);
    for (const auto file : named.files) {
        const bool isPlainFolder = packageKindOf(file) == Package::Kind::Folder && !isAddOnFolder(file);
        const auto inside = isPlainFolder ? filesIn(file.path()) : std::vector{file};
        if (inside.empty())
            diagnostics.error({}, "'{}' holds no .pk3, .wad, .soc or .lua file, and no TEXTMAP",
                              file.displayPath());
        for (const auto found : inside)
            addOnce(files, found);
    }
    named.files = std::move(files);
    return named;
}

} // namespace diorama::srb2
