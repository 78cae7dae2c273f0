#include "plugins/srb2/export/export.h"

#include "core/base/read_log.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/zip/zip_archive.h"
#include "plugins/srb2/definitions/write.h"
#include "plugins/srb2/export/nodes.h"
#include "plugins/srb2/files/contents.h"
#include "plugins/srb2/files/reading.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

constexpr std::string_view addOnName = "addon.pk3";

std::string withoutMark(const std::string& text) {
    return text.substr(byteOrderMarkLength(text));
}

std::string topFolderOf(const zip::Member& member) {
    return toLower(member.name.substr(0, member.name.find('/') + 1));
}

std::string luaString(std::string_view text) {
    std::string quoted = "\"";
    for (const unsigned char c : text)
        quoted += c < ' ' || c == '"' || c == '\\' ? fmt::format("\\{:03}", c)
                                                   : std::string(1, static_cast<char>(c));
    return quoted + '"';
}

/// Whoever unpacked the export could have such a member written outside their folder.
bool leadsOutside(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return name.starts_with('/') || (name.size() > 1 && name[1] == ':') ||
           ('/' + name + '/').find("/../") != std::string::npos;
}

/// Where a PK3 keeps what a WAD has as this lump.
std::string pathForLump(const Item& item) {
    auto name = item.name;
    std::ranges::replace(name, '\\', '+');
    const auto* folder = item.role == Role::Sprite                          ? "Sprites/"
                         : item.role == Role::Flat                          ? "Flats/"
                         : item.role == Role::Texture                       ? "Textures/"
                         : name.starts_with("DS")                           ? "Sounds/"
                         : name.starts_with("O_") || name.starts_with("D_") ? "Music/"
                                                                            : "";
    return fmt::format("{}{}.lmp", folder, name);
}

/// Whether an export into the add-on's own folder wrote this. Packed, it would make each export differ from
/// the last.
bool isExported(std::string_view path, std::span<const std::string> exportFolders) {
    return std::ranges::any_of(exportFolders, [&](const std::string& folder) {
        return folder.empty() ? path == addOnName || path == "THINGS.lmp" || path == "definitions.soc" ||
                                    path == "definitions.lua"
                              : path.starts_with(folder);
    });
}

/// Each ends in a slash, but for the top.
std::vector<std::string> exportFoldersOf(const Package& package) {
    std::vector<std::string> folders;
    for (const auto& item : *package.items)
        if (package.kind == Package::Kind::Folder &&
            ('/' + item.path).ends_with(fmt::format("/{}", addOnName)))
            folders.push_back(item.path.substr(0, item.path.size() - addOnName.size()));
    return folders;
}

/// Merges a project's files into one PK3 that loads as they do.
class AddOnWriter {
public:
    AddOnWriter(const Contents& contents, Diagnostics& diagnostics)
        : contents_(contents), diagnostics_(diagnostics) {}

    std::optional<std::string> write() {
        addScripts();
        for (const auto& place : contents_.maps)
            addMap(place);
        for (const auto& package : contents_.packages)
            addOthers(package);
        // The game takes a folder to be one unbroken run of members.
        std::ranges::stable_sort(members_, {}, topFolderOf);
        return members_.empty() ? std::nullopt : zip::write(members_, diagnostics_);
    }

private:
    /// A folder's members come straight from the disk, so no reader has noted them.
    Bytes read(const Package& package, const Item& item) {
        noteRead(package.fileOf(item.path));
        return package.readStored(item, diagnostics_);
    }

    void put(const std::string& name, Bytes bytes, FileId from) {
        if (leadsOutside(name))
            diagnostics_.error({from.outermost()},
                               "cannot export the member '{}': its path leads outside the add-on", name);
        const auto [known, isNew] = places_.try_emplace(toLower(name), members_.size());
        if (isNew)
            members_.emplace_back();
        members_[known->second] = {name, std::move(bytes)};
    }

    /// Under a name of its own, since every script must still run.
    std::string addScript(FileId from, std::string_view folder, std::string name, std::string text) {
        while (places_.contains(toLower(std::string(folder) + name)))
            name.insert(name.rfind('/') + 1, "_");
        put(std::string(folder) + name, std::make_shared<const std::string>(std::move(text)), from);
        return name;
    }

    static std::string nameOf(const Script& script) {
        const auto member = script.file.memberName();
        return !script.luaPath.empty()               ? script.luaPath
               : toLower(member).starts_with("soc/") ? std::string(member.substr(4))
                                                     : std::string(script.file.name());
    }

    /// In one archive all Lua runs first, so SOC that must come before some Lua is written as Lua.
    void addScripts() {
        const auto& scripts = contents_.scripts;
        std::vector<std::string> luaOrder;
        bool needsInit = false;
        for (const auto& script : scripts)
            if (!script.runsByItself && script.bytes) {
                needsInit = true;
                if (addScript(script.file, "Lua/", script.luaPath, withoutMark(*script.bytes)) !=
                    script.luaPath)
                    diagnostics_.error({script.file}, "two add-ons have Lua/{}; export them apart",
                                       script.luaPath);
            }
        const auto* const afterLua =
            std::to_address(std::find_if(scripts.rbegin(), scripts.rend(), [](const Script& script) {
                                return script.language == Language::Lua;
                            }).base());
        auto before = stockDefinitions();
        Diagnostics unheard;
        loadScripts(scripts, unheard, [&](const Script& script, const Definitions& after) {
            const bool luaFollows = &script < afterLua;
            if (script.language == Language::Lua) {
                luaOrder.push_back(
                    addScript(script.file, "Lua/", nameOf(script), withoutMark(*script.bytes)));
            } else if (!luaFollows) {
                addScript(script.file, "SOC/", nameOf(script), withoutMark(*script.bytes));
            } else {
                luaOrder.push_back(addScript(script.file, "Lua/", nameOf(script) + ".lua",
                                             writeDefinitions(before, after, Language::Lua, diagnostics_)));
                std::string others;
                for (const auto& block : std::span(after.otherContent).subspan(before.otherContent.size()))
                    others += script.bytes->substr(block.span.offset, block.span.length) + "\n\n";
                if (!others.empty())
                    addScript(script.file, "SOC/", nameOf(script), others);
            }
            // The tables are large, and only SOC that becomes Lua needs them.
            const auto* next =
                std::find_if(&script + 1, scripts.data() + scripts.size(),
                             [](const Script& later) { return later.runsByItself && later.bytes; });
            if (next < afterLua && next->language == Language::Soc)
                before = after;
        });
        std::string init;
        for (const auto& name : luaOrder)
            init += fmt::format("dofile({})\n", luaString(name));
        if (needsInit)
            addScript({}, "", "Init.lua", init);
    }

