#include "exporters/zip/zip_archive.h"

#include "core/base/limits.h"

#include <zip.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <unordered_map>

namespace diorama::zip {
namespace {

constexpr std::size_t mostMembers = 100'000;
/// Of the members that are read, since they are all kept.
constexpr std::uint64_t mostUnpackedInAll = 2 * limits::unpackedBytes;

/// By their signatures, since libzip takes the whole directory into memory before it tells how long that is.
bool hasTooManyMembers(std::string_view bytes) {
    constexpr std::string_view signature = "PK\1\2";
    std::size_t count = 0;
    for (auto at = bytes.find(signature); at != bytes.npos && count <= mostMembers;
         at = bytes.find(signature, at + 1))
        ++count;
    return count > mostMembers;
}

/// A buffer for libzip to own. Where a change keeps the start of an archive, libzip 1.7 goes on to write in
/// the buffer that it was given, and frees it even if it was told not to.
zip_source_t* sourceWithCopyOf(std::string_view bytes, zip_error_t& error) {
    auto* copy = static_cast<char*>(std::malloc(bytes.size()));
    if (!copy) {
        zip_error_set(&error, ZIP_ER_MEMORY, 0);
        return nullptr;
    }
    std::ranges::copy(bytes, copy);
    auto* source = zip_source_buffer_create(copy, bytes.size(), 1, &error);
    if (!source)
        std::free(copy);
    return source;
}

/// An archive in memory. `bytes` stay as they are.
class Handle {
public:
    Handle(std::string_view bytes, int flags) {
        zip_error_t error;
        zip_error_init(&error);
        source_ = flags == ZIP_RDONLY || bytes.empty()
                      ? zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error)
                      : sourceWithCopyOf(bytes, error);
        archive_ = source_ ? zip_open_from_source(source_, flags, &error) : nullptr;
        if (archive_)
            zip_source_keep(source_);
        else
            whyNotOpen_ = zip_error_strerror(&error);
        zip_error_fini(&error);
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (archive_)
            zip_discard(archive_);
        zip_source_free(source_);
    }

    zip_t* get() const { return archive_; }
    std::string error() const { return archive_ ? zip_strerror(archive_) : whyNotOpen_; }

    /// Replaces the member at `index`, or with none adds one. `bytes` must last until `finish`.
    bool put(std::optional<zip_uint64_t> index, const std::string& name, const std::string& bytes) {
        auto* data = zip_source_buffer(archive_, bytes.data(), bytes.size(), 0);
        const zip_int64_t added = !data   ? -1
                                  : index ? zip_file_replace(archive_, *index, data, 0)
                                          : zip_file_add(archive_, name.c_str(), data, 0);
        if (added < 0) {
            zip_source_free(data);
            return false;
        }
        constexpr zip_uint16_t firstOf1980 = 1 << 5 | 1;
        constexpr zip_uint32_t usualLevel = 6;
        const auto at = index.value_or(added);
        return zip_set_file_compression(archive_, at, ZIP_CM_DEFLATE, usualLevel) == 0 &&
               (index || zip_file_set_dostime(archive_, at, 0, firstOf1980, 0) == 0);
    }

    std::optional<std::string> finish() {
        if (zip_close(archive_) != 0)
            return std::nullopt;
        archive_ = nullptr;
        whyNotOpen_ = "it could not be read back";
        zip_stat_t status;
        if (zip_source_stat(source_, &status) != 0 || zip_source_open(source_) != 0)
            return std::nullopt;
        std::string bytes(status.size, '\0');
        const auto size = zip_source_read(source_, bytes.data(), bytes.size());
        zip_source_close(source_);
        return size == std::ssize(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
    }

private:
    zip_source_t* source_ = nullptr;
    zip_t* archive_ = nullptr;
    std::string whyNotOpen_;
};

class Zip : public Archive {
public:
    Zip(FileId file, std::string_view bytes) : file_(file), bytes_(bytes), handle_(bytes, ZIP_RDONLY) {
        const auto count = handle_.get() ? zip_get_num_entries(handle_.get(), 0) : 0;
        std::unordered_map<std::string, int> repeats;
        for (zip_int64_t index = 0; index < count; ++index) {
            const auto* stored = zip_get_name(handle_.get(), index, 0);
            std::string name = stored ? stored : "";
            std::ranges::replace(name, '\\', '/');
            auto unique = name;
            while (!indices_.emplace(unique, index).second)
                unique = fmt::format("{}#{}", name, ++repeats[name] + 1);
            members_.push_back(std::move(unique));
        }
    }

    const Handle& handle() const { return handle_; }
    const std::vector<std::string>& members() const override { return members_; }

