#include "plugins/sm64/checkout/index.h"

#include "core/base/folders.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

std::vector<std::string> playedFolders(const std::string& root) {
    constexpr std::array<std::string_view, 6> notPlayed{"audio", "goddard", "buffers",
                                                        "usb",   "hvqm",    "s2d_engine"};
    std::vector<std::string> folders{"actors", "assets/anims", "bin", "data", "include", "levels"};
    for (const auto entry : entriesOf(root + "/src"))
        if (isFolder(entry) && std::ranges::count(notPlayed, entry.name()) == 0)
            folders.push_back("src/" + std::string(entry.name()));
    return folders;
}

} // namespace

std::shared_ptr<const c::DefinitionIndex> indexOfCheckout(const std::string& root, const Progress& progress) {
    return c::DefinitionIndex::of(FileId(root), playedFolders(root), progress);
}

std::shared_ptr<const c::DefinitionIndex> lastIndexOfCheckout(const std::string& root) {
    return c::DefinitionIndex::lastOf(FileId(root), playedFolders(root));
}

bool isOnlyDrawn(const c::WrittenDefinition& definition) {
    constexpr std::array<std::string_view, 4> types{"Gfx", "Vtx", "GeoLayout", "Texture"};
    return !definition.isFunction &&
           (std::ranges::count(types, definition.type) != 0 || definition.type.starts_with("Lights"));
}

} // namespace diorama::sm64
