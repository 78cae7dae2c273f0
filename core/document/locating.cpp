#include "core/document/locating.h"

#include <algorithm>
#include <utility>

namespace diorama {

bool mentions(FileId file, std::string_view extension, std::initializer_list<std::string_view> words,
              const FileReader& files) {
    const auto text = file.extension() == extension ? files.read(file) : nullptr;
    return text &&
           std::ranges::any_of(words, [&](auto word) { return text->find(word) != std::string::npos; });
}

FileId folderAbove(FileId path, const std::function<bool(FileId)>& fits) {
    if (!path || path.isBuiltIn())
        return {};
    for (FileId folder(path.folder()); folder != path; path = std::exchange(folder, FileId(folder.folder())))
        if (fits(folder))
            return folder;
    return {};
}

} // namespace diorama