    Bytes read(std::string_view member, Diagnostics& diagnostics) const override {
        const std::scoped_lock lock(mutex_);
        const auto index = find(std::string(member));
        zip_stat_t status;
        if (!index || zip_stat_index(handle_.get(), *index, 0, &status) != 0)
            return nullptr;
        if (!makeRoomFor(member, status, diagnostics))
            return nullptr;
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> stream(
            zip_fopen_index(handle_.get(), *index, 0), zip_fclose);
        if (!stream) {
            diagnostics.error({file_}, "the member '{}' cannot be unpacked: {}", member, handle_.error());
            return nullptr;
        }
        // Asking for a byte more makes libzip reach the end, where it tests the checksum.
        std::string bytes(status.size + 1, '\0');
        zip_uint64_t size = 0;
        zip_int64_t got = 1;
        while (got > 0 && size < bytes.size()) {
            got = zip_fread(stream.get(), bytes.data() + size, bytes.size() - size);
            size += std::max<zip_int64_t>(got, 0);
        }
        if (got < 0 || size != status.size) {
            diagnostics.error({file_}, "the member '{}' is damaged: {}", member,
                              got < 0 ? zip_file_strerror(stream.get())
                                      : "it is not the size that the directory gives");
            return nullptr;
        }
        bytes.pop_back();
        return std::make_shared<const std::string>(std::move(bytes));
    }

    std::optional<std::string> with(const MemberChanges& changes, Diagnostics& diagnostics) const override {
        if (changes.empty())
            return std::string(bytes_);
        Handle copy(bytes_, 0);
        const bool changed = copy.get() && std::ranges::all_of(changes, [&](const auto& change) {
                                 const auto index = find(change.first);
                                 return (index || moveEmptyFolderLast(copy, change.first)) &&
                                        copy.put(index, change.first, *change.second);
                             });
        auto bytes = changed ? copy.finish() : std::nullopt;
        if (!bytes)
            diagnostics.error({file_}, "cannot write this archive: {}", copy.error());
        return bytes;
    }

private:
    std::optional<zip_uint64_t> find(const std::string& member) const {
        const auto found = indices_.find(member);
        return found == indices_.end() ? std::nullopt : std::optional(found->second);
    }

    bool makeRoomFor(std::string_view member, const zip_stat_t& status, Diagnostics& diagnostics) const {
        constexpr std::uint64_t bestDeflateRatio = 1032;
        if (status.size > limits::unpackedBytes)
            diagnostics.error({file_},
                              "the member '{}' is too large: it unpacks to {} MB, and the most is {}", member,
                              status.size / limits::megabyte, limits::unpackedBytes / limits::megabyte);
        else if (status.comp_method <= ZIP_CM_DEFLATE && status.size > bytes_.size() * bestDeflateRatio)
            diagnostics.error(
                {file_},
                "the member '{}' is damaged: the archive cannot hold the {} bytes that its directory gives",
                member, status.size);
        else if (unpacked_ + status.size > mostUnpackedInAll)
            diagnostics.error({file_},
                              "the member '{}' is one too many: an archive may unpack to {} MB in all",
                              member, mostUnpackedInAll / limits::megabyte);
        else {
            unpacked_ += status.size;
            return true;
        }
        return false;
    }

    /// Some games read a folder as one run of members, so its entry must be next to its first member.
    bool moveEmptyFolderLast(Handle& copy, const std::string& newMember) const {
        const auto folder = newMember.substr(0, newMember.rfind('/') + 1);
        const auto index = find(folder);
        const auto isInside = [&](const std::string& member) { return member.starts_with(folder); };
        if (!index || std::ranges::count_if(members_, isInside) > 1 ||
            zip_name_locate(copy.get(), folder.c_str(), 0) != static_cast<zip_int64_t>(*index))
            return true;
        return zip_delete(copy.get(), *index) == 0 && zip_dir_add(copy.get(), folder.c_str(), 0) >= 0;
    }

    FileId file_;
    std::string_view bytes_;
    /// libzip's handles are not for several threads.
    mutable std::mutex mutex_;
    Handle handle_;
    mutable std::uint64_t unpacked_ = 0;
    std::vector<std::string> members_;
    std::unordered_map<std::string, zip_uint64_t> indices_;
};

} // namespace

std::shared_ptr<const Archive> open(FileId file, std::string_view bytes, Diagnostics& diagnostics) {
    if (hasTooManyMembers(bytes)) {
        diagnostics.error({file}, "this zip archive has more than {} members", mostMembers);
        return nullptr;
    }
    auto archive = std::make_shared<Zip>(file, bytes);
    if (archive->handle().get() && !bytes.empty())
        return archive;
    diagnostics.error({file}, "this zip archive is cut short or damaged: {}",
                      bytes.empty() ? "the file is empty" : archive->handle().error());
    return nullptr;
}

std::optional<std::string> write(std::span<const Member> members, Diagnostics& diagnostics) {
    Handle archive({}, ZIP_TRUNCATE);
    const bool filled = archive.get() && std::ranges::all_of(members, [&](const Member& member) {
                            return archive.put(std::nullopt, member.name, *member.bytes);
                        });
    auto bytes = filled ? archive.finish() : std::nullopt;
    if (!bytes)
        diagnostics.error({}, "cannot write the archive: {}", archive.error());
    return bytes;
}

} // namespace diorama::zip
