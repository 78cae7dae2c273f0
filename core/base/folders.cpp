#include "core/base/folders.h"

#include <algorithm>
#include <filesystem>

namespace diorama {

bool isFolder(FileId path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path.path(), ignored);
}

std::string stemOf(FileId file) {
    return std::string(file.name().substr(0, file.name().rfind('.')));
}

std::vector<FileId> entriesOf(std::string_view folder) {
    std::vector<FileId> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error))
        entries.emplace_back(entry->path().generic_string());
    std::ranges::sort(entries, [](FileId left, FileId right) { return left.path() < right.path(); });
    return entries;
}

} // namespace diorama
