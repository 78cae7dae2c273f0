#include "plugins/srb2/files/package.h"

#include "core/base/readers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/wad/wad.h"
#include "exporters/zip/zip_archive.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

namespace diorama::srb2 {
namespace {

namespace fs = std::filesystem;

using Kind = Package::Kind;

constexpr std::array<std::pair<std::string_view, Role>, 6> folderRoles = {{
    {"lua/", Role::Lua},
    {"soc/", Role::Soc},
    {"maps/", Role::Map},
    {"sprites/", Role::Sprite},
    {"flats/", Role::Flat},
    {"textures/", Role::Texture},
}};

bool isTextMap(FileId file) {
    return equalsIgnoringCase(file.name().substr(0, file.name().find('.')), "TEXTMAP") ||
           file.extension() == ".udmf";
}

std::string stemOf(std::string_view path) {
    path.remove_prefix(path.rfind('/') + 1);
    return std::string(path.substr(0, path.rfind('.')));
}

std::vector<Item> wadItems(const std::vector<std::string>& members) {
    std::vector<Item> items;
    auto section = Role::Other;
    for (const auto& member : members) {
        const std::string name(wad::lumpName(member));
        auto role = section;
        if (const auto map = wad::mapOf(member); !map.empty()) {
            role = Role::MapPart;
            if (items.back().path == map)
                items.back().role = Role::Map;
        } else if (name.starts_with("LUA_")) {
            role = Role::Lua;
        } else if (name.starts_with("SOC_") || name == "MAINCFG" || name == "OBJCTCFG") {
            role = Role::Soc;
        } else if (name.ends_with("_START") || name.ends_with("_END")) {
            role = Role::Other;
            const auto stem = name.substr(0, name.find('_'));
            const auto marked = stem == "S" || stem == "SS"   ? Role::Sprite
                                : stem == "F" || stem == "FF" ? Role::Flat
                                : stem == "TX"                ? Role::Texture
                                                              : Role::Other;
            if (marked != Role::Other)
                section = name.ends_with("_START") ? marked : Role::Other;
        }
        items.push_back({member, name, role});
    }
    return items;
}

/// The game takes a folder to be one unbroken run of members.
std::vector<Item> treeItems(const std::vector<std::string>& paths, FileId file, Diagnostics& problems) {
    const bool hasInit =
        std::ranges::any_of(paths, [](const auto& path) { return toLower(path) == "init.lua"; });
    std::vector<Item> items;
    std::set<Role> finished;
    auto current = Role::Other;
    for (const auto& path : paths) {
        const auto lower = toLower(path);
        const auto folder =
            std::ranges::find_if(folderRoles, [&](const auto& own) { return lower.starts_with(own.first); });
        auto role = folder == folderRoles.end() ? Role::Other : folder->second;
        if (role != current)
            finished.insert(std::exchange(current, role));
        if (path.ends_with('/'))
            continue;
        if (role == Role::Lua && hasInit) {
            role = Role::LuaLibrary;
        } else if ((role == Role::Lua || role == Role::Soc) && finished.contains(role)) {
            problems.warning({file}, "the game skips '{}': it is stored apart from the rest of its folder",
                             path);
            role = Role::Other;
        } else if (lower == "init.lua") {
            role = Role::Lua;
        } else if (role == Role::Map && !lower.ends_with(".wad")) {
            role = Role::Other;
        }
        items.push_back({path, stemOf(path), role});
    }
    return items;
}

/// Sorted, as most tools would pack them, and without hidden files.
std::vector<std::string> pathsIn(FileId folder) {
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry(folder.path(), fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        const auto path = entry->path().generic_string().substr(folder.path().size());
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (std::error_code ignored; entry->is_regular_file(ignored))
            paths.push_back(path.substr(path.starts_with('/') ? 1 : 0));
    }
    std::ranges::sort(paths, {}, [](const std::string& path) { return std::pair(toLower(path), path); });
    return paths;
}

std::vector<Item> itemsOf(Package& package) {
    const auto file = package.file;
    switch (package.kind) {
    case Kind::Wad: return wadItems(package.archive->members());
    case Kind::Pk3: return treeItems(package.archive->members(), file, package.problems);
    case Kind::Folder: return treeItems(pathsIn(file), file, package.problems);
    default:
        if (isTextMap(file))
            return {{std::string(file.name()), "MAP01", Role::Map}};
        return {{std::string(file.name()), stemOf(file.name()),
                 file.extension() == ".lua" ? Role::Lua : Role::Soc}};
    }
}

ArchiveOpener openerOf(Kind kind) {
    return kind == Kind::Wad ? wad::open : kind == Kind::Pk3 ? zip::open : nullptr;
}

} // namespace

FileId Package::fileOf(std::string_view path) const {
    if (archive)
        return file.member(path, openerOf(kind));
    return kind == Kind::Loose ? file : FileId(fmt::format("{}/{}", file.path(), path));
}

Bytes Package::readStored(const Item& item, Diagnostics& diagnostics) const {
    if (archive)
        return archive->read(item.path, diagnostics);
    auto stored = DiskReader().read(fileOf(item.path));
    if (!stored)
        reportUnreadable(fileOf(item.path), {}, diagnostics);
    return stored;
}

FileId Package::newSoc() const {
    return kind == Kind::Loose ? FileId() : fileOf(kind == Kind::Wad ? "SOC_OBJS" : "SOC/objects.soc");
}

std::optional<Kind> packageKindOf(FileId file) {
    const auto extension = file.extension();
    if (std::error_code ignored; fs::is_directory(file.path(), ignored))
        return Kind::Folder;
    if (extension == ".wad" || extension == ".pk3")
        return extension == ".wad" ? Kind::Wad : Kind::Pk3;
    return extension == ".soc" || extension == ".lua" || isTextMap(file) ? std::optional(Kind::Loose)
                                                                         : std::nullopt;
}

/// Other games have a folder of that name too.
static bool mayHoldMaps(const fs::path& folder) {
    std::error_code error;
    bool isEmpty = true;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error), isEmpty = false)
        if (toLower(entry->path().extension().string()) == ".wad")
            return true;
    return isEmpty;
}

bool isAddOnFolder(FileId folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder.path(), error), end; !error && entry != end;
         entry.increment(error)) {
        const auto name = toLower(entry->path().filename().string());
        if (name == "init.lua" || name == "lua" || name == "soc" ||
            (name == "maps" && mayHoldMaps(entry->path())))
            return true;
    }
    return false;
}

std::optional<Package> openPackage(FileId file, const FileReader& files, const Package* previous,
                                   Diagnostics& diagnostics) {
    const auto kind = packageKindOf(file);
    if (!kind) {
        diagnostics.error({}, "'{}' is not a .pk3, .wad, .soc or .lua file, or a TEXTMAP",
                          file.displayPath());
        return std::nullopt;
    }
    Package package{file, *kind};
    if (const auto opener = openerOf(*kind)) {
        package.bytes = files.read(file);
        if (!package.bytes)
            reportUnreadable(file, {}, diagnostics);
        package.archive = openArchive(file, opener, files, diagnostics);
        if (!package.archive)
            return std::nullopt;
    }
    if (previous && package.bytes && previous->bytes == package.bytes)
        package = *previous;
    else if (auto items = itemsOf(package); previous && *previous->items == items)
        package.items = previous->items;
    else
        package.items = std::make_shared<const std::vector<Item>>(std::move(items));
    diagnostics.append(package.problems);
    return package;
}

} // namespace diorama::srb2
