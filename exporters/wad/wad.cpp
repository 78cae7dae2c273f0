#include "exporters/wad/wad.h"

#include "core/base/limits.h"
#include "exporters/wad/little_endian.h"

#include <algorithm>
#include <array>
#include <limits>
#include <unordered_map>

namespace diorama::wad {
namespace {

constexpr std::size_t headerSize = 12;
constexpr std::size_t entrySize = 16;
constexpr std::size_t nameSize = 8;
constexpr std::size_t mostLumps = 100'000;
/// Each lump that is read is a copy, so lumps that overlap could make a small file fill the memory.
constexpr std::size_t mostSharedBytes = 64 * limits::megabyte;

struct Entry {
    std::size_t offset = 0;
    std::size_t size = 0;
    /// All eight bytes.
    std::string name;
};

Entry entryFor(std::string_view name, std::size_t offset, std::size_t size) {
    Entry entry{offset, size, std::string(name)};
    entry.name.resize(nameSize, '\0');
    return entry;
}

std::string directoryBytes(const std::vector<Entry>& entries) {
    std::string bytes;
    for (const auto& entry : entries)
        bytes += numberBytes(entry.offset, 4) + numberBytes(entry.size, 4) + entry.name;
    return bytes;
}

bool isBinaryMapLump(std::string_view name) {
    constexpr std::array<std::string_view, 11> names = {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES",
                                                        "SEGS",   "SSECTORS", "NODES",    "SECTORS",
                                                        "REJECT", "BLOCKMAP", "BEHAVIOR"};
    return std::ranges::find(names, name) != names.end();
}

/// How many lumps after `marker` are its map.
std::size_t mapLength(const std::vector<Entry>& entries, std::size_t marker) {
    const auto name = [&](std::size_t index) {
        return index < entries.size() ? nameAt(entries[index].name, 0) : "";
    };
    auto end = marker + 1;
    if (name(end) != "TEXTMAP") {
        while (isBinaryMapLump(name(end)))
            ++end;
        return end - marker - 1;
    }
    for (++end; end < entries.size() && name(end) != "TEXTMAP"; ++end)
        if (name(end) == "ENDMAP")
            return end - marker;
    return name(marker + 2) == "ZNODES" ? 2 : 1;
}

std::vector<std::string> memberNames(const std::vector<Entry>& entries) {
    std::vector<std::string> members;
    std::unordered_map<std::string, int> uses;
    std::string folder;
    std::size_t leftInMap = 0;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        std::string name(nameAt(entries[index].name, 0));
        std::ranges::replace(name, '/', '_');
        std::ranges::replace(name, '#', '_');
        if (leftInMap > 0)
            name.insert(0, folder);
        if (const int use = ++uses[name]; use > 1)
            name += fmt::format("#{}", use);
        if (leftInMap > 0) {
            --leftInMap;
        } else {
            leftInMap = mapLength(entries, index);
            folder = name + '/';
        }
        members.push_back(std::move(name));
    }
    return members;
}

/// A WAD being changed. Its directory stays where it was among the lumps, and so do bytes that no lump owns.
struct Layout {
    std::string bytes;
    std::vector<Entry> entries;
    std::size_t directory = 0;
    std::size_t directorySize = 0;

    void splice(std::size_t offset, std::size_t size, std::string_view fresh) {
        bytes.replace(offset, size, fresh);
        for (auto& entry : entries)
            if (entry.offset >= offset + size)
                entry.offset += fresh.size() - size;
        if (directory >= offset + size)
            directory += fresh.size() - size;
    }

    /// Tools that shrink WADs let equal lumps share their bytes.
    bool ownsItsBytes(const Entry& entry) const {
        return entry.size > 0 && std::ranges::none_of(entries, [&](const Entry& other) {
                   return &other != &entry && other.size > 0 && other.offset < entry.offset + entry.size &&
                          entry.offset < other.offset + other.size;
               });
    }

    void put(Entry& entry, std::string_view fresh) {
        const bool inPlace = ownsItsBytes(entry);
        const auto offset = inPlace ? entry.offset : directory;
        splice(offset, inPlace ? entry.size : 0, fresh);
        entry.offset = offset;
        entry.size = fresh.size();
    }

    std::string finish() {
        const auto at = directory;
        splice(at, directorySize, std::string(entries.size() * entrySize, '\0'));
        bytes.replace(at, entries.size() * entrySize, directoryBytes(entries));
        bytes.replace(4, 8, numberBytes(entries.size(), 4) + numberBytes(at, 4));
        return std::move(bytes);
    }
};

class Wad : public Archive {
public:
    Wad(FileId file, std::string_view bytes, std::vector<Entry> entries, std::size_t directory)
        : file_(file), bytes_(bytes), entries_(std::move(entries)), directory_(directory),
          members_(memberNames(entries_)) {
        for (std::size_t index = 0; index < members_.size(); ++index)
            indices_.emplace(members_[index], index);
    }

