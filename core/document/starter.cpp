#include "core/document/starter.h"

#include "core/base/resources.h"
#include "core/base/write_files.h"

#include <filesystem>

namespace diorama {

std::optional<FileId> writeStarter(const Description& description, std::string_view folder,
                                   Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto prefix = description.starterFolder + '/';
    const auto inFolder = [&](std::string_view name) { return FileId(fmt::format("{}/{}", folder, name)); };
    std::vector<FileWrite> writes;
    for (const auto& resource : resources())
        if (resource.name.starts_with(prefix))
            writes.push_back({inFolder(resource.name.substr(prefix.size())), resource.bytes});
    if (writes.empty())
        diagnostics.error({}, "{} has no starter level", description.title);
    for (std::error_code ignored; const auto& write : writes)
        if (std::filesystem::exists(std::filesystem::symlink_status(write.file.path(), ignored)))
            diagnostics.error({}, "'{}' exists already; choose another folder", write.file.displayPath());
    if (diagnostics.errorCount() != errorsBefore || !writeFiles(writes, diagnostics))
        return std::nullopt;
    return inFolder("level.diorama");
}

} // namespace diorama
