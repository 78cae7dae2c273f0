#include "exporters/rarc/tree.h"

#include "core/base/byte_order.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <map>
#include <utility>

namespace diorama::rarc {
namespace {

constexpr std::uint32_t magic = 0x52415243;
/// The header's offsets count from here.
constexpr std::size_t base = 0x20;
constexpr std::size_t headerSize = 0x40;
constexpr std::size_t folderSize = 16;
constexpr std::size_t entrySize = 20;
constexpr std::size_t alignment = 32;
constexpr std::uint8_t fileInMainMemory = 0x11;
constexpr std::uint8_t auxiliaryMemoryFlag = 0x20;
constexpr std::uint8_t discFlag = 0x40;
constexpr std::size_t deepestFolder = 64;
constexpr std::size_t longestPath = 1024;
/// Ids, and the count of a folder's entries, have 16 bits.
constexpr std::size_t mostEntries = 0xFFFF;

struct Damage {
    std::size_t offset = 0;
    std::string cause;
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : bytes_(bytes) {}

    Tree read() {
        if (bytes_.size() < headerSize)
            throw Damage{bytes_.size(), "the archive ends inside its 64-byte header"};
        tree_.order = word(0) == magic ? std::endian::big : std::endian::little;
        if (word(0) != magic)
            throw Damage{0, "this is no RARC archive: it starts with neither RARC, CRAR nor Yaz0"};
        if (word(4) > bytes_.size())
            throw Damage{4, fmt::format("the archive is cut short: it has {} of its {} bytes", bytes_.size(),
                                        word(4))};
        folders_ = section(0x24, std::uint64_t{word(0x20)} * folderSize, "its folders");
        entries_ = section(0x2C, std::uint64_t{word(0x28)} * entrySize, "its entries");
        names_ = bytes_.substr(section(0x34, word(0x30), "its names"), word(0x30));
        data_ = section(0x0C, 0, "its members");
        if (word(0x20) == 0)
            throw Damage{0x20, "the archive has no root folder"};
        if (std::max(word(0x20), word(0x28)) > mostEntries)
            throw Damage{
                0x20, fmt::format("the archive has more than {} files and folders, the limit", mostEntries)};
        tree_.directoryEnd = std::max({headerSize, folders_ + word(0x20) * folderSize,
                                       entries_ + word(0x28) * entrySize, base + word(0x34) + names_.size()});
        tree_.nextId = half(0x38);
        tree_.options = bytes_.substr(0x3A, tree_.options.size());
        for (std::size_t folder = 0; folder < word(0x20); ++folder)
            readFolder(folders_ + folder * folderSize);
        std::vector<bool> isSeen(tree_.folders.size());
        checkIsTree(0, 0, tree_.folders[0].name.size(), isSeen);
        return std::move(tree_);
    }

private:
    std::uint32_t word(std::size_t at) const { return numberAt<std::uint32_t>(bytes_, at, tree_.order); }
    std::uint16_t half(std::size_t at) const { return numberAt<std::uint16_t>(bytes_, at, tree_.order); }

    std::size_t section(std::size_t offsetAt, std::uint64_t size, std::string_view what) const {
        if (base + word(offsetAt) + size > bytes_.size())
            throw Damage{offsetAt, fmt::format("{} lie beyond the archive's {} bytes", what, bytes_.size())};
        return base + word(offsetAt);
    }

    std::string nameAt(std::size_t offsetAt) const {
        constexpr std::size_t longestName = 255;
        const std::size_t start = word(offsetAt) & 0xFFFFFF;
        const auto name = names_.substr(std::min(start, names_.size()), longestName + 1);
        if (name.find('\0') == std::string_view::npos)
            throw Damage{offsetAt, "a name lies outside the table of names, or has no end"};
        std::string own(name.substr(0, name.find('\0')));
        // It would be listed as a path, and a change to it would go elsewhere.
        if (own.find('/') != std::string::npos)
            throw Damage{offsetAt, fmt::format("the name '{}' has a slash in it", own)};
        return own;
    }

    void readFolder(std::size_t at) {
        auto& folder = tree_.folders.emplace_back(Folder{word(at), nameAt(at + 4)});
        entriesRead_ += half(at + 10);
        if (std::uint64_t{word(at + 12)} + half(at + 10) > word(0x28) || entriesRead_ > word(0x28))
            throw Damage{at + 10, fmt::format("the folder '{}' has entries beyond the archive's {}",
                                              folder.name, word(0x28))};
        for (std::size_t index = 0; index < half(at + 10); ++index)
            folder.entries.push_back(entryAt(entries_ + (word(at + 12) + index) * entrySize));
    }

