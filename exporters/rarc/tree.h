// A RARC archive taken apart, with all that writing it again must keep.
#pragma once

#include "core/base/diagnostics.h"

#include <bit>

namespace diorama::rarc {

struct Entry {
    static constexpr std::uint8_t folderFlag = 0x02;
    static constexpr std::uint32_t noFolder = 0xFFFFFFFF;

    std::string name;
    std::uint8_t flags = 0;
    std::uint16_t id = 0xFFFF;
    /// For a folder: its index.
    std::uint32_t folder = noFolder;
    std::string_view data;

    bool isFolder() const { return (flags & folderFlag) != 0; }
    /// "." or "..".
    bool isLink() const { return isFolder() && (name == "." || name == ".."); }
};

struct Folder {
    std::uint32_t tag = 0;
    std::string name;
    std::vector<Entry> entries;
};

struct Tree {
    std::endian order = std::endian::big;
    /// The root is first.
    std::vector<Folder> folders;
    std::uint16_t nextId = 0;
    /// The six bytes after it. The first says that a file's id is its index among the entries.
    std::string options = std::string(6, '\0');

    /// As it was read: where the last of its header, folders, entries and names ends.
    std::size_t directoryEnd = 0;

    /// Makes the folders on the way. `data` must outlast the tree.
    void put(std::string_view path, std::string_view data);
};

/// Entries refer into `bytes`. `isUnpacked` says that they are not the file's own, for messages.
std::optional<Tree> readTree(FileId file, std::string_view bytes, bool isUnpacked, Diagnostics& diagnostics);
std::string writeTree(const Tree& tree);

} // namespace diorama::rarc
