#include "plugins/galaxy/checkout/root.h"

#include "core/document/locating.h"

#include <fmt/core.h>

namespace diorama::galaxy {

bool isCheckout(FileId folder, const FileReader& files) {
    return files.read(FileId(fmt::format("{}/{}", folder.path(), factorySource))) != nullptr;
}

FileId checkoutOf(const Project& project, const FileReader& files) {
    if (!project.root.empty() && isCheckout(FileId(project.root), files))
        return FileId(project.root);
    return folderAbove(project.files.empty() ? project.manifest : project.files.front(),
                       [&](FileId folder) { return isCheckout(folder, files); });
}

} // namespace diorama::galaxy