    Entry entryAt(std::size_t at) {
        Entry entry{nameAt(at + 4), static_cast<std::uint8_t>(word(at + 4) >> 24), half(at)};
        if (entry.isFolder())
            entry.folder = word(at + 8);
        else if (data_ + word(at + 8) + word(at + 12) <= bytes_.size())
            entry.data = bytes_.substr(data_ + word(at + 8), word(at + 12));
        else
            throw Damage{at + 8,
                         fmt::format("'{}' lies beyond the archive's {} bytes", entry.name, bytes_.size())};
        // Any number of members may share their bytes.
        memberBytes_ += entry.data.size();
        if (memberBytes_ > limits::unpackedBytes)
            throw Damage{at + 12, fmt::format("the archive's members come to more than {} MB, the limit",
                                              limits::unpackedBytes / limits::megabyte)};
        return entry;
    }

    void checkIsTree(std::size_t folder, std::size_t depth, std::size_t pathLength,
                     std::vector<bool>& isSeen) const {
        isSeen[folder] = true;
        auto at = entries_ + word(folders_ + folder * folderSize + 12) * entrySize + 8;
        for (const auto& entry : tree_.folders[folder].entries) {
            const auto length = pathLength + 1 + entry.name.size();
            if (length > longestPath)
                throw Damage{at, fmt::format("the path of '{}' is longer than {} bytes, the limit",
                                             entry.name, longestPath)};
            if (entry.isFolder() && !entry.isLink()) {
                if (entry.folder >= isSeen.size())
                    throw Damage{at, fmt::format("'{}' is folder {}, but the archive has {}", entry.name,
                                                 entry.folder, isSeen.size())};
                if (depth == deepestFolder)
                    throw Damage{at, fmt::format("'{}' is more than {} folders deep, the limit", entry.name,
                                                 deepestFolder)};
                if (isSeen[entry.folder])
                    throw Damage{
                        at, fmt::format("the folder '{}' lies inside itself, or in two places", entry.name)};
                checkIsTree(entry.folder, depth + 1, length, isSeen);
            }
            at += entrySize;
        }
    }

    std::string_view bytes_;
    Tree tree_;
    std::size_t folders_ = 0;
    std::size_t entries_ = 0;
    std::size_t data_ = 0;
    std::string_view names_;
    std::uint64_t entriesRead_ = 0;
    std::uint64_t memberBytes_ = 0;
};

std::uint16_t hashOf(std::string_view name) {
    std::uint16_t hash = 0;
    for (const unsigned char letter : name)
        hash = static_cast<std::uint16_t>(hash * 3 + letter);
    return hash;
}

Folder newFolder(std::string_view name, std::uint32_t index, std::uint32_t parent) {
    auto tag = parent == Entry::noFolder ? "ROOT" : toUpper(name);
    tag.resize(4, ' ');

    return {numberAt<std::uint32_t>(tag, 0, std::endian::big),
            std::string(name),
            {{.name = ".", .flags = Entry::folderFlag, .folder = index},
             {.name = "..", .flags = Entry::folderFlag, .folder = parent}}};
}

std::uint16_t unusedId(const Tree& tree) {
    int id = 0;
    for (const auto& folder : tree.folders)
        for (const auto& entry : folder.entries)
            id = entry.isFolder() ? id : std::max(id, entry.id + 1);
    return static_cast<std::uint16_t>(id);
}

/// The members' bytes: those for main memory, then for auxiliary memory, then those left on the disc.
struct Data {
    std::string bytes;
    std::map<const Entry*, std::size_t> offsets;
    std::array<std::size_t, 3> sizes{};

    explicit Data(const Tree& tree) {
        for (std::size_t part = 0; part < sizes.size(); ++part) {
            const auto start = bytes.size();
            for (const auto& folder : tree.folders)
                for (const auto& entry : folder.entries)
                    if (!entry.isFolder() && partOf(entry) == part)
                        add(entry);
            sizes[part] = bytes.size() - start;
        }
    }

    static std::size_t partOf(const Entry& entry) {
        return (entry.flags & discFlag) != 0 ? 2 : (entry.flags & auxiliaryMemoryFlag) != 0 ? 1 : 0;
    }

