#include "examples/orchard/files/locate.h"

#include "core/base/folders.h"
#include "core/base/lists.h"
#include "examples/orchard/files/console.h"

#include <algorithm>
#include <utility>

namespace diorama::orchard {
namespace {

bool isLevel(FileId file) {
    return file.extension() == levelExtension;
}

bool isScript(FileId file) {
    return file.extension() == ".c";
}

} // namespace

bool isOurs(FileId path) {
    return isLevel(path) || std::ranges::any_of(entriesOf(path.path()), isLevel);
}

Project locateProject(Project named, Reach reach, Diagnostics& diagnostics) {
    const auto paths = std::exchange(named.files, {});
    for (const auto path : paths) {
        for (const auto file : isFolder(path) ? entriesOf(path.path()) : std::vector{path})
            if (isLevel(file) || isScript(file))
                addOnce(named.files, file);
            else if (file == path)
                diagnostics.error({file}, "this is neither an .orchard level nor a C source");
    }
    if (reach == Reach::Related && paths.size() == 1 && isLevel(paths[0]))
        for (const auto file : entriesOf(paths[0].folder()))
            if (isScript(file))
                addOnce(named.files, file);
    if (const auto levels = std::ranges::count_if(named.files, isLevel); levels != 1)
        diagnostics.error({paths[0]}, "name one .orchard level; these files have {}", levels);
    std::ranges::stable_partition(named.files, isLevel);
    return named;
}

} // namespace diorama::orchard
