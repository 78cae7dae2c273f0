#include "plugins/srb2/files/contents.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/wad/wad.h"
#include "plugins/srb2/map/read_map.h"
#include "plugins/srb2/map/relief.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

Bytes readScript(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    if (file.archive() && !readMember(file, files, diagnostics))
        return nullptr;
    return readTextFile(file, files, diagnostics);
}

/// One lump for UDMF, or five. None after an error.
std::vector<Lump> lumpsOf(const Package& package, const MapPlace& place, const FileReader& files,
                          Diagnostics& diagnostics) {
    if (package.kind == Package::Kind::Loose) {
        if (auto bytes = files.read(package.file))
            return {{package.file, std::move(bytes)}};
        reportUnreadable(package.file, {}, diagnostics);
        return {};
    }
    const auto holder = openMapWad(package, place, files, diagnostics);
    if (!holder)
        return {};
    const auto lump = [&](std::string_view name) {
        const auto file = holder->file.member(fmt::format("{}/{}", holder->marker, name), wad::open);
        return Lump{file, files.read(file)};
    };
    if (auto text = lump("TEXTMAP"); text.bytes)
        return {std::move(text)};
    std::vector<Lump> lumps;
    for (const auto name : binaryLumpNames)
        if (!lumps.emplace_back(lump(name)).bytes) {
            diagnostics.error({holder->file}, "{} has no {} lump", place.name, name);
            return {};
        }
    return lumps;
}

} // namespace

std::vector<Script> scriptsOf(const Package& package, std::size_t number, const FileReader& files,
                              Diagnostics& diagnostics) {
    std::vector<Script> scripts;
    std::size_t total = 0;
    for (const auto& item : *package.items) {
        if (item.role != Role::Lua && item.role != Role::LuaLibrary && item.role != Role::Soc)
            continue;
        const auto file = package.fileOf(item.path);
        scripts.push_back({file, item.role == Role::Soc ? Language::Soc : Language::Lua,
                           readScript(file, files, diagnostics), number,
                           toLower(item.path).starts_with("lua/") ? item.path.substr(4) : "",
                           item.role != Role::LuaLibrary});
        total += scripts.back().bytes ? scripts.back().bytes->size() : 0;
        if (total > limits::textBytes) {
            diagnostics.error({package.file}, "this add-on has more than {} MB of scripts",
                              limits::textBytes / limits::megabyte);
            return {};
        }
    }
    // Until the package is opened again, it does not list a member that an edit added.
    if (const auto added = package.newSoc(); added && std::ranges::count(scripts, added, &Script::file) == 0)
        if (auto bytes = files.read(added))
            scripts.push_back({added, Language::Soc, std::move(bytes), number});
    std::ranges::stable_partition(scripts,
                                  [](const Script& script) { return script.language == Language::Lua; });
    return scripts;
}

std::vector<MapPlace> mapsOf(const std::vector<Package>& packages) {
    std::vector<MapPlace> maps;
    std::map<std::string, std::size_t> indices;
    for (std::size_t number = 0; number < packages.size(); ++number)
        for (const auto& item : *packages[number].items) {
            if (item.role != Role::Map)
                continue;
            MapPlace place{toUpper(item.name), number, item};
            if (const auto [same, isNew] = indices.try_emplace(place.name, maps.size()); isNew)
                maps.push_back(std::move(place));
            else if (maps[same->second].package != number)
                maps[same->second] = std::move(place);
        }
    return maps;
}

std::optional<MapWad> openMapWad(const Package& package, const MapPlace& place, const FileReader& files,
                                 Diagnostics& diagnostics) {
    if (package.kind == Package::Kind::Wad)
        return MapWad{package.file, package.archive, place.item.path};
    const auto file = package.fileOf(place.item.path);
    const auto archive = openArchive(file, wad::open, files, diagnostics);
    if (!archive) {
        if (!file.archive() && !files.read(file))
            reportUnreadable(file, {}, diagnostics);
        return std::nullopt;
    }
    for (const auto& member : archive->members())
        if (const auto marker = wad::mapOf(member); !marker.empty())
            return MapWad{file, archive, std::string(marker)};
    diagnostics.error({file}, "this WAD holds no map: it has no TEXTMAP or THINGS after a marker");
    return std::nullopt;
}

std::shared_ptr<const Map> readMap(const Package& package, const MapPlace& place, const FileReader& files,
                                   const std::shared_ptr<const Map>& previous, Diagnostics& diagnostics) {
    const auto lumps = lumpsOf(package, place, files, diagnostics);
    if (lumps.empty())
        return nullptr;
    if (previous && previous->thingsFile == lumps.back().file &&
        previous->thingsBytes == lumps.back().bytes &&
        (lumps.size() == 1 || previous->geometryLumps.front() == lumps.front().bytes))
        return previous;
    auto map = lumps.size() == 1 ? readUdmf(lumps[0], previous.get(), diagnostics)
                                 : readBinary({lumps[0], lumps[1], lumps[2], lumps[3], lumps[4]},
                                              previous.get(), diagnostics);
    if (!map)
        return nullptr;
    map->name = place.name;
    map->relief = reliefOf(*map, previous.get());
    return std::make_shared<const Map>(std::move(*map));
}

} // namespace diorama::srb2