    void add(const Entry& entry) {
        offsets[&entry] = bytes.size();
        bytes += entry.data;
        padTo(bytes, alignment);
    }
};

} // namespace

void Tree::put(std::string_view path, std::string_view data) {
    if (folders.empty())
        folders.push_back(newFolder(path.substr(0, path.find('/')), 0, Entry::noFolder));
    for (std::uint32_t folder = 0;;) {
        path.remove_prefix(path.find('/') + 1);
        const auto name = path.substr(0, path.find('/'));
        const bool isFile = name == path;
        auto& entries = folders[folder].entries;
        auto entry = std::ranges::find_if(entries, [&](const Entry& own) {
            return own.isFolder() != isFile && !own.isLink() && equalsIgnoringCase(own.name, name);
        });
        const auto next = static_cast<std::uint32_t>(folders.size());
        if (entry == entries.end()) {
            const auto fresh =
                isFile ? Entry{std::string(name), fileInMainMemory, unusedId(*this)}
                       : Entry{.name = std::string(name), .flags = Entry::folderFlag, .folder = next};
            entry = entries.insert(std::ranges::find_if(entries, &Entry::isLink), fresh);
            if (isFile && nextId != 0)
                nextId = std::max<std::uint16_t>(nextId, fresh.id + 1);
        }
        if (isFile) {
            entry->data = data;
            return;
        }
        const auto parent = std::exchange(folder, entry->folder);
        if (folder == next)
            folders.push_back(newFolder(name, next, parent));
    }
}

std::optional<Tree> readTree(FileId file, std::string_view bytes, bool isUnpacked, Diagnostics& diagnostics) {
    try {
        return Reader(bytes).read();
    } catch (const Damage& damage) {
        if (isUnpacked)
            diagnostics.error({file}, "at byte 0x{:X} once Yaz0 is unpacked, {}", damage.offset,
                              damage.cause);
        else
            diagnostics.error({file, static_cast<std::uint32_t>(damage.offset)}, "{}", damage.cause);
        return std::nullopt;
    }
}

std::string writeTree(const Tree& tree) {
    const auto order = tree.order;
    const bool idsAreIndices = tree.options[0] != '\0';
    const Data data(tree);
    std::string folders;
    std::string entries;
    std::string names;
    std::map<std::string, std::size_t> nameOffsets;
    const auto offsetOf = [&](const std::string& name) {
        const auto [known, isNew] = nameOffsets.try_emplace(name, names.size());
        if (isNew)
            names += name + '\0';
        return known->second;
    };
    offsetOf(".");
    offsetOf("..");
    std::size_t count = 0;
    for (const auto& folder : tree.folders) {
        appendNumber<std::uint32_t>(folders, folder.tag, order);
        appendNumber<std::uint32_t>(folders, offsetOf(folder.name), order);
        appendNumber<std::uint16_t>(folders, hashOf(folder.name), order);
        appendNumber<std::uint16_t>(folders, folder.entries.size(), order);
        appendNumber<std::uint32_t>(folders, count, order);
        for (const auto& entry : folder.entries) {
            appendNumber<std::uint16_t>(entries, idsAreIndices && !entry.isFolder() ? count : entry.id,
                                        order);
            appendNumber<std::uint16_t>(entries, hashOf(entry.name), order);
            appendNumber<std::uint32_t>(entries, std::size_t{entry.flags} << 24 | offsetOf(entry.name),
                                        order);
            appendNumber<std::uint32_t>(entries, entry.isFolder() ? entry.folder : data.offsets.at(&entry),
                                        order);
            appendNumber<std::uint32_t>(entries, entry.isFolder() ? folderSize : entry.data.size(), order);
            appendNumber<std::uint32_t>(entries, 0, order);
            ++count;
        }
    }
    for (auto* part : {&folders, &entries, &names})
        padTo(*part, alignment);
    const auto entriesAt = headerSize - base + folders.size();
    const auto namesAt = entriesAt + entries.size();
    const auto dataAt = namesAt + names.size();
    std::string header;
    for (const std::size_t number :
         {std::size_t{magic}, base + dataAt + data.bytes.size(), base, dataAt, data.bytes.size(),
          data.sizes[0], data.sizes[1], data.sizes[2], tree.folders.size(), headerSize - base, count,
          entriesAt, names.size(), namesAt})
        appendNumber<std::uint32_t>(header, number, order);
    appendNumber<std::uint16_t>(header, idsAreIndices ? count : tree.nextId, order);
    return header + tree.options + folders + entries + names + data.bytes;
}

} // namespace diorama::rarc
