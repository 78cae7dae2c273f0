#include "core/base/cache_file.h"

#include "core/base/readers.h"
#include "core/base/system/paths.h"
#include "core/base/write_files.h"

#include <filesystem>

namespace diorama {
namespace {

std::uint64_t hashOf(std::string_view bytes) {
    return std::hash<std::string_view>()(bytes);
}

FileId fileOf(const CacheName& name) {
    const auto folder = cacheFolder();
    return folder.empty() ? FileId()
                          : FileId(fmt::format("{}/{}/{:016x}", folder, name.kind, hashOf(name.key)));
}

} // namespace

void CacheWriter::addText(std::string_view text) {
    addCount(text.size());
    bytes_ += text;
}

void CacheWriter::store(const CacheName& name) && {
    add(hashOf(bytes_));
    Diagnostics ignored;
    if (const auto file = fileOf(name))
        writeFile(file, bytes_, ignored);
}

CacheReader::CacheReader(const CacheName& name) {
    const auto file = fileOf(name);
    file_ = file ? DiskReader().read(file) : nullptr;
    if (!file_ || file_->size() < sizeof(std::uint64_t))
        return;
    rest_ = *file_;
    const auto contents = takeBytes(rest_.size() - sizeof(std::uint64_t));
    rest_ = take<std::uint64_t>() == hashOf(contents) ? contents : std::string_view();
}

std::size_t CacheReader::takeCount() {
    const std::size_t count = take<std::uint32_t>();
    return std::min(count, rest_.size());
}

std::string_view CacheReader::takeBytes(std::size_t count) {
    const auto bytes = rest_.substr(0, count);
    rest_.remove_prefix(bytes.size());
    return bytes.size() == count ? bytes : std::string_view();
}

std::string stampOf(FileId file) {
    const std::filesystem::path path(file.path());
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error)
        return {};
    return fmt::format("{}@{}", size,
                       std::filesystem::last_write_time(path, error).time_since_epoch().count());
}

} // namespace diorama
