#include "plugins/galaxy/checkout/root.h"

#include <fmt/core.h>

namespace diorama::galaxy {

bool isCheckout(FileId folder, const FileReader& files) {
    return files.read(FileId(fmt::format("{}/{}", folder.path(), factorySource))) != nullptr;
}

FileId checkoutOf(const Project& project, const FileReader& files) {
    if (!project.root.empty() && isCheckout(FileId(project.root), files))
        return FileId(project.root);
    auto inner = project.files.empty() ? project.manifest : project.files.front();
    while (inner && !inner.isBuiltIn() && !inner.folder().empty() && FileId(inner.folder()) != inner)
        if (inner = FileId(inner.folder()); isCheckout(inner, files))
            return inner;
    return {};
}

} // namespace diorama::galaxy