    const std::vector<std::string>& members() const override { return members_; }

    Bytes read(std::string_view member, Diagnostics&) const override {
        const auto found = indices_.find(member);
        if (found == indices_.end())
            return nullptr;
        const auto& entry = entries_[found->second];
        return std::make_shared<const std::string>(entry.size ? bytes_.substr(entry.offset, entry.size) : "");
    }

    std::optional<std::string> with(const MemberChanges& changes, Diagnostics& diagnostics) const override {
        Layout layout{std::string(bytes_), entries_, directory_, entries_.size() * entrySize};
        for (const auto& [member, bytes] : changes) {
            if (const auto found = indices_.find(member); found != indices_.end()) {
                layout.put(layout.entries[found->second], *bytes);
            } else if (member.size() <= nameSize && lumpName(member) == member) {
                layout.put(layout.entries.emplace_back(entryFor(member, 0, 0)), *bytes);
            } else {
                diagnostics.error({file_}, "cannot add '{}': a lump's name has at most 8 characters", member);
                return std::nullopt;
            }
        }
        if (layout.bytes.size() <= std::numeric_limits<std::int32_t>::max())
            return layout.finish();
        diagnostics.error({file_}, "a WAD holds at most 2 GB");
        return std::nullopt;
    }

private:
    FileId file_;
    std::string_view bytes_;
    std::vector<Entry> entries_;
    std::size_t directory_;
    std::vector<std::string> members_;
    std::unordered_map<std::string_view, std::size_t> indices_;
};

} // namespace

std::shared_ptr<const Archive> open(FileId file, std::string_view bytes, Diagnostics& diagnostics) {
    const auto magic = bytes.substr(0, 4);
    if (magic != "PWAD" && magic != "IWAD" && magic != "SDLL") {
        diagnostics.error({file}, "{}",
                          magic == "ZWAD" ? "this is a compressed WAD; save it as a plain one, or as a PK3"
                                          : "this is not a WAD: it does not begin with PWAD or IWAD");
        return nullptr;
    }
    if (bytes.size() < headerSize) {
        diagnostics.error({file, 4}, "this WAD is cut short: it ends inside its header");
        return nullptr;
    }
    const std::size_t count = numberAt<std::uint32_t>(bytes, 4);
    const std::size_t directory = count ? numberAt<std::uint32_t>(bytes, 8) : bytes.size();
    const auto directoryEnd = directory + count * entrySize;
    if (directory < headerSize || directoryEnd > bytes.size()) {
        diagnostics.error({file, 8, 4},
                          "this WAD is cut short or damaged: its directory is bytes {} to {}, and it has {}",
                          directory, directoryEnd, bytes.size());
        return nullptr;
    }
    if (count > mostLumps) {
        diagnostics.error({file, 4, 4}, "this WAD has {} lumps, and the most is {}", count, mostLumps);
        return nullptr;
    }
    std::vector<Entry> entries;
    std::size_t total = 0;
    for (auto at = directory; at < directoryEnd; at += entrySize) {
        const auto& entry = entries.emplace_back(Entry{numberAt<std::uint32_t>(bytes, at),
                                                       numberAt<std::uint32_t>(bytes, at + 4),
                                                       std::string(bytes.substr(at + 8, nameSize))});
        const auto end = entry.offset + entry.size;
        const bool overlaps = entry.offset < headerSize || (entry.offset < directoryEnd && directory < end);
        if (entry.size > 0 && (end > bytes.size() || overlaps)) {
            diagnostics.error({file, static_cast<std::uint32_t>(at), entrySize},
                              "this WAD is cut short or damaged: the lump {} is bytes {} to {}, {}",
                              nameAt(entry.name, 0), entry.offset, end,
                              end > bytes.size() ? "past its end" : "over its header or directory");
            return nullptr;
        }
        total += entry.size;
    }
    if (total > bytes.size() + mostSharedBytes) {
        diagnostics.error({file, static_cast<std::uint32_t>(directory)},
                          "this WAD's lumps overlap by more than {} MB", mostSharedBytes / limits::megabyte);
        return nullptr;
    }
    return std::make_shared<Wad>(file, bytes, std::move(entries), directory);
}

std::string_view lumpName(std::string_view member) {
    member.remove_prefix(member.rfind('/') + 1);
    return member.substr(0, member.find('#'));
}

std::string_view mapOf(std::string_view member) {
    const auto slash = member.find('/');
    return slash == std::string_view::npos ? "" : member.substr(0, slash);
}

std::string write(std::span<const Lump> lumps) {
    std::string data;
    std::vector<Entry> entries;
    for (const auto& lump : lumps) {
        entries.push_back(entryFor(lump.name, headerSize + data.size(), lump.bytes.size()));
        data += lump.bytes;
    }
    return "PWAD" + numberBytes(lumps.size(), 4) + numberBytes(headerSize + data.size(), 4) + data +
           directoryBytes(entries);
}

} // namespace diorama::wad
