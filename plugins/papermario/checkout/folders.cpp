#include "plugins/papermario/checkout/folders.h"

#include "core/base/folders.h"
#include "core/base/text.h"
#include "core/document/locating.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

/// From a first comment such as `/// @brief Goomba Region - Bottom of the Cliff`.
std::string titleIn(std::string_view header) {
    constexpr std::string_view mark = "@brief";
    const auto at = header.substr(0, header.find("#include")).find(mark);
    if (at == std::string_view::npos)
        return {};
    const auto rest = header.substr(at + mark.size());
    return std::string(trim(rest.substr(0, rest.find_first_of("\r\n"))));
}

bool hasSettings(FileId folder, const FileReader& files) {
    return std::ranges::any_of(entriesOf(folder.path()),
                               [&](FileId file) { return mentions(file, ".c", {"MapSettings "}, files); });
}

} // namespace

bool isCheckout(std::string_view folder, const FileReader& files) {
    return !folder.empty() &&
           std::ranges::all_of(std::array{"include/script_api/macros.h", "include/common.h"},
                               [&](const char* name) {
                                   return files.read(FileId(fmt::format("{}/{}", folder, name))) != nullptr;
                               });
}

std::vector<CheckoutLevel> mapsOf(std::string_view root, const FileReader& files) {
    std::map<std::string, CheckoutLevel> byName;
    for (const auto area : entriesOf(fmt::format("{}/src/world", root))) {
        if (!area.name().starts_with("area_"))
            continue;
        for (const auto map : entriesOf(area.path())) {
            if (!isFolder(map))
                continue;
            const auto header = files.read(FileId(fmt::format("{}/{}.h", map.path(), map.name())));
            if (!header && !hasSettings(map, files))
                continue;
            std::string name(map.name());
            if (byName.contains(name))
                name = fmt::format("{}/{}", area.name(), name);
            byName[name] = {name, header ? titleIn(*header) : "", map};
        }
    }
    std::vector<CheckoutLevel> maps;
    for (auto& [name, map] : byName)
        maps.push_back(std::move(map));
    return maps;
}

bool isEngineSource(FileId source, std::string_view root) {
    constexpr std::array others{"audio/",      "battle/",       "effects/",    "entity/",
                                "filemenu/",   "heaps",         "pause/",      "world/action/",
                                "world/area_", "world/common/", "world/dead/", "world/partner/"};
    const auto top = fmt::format("{}/src/", root);
    const auto path = std::string_view(source.path()).substr(std::min(top.size(), source.path().size()));
    return source.path().starts_with(top) && !path.ends_with(".inc.c") &&
           (path.starts_with("battle/battle") ||
            std::ranges::none_of(others, [&](const char* start) { return path.starts_with(start); }));
}

} // namespace diorama::papermario
