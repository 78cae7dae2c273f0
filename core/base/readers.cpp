#include "core/base/readers.h"

#include "core/base/archive.h"
#include "core/base/large_memory.h"
#include "core/base/limits.h"
#include "core/base/resources.h"
#include "core/base/utf16.h"

#include <filesystem>
#include <fstream>

namespace diorama {

Bytes DiskReader::read(FileId file) const {
    if (file.archive()) {
        Diagnostics unheard;
        return extractMember(file, *this, unheard);
    }
    if (file.isBuiltIn()) {
        const auto name = std::string_view(file.path()).substr(2);
        for (const auto& resource : resources())
            if (resource.name == name)
                return std::make_shared<const std::string>(resource.bytes);
        return nullptr;
    }
    // Only a regular file has a size, so a pipe or a device cannot hang the reader.
    std::error_code error;
    const auto size = std::filesystem::file_size(file.path(), error);
    if (error || size > limits::fileBytes)
        return nullptr;
    std::string bytes;
    reserveLarge(bytes, size);
    bytes.resize(size);
    std::ifstream stream(file.path(), std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)))
        return nullptr;
    return std::make_shared<const std::string>(decodedFile(file, std::move(bytes)));
}

FileId MemoryReader::put(std::string_view path, std::string bytes) {
    const FileId file(path);
    files_[file] = std::make_shared<const std::string>(std::move(bytes));
    return file;
}

Bytes MemoryReader::read(FileId file) const {
    const auto held = files_.find(file);
    return held != files_.end() ? held->second : DiskReader::read(file);
}

} // namespace diorama