    void addMap(const MapPlace& place) {
        const auto& package = contents_.packages[place.package];
        const auto file = package.fileOf(place.item.path);
        const auto path = package.kind == Package::Kind::Pk3 || package.kind == Package::Kind::Folder
                              ? place.item.path
                              : fmt::format("Maps/{}.wad", place.name);
        auto lumps = lumpsOf(package, place, file);
        if (lumps.empty())
            return;
        if (!hasNodes(lumps))
            addNodes(lumps, file, diagnostics_);
        put(path, std::make_shared<const std::string>(wad::write(lumps)), file);
    }

    /// With unsaved edits.
    std::vector<wad::Lump> lumpsOf(const Package& package, const MapPlace& place, FileId file) {
        const auto current = [&](FileId lump, const Bytes& stored) {
            const auto opened = contents_.openedThings.find(lump);
            return opened == contents_.openedThings.end() ? *stored : *opened->second;
        };
        const bool isWhole = package.kind == Package::Kind::Wad;
        const auto bytes = isWhole ? package.bytes : read(package, place.item);
        if (bytes && package.kind == Package::Kind::Loose)
            return {{place.name}, {"TEXTMAP", withoutMark(current(file, bytes))}, {"ENDMAP"}};
        const auto holder = isWhole ? package.file : file;
        const auto archive = isWhole ? package.archive
                             : bytes ? wad::open(file, *bytes, diagnostics_)
                                     : nullptr;
        std::vector<wad::Lump> lumps;
        if (archive)
            for (const auto& member : archive->members())
                if (!isWhole || member == place.item.path || wad::mapOf(member) == place.item.path)
                    lumps.push_back(
                        {std::string(wad::lumpName(member)),
                         current(holder.member(member, wad::open), archive->read(member, diagnostics_))});
        return lumps;
    }

    void addOthers(const Package& package) {
        const bool isWad = package.kind == Package::Kind::Wad;
        const auto exportFolders = exportFoldersOf(package);
        for (const auto& item : *package.items) {
            if (isExported(item.path, exportFolders))
                continue;
            const bool isOther = item.role == Role::Other || item.role >= Role::Sprite;
            const bool isUnusedScript =
                toLower(item.path).starts_with("lua/") || toLower(item.path).starts_with("soc/");
            const auto bytes = isOther && !isUnusedScript ? read(package, item) : nullptr;
            if (bytes && isWad && item.name == "S_SKIN")
                diagnostics_.warning({package.fileOf(item.path)},
                                     "a character's lumps may need arranging by hand in a PK3");
            if (bytes && !(isWad && bytes->empty()))
                put(isWad ? pathForLump(item) : item.path, bytes, package.file);
        }
    }

    const Contents& contents_;
    Diagnostics& diagnostics_;
    std::vector<zip::Member> members_;
    std::map<std::string, std::size_t> places_;
};

std::optional<Language> languageOf(FileId file) {
    if (file.extension() == ".soc")
        return Language::Soc;
    return file.extension() == ".lua" ? std::optional(Language::Lua) : std::nullopt;
}

} // namespace

std::vector<Output> exportAddOn(const Level& level, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    std::vector<Output> outputs;
    if (auto archive = AddOnWriter(*reading.contents, diagnostics).write())
        outputs.push_back({std::string(addOnName), std::move(*archive)});
    Diagnostics alreadySaid;
    for (const auto language : {Language::Soc, Language::Lua})
        outputs.push_back({language == Language::Soc ? "definitions.soc" : "definitions.lua",
                           writeDefinitions(stockDefinitions(), *reading.definitions, language,
                                            language == Language::Soc ? diagnostics : alreadySaid)});
    if (reading.map->format == MapFormat::Binary)
        outputs.push_back({"THINGS.lmp", *reading.map->thingsBytes});
    return outputs;
}

std::optional<std::string> convertScript(FileId from, FileId to, const FileReader& files,
                                         Diagnostics& diagnostics) {
    if (!languageOf(from) || !languageOf(to))
        return std::nullopt;
    const auto text = readTextFile(from, files, diagnostics);
    if (!text)
        return std::nullopt;
    Diagnostics found;
    const auto definitions = loadScripts({{from, *languageOf(from), text}}, found);
    const auto& others = definitions.otherContent;
    for (const auto& diagnostic : found.all())
        if (!diagnostic.message.starts_with("the preview"))
            diagnostics.add(diagnostic);
    for (const auto& other : others)
        diagnostics.warning(other.span, "{} does not carry over", other.message);
    return writeDefinitions(stockDefinitions(), definitions, *languageOf(to), diagnostics);
}

} // namespace diorama::srb2
