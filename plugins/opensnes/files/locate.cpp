#include "plugins/opensnes/files/locate.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/document/locating.h"
#include "exporters/tiled/map.h"
#include "plugins/opensnes/files/makefile.h"
#include "plugins/opensnes/files/roles.h"

#include <algorithm>
#include <utility>

namespace diorama::opensnes {
namespace {

/// The folder's own files, then those of its `res`.
std::vector<FileId> gameFilesIn(std::string_view folder) {
    auto found = filesIn(folder);
    std::ranges::copy(filesIn(fmt::format("{}/res", folder)), std::back_inserter(found));
    return found;
}

bool isTable(Role role) {
    return role == Role::Cells || role == Role::Attributes || role == Role::Definitions ||
           role == Role::Objects;
}

class Locator {
public:
    Locator(Project project, const FileReader& files, Diagnostics& diagnostics)
        : project_(std::move(project)), files_(files), diagnostics_(diagnostics) {}

    Project locate(Reach reach) {
        const auto errorsBefore = diagnostics_.errorCount();
        const auto firstNamed = project_.files.empty() ? project_.manifest : project_.files.front();
        for (const auto path : std::exchange(project_.files, {}))
            addNamed(path);
        if (const auto maps = withRole(project_.files, Role::TiledMap, files_); maps.size() > 1)
            diagnostics_.error({}, "a level has one map, and both '{}' and '{}' are named",
                               maps[0].displayPath(), maps[1].displayPath());
        const bool related = reach == Reach::Related;
        if (related && !project_.manifest && searched_.empty() && !project_.files.empty())
            addSourcesAround(project_.files.front());
        if (related || !searched_.empty())
            completeLevel();
        if (!hasLevel() && !first(Role::Script) && diagnostics_.errorCount() == errorsBefore)
            diagnostics_.error({}, "'{}' holds no Tiled map, no .m16 or .o16 and no C file",
                               firstNamed.displayPath());
        return std::move(project_);
    }

private:
    FileId first(Role role) const { return firstWithRole(project_.files, role, files_); }
    bool hasLevel() const { return first(Role::TiledMap) || first(Role::Objects) || first(Role::Cells); }

    void add(FileId file) { addOnce(project_.files, file); }

    bool addIfPresent(FileId file) {
        const bool present = file && files_.read(file);
        if (present)
            add(file);
        return present;
    }

    void addNamed(FileId path) {
        if (isFolder(path))
            addFolder(path.path());
        else if (const auto role = roleOf(path, files_); role == Role::Makefile)
            addMakefile(path);
        else if (role != Role::Unknown)
            add(path);
        else
            diagnostics_.error({},
                               "'{}' is no part of an OpenSNES level; name a Tiled map, a Makefile, C or "
                               "assembly sources, a .map or converted tables",
                               path.displayPath());
    }

    void addFolder(const std::string& folder) {
        if (const auto makefile = makefileIn(folder, files_)) {
            addMakefile(makefile);
            return;
        }
        searched_.push_back(folder);
        for (const auto file : filesIn(folder))
            if (const auto role = roleOf(file, files_); role == Role::Script || role == Role::Assembly)
                add(file);
    }

    void addMakefile(FileId file) {
        const auto makefile = readMakefile(file, files_, diagnostics_);
        searched_.emplace_back(file.folder());
        // The build may generate a source, so one that is absent does not keep the level shut.
        for (const auto& source : makefile.sources)
            if (!addIfPresent(files_.find(file.folder(), source.text)))
                diagnostics_.warning(source.span, "the source '{}' does not exist, and is left out",
                                     source.text);
        for (const auto& written : makefile.includePaths)
            addOnce(project_.includePaths, files_.find(file.folder(), written).path());
        const auto macroOf = [](std::string_view define) {
            return define.substr(0, define.find_first_of("=("));
        };
        for (const auto& define : makefile.defines)
            if (std::ranges::find(project_.defines, macroOf(define), macroOf) == project_.defines.end())
                project_.defines.push_back(define);
        std::ranges::copy(makefile.conversions, std::back_inserter(conversions_));
    }

    void addSourcesAround(FileId file) {
        if (first(Role::Script) && first(Role::Assembly))
            return;
        if (const auto makefile = makefileAbove(file, files_)) {
            if (belongsTo(makefile))
                addMakefile(makefile);
            return;
        }
        if (first(Role::Script))
            return;
        // With no Makefile, a game is a folder whose assembly includes this level.
        for (const auto candidate : {file.folder(), FileId(file.folder()).folder()})
            if (std::ranges::any_of(includedBy(filesIn(candidate), files_), [&](FileId table) {
                    return isTable(roleOf(table, files_)) && equalsIgnoringCase(stemOf(table), stemOf(file));
                })) {
                addFolder(std::string(candidate));
                return;
            }
    }

    /// A C file that the Makefile does not build may have a `main` of its own.
    bool belongsTo(FileId makefile) const {
        Diagnostics ignored;
        const auto sources = readMakefile(makefile, files_, ignored).sources;
        return std::ranges::all_of(withRole(project_.files, Role::Script, files_), [&](FileId script) {
            return std::ranges::any_of(sources, [&](const MakeWord& source) {
                return files_.find(makefile.folder(), source.text) == script;
            });
        });
    }

    void completeLevel() {
        const auto included = includedBy(project_.files, files_);
        if (!hasLevel())
            addIncludedMap(included);
        if (!first(Role::TiledMap))
            addTables(included);
        if (!hasLevel())
            addAnyLevel();
        if (const auto map = first(Role::TiledMap); !map)
            addSiblingTables();
        else if (!first(Role::TileNumbers))
            addTileNumbers(map);
    }

    /// The JSON comes first, because that is what tmx2snes converts.
    void addIncludedMap(const std::vector<FileId>& included) {
        for (const auto table : included) {
            const auto role = roleOf(table, files_);
            if (!isTable(role) || role == Role::Cells)
                continue;
            std::vector<std::string> folders = {std::string(table.folder())};
            for (const auto& folder : searched_)
                folders.insert(folders.end(), {folder, folder + "/res"});
            for (const auto* extension : {".tmj", ".json", ".tmx"})
                for (const auto& folder : folders)
                    if (const auto map = files_.find(folder, stemOf(table) + extension);
                        roleOf(map, files_) == Role::TiledMap && addIfPresent(map))
                        return;
        }
    }

    /// Of several levels, the one that a named table belongs to, or else the first.
    void addTables(const std::vector<FileId>& included) {
        auto anchor = first(Role::Objects) ? first(Role::Objects) : first(Role::Attributes);
        for (const auto role : {Role::Objects, Role::Attributes})
            for (const auto table : withRole(included, role, files_))
                if (!anchor && addIfPresent(table))
                    anchor = table;
        if (first(Role::Cells))
            return;
        for (const auto table : withRole(included, Role::Cells, files_))
            if (!anchor || table.folder() == anchor.folder())
                addIfPresent(table);
    }

    void addAnyLevel() {
        for (const auto& folder : searched_) {
            const auto candidates = gameFilesIn(folder);
            auto levels = withRole(candidates, Role::TiledMap, files_);
            std::erase_if(levels, [&](FileId map) {
                return map.extension() == ".tmx" && files_.read(siblingOf(map, ".tmj", files_));
            });
            for (const auto role : {Role::Objects, Role::Cells})
                if (levels.empty())
                    levels = withRole(candidates, role, files_);
            if (levels.size() > 1)
                diagnostics_.warning({}, "opening '{}'; to open another level, such as '{}', name it",
                                     levels[0].displayPath(), levels[1].displayPath());
            if (!levels.empty()) {
                add(levels.front());
                return;
            }
        }
    }

    void addOnly(Role role, FileId beside) {
        if (const auto found = withRole(filesIn(beside.folder()), role, files_); found.size() == 1)
            add(found.front());
    }

    void addSiblingTables() {
        if (const auto cells = first(Role::Cells); cells && !first(Role::Objects) && !first(Role::Attributes))
            addOnly(Role::Attributes, cells);
        const auto anchor = first(Role::Objects) ? first(Role::Objects) : first(Role::Attributes);
        if (!anchor)
            return;
        for (const auto& [role, extension] :
             {std::pair{Role::Objects, ".o16"}, std::pair{Role::Attributes, ".b16"},
              std::pair{Role::Definitions, ".t16"}})
            if (!first(role))
                addIfPresent(siblingOf(anchor, extension, files_));
        if (!first(Role::Cells))
            addOnly(Role::Cells, anchor);
    }

    void addTileNumbers(FileId map) {
        for (const auto& words : conversions_) {
            const auto named =
                std::ranges::find(words, stemOf(map), [](const auto& word) { return stemOf(FileId(word)); });
            for (auto word = named; word != words.end(); ++word)
                if (FileId(*word).extension() == ".map" &&
                    addIfPresent(files_.find(map.folder(), FileId(*word).name())))
                    return;
        }
        Diagnostics ignored;
        const auto contents = tiled::readMap(map, files_, ignored);
        if (!contents || contents->tilesets.empty())
            return;
        const auto& image = contents->tilesets.front().image;
        const auto picture = image.span.file ? files_.find(image.span.file.folder(), image.value) : FileId();
        // While the picture is there, a `.map` of another name is another picture's.
        if (picture && !addIfPresent(siblingOf(picture, ".map", files_)) && !files_.read(picture))
            addOnly(Role::TileNumbers, map);
    }

    Project project_;
    const FileReader& files_;
    Diagnostics& diagnostics_;
    /// The folders of games, in which a level may be looked for.
    std::vector<std::string> searched_;
    std::vector<std::vector<std::string>> conversions_;
};

} // namespace

bool isOurs(FileId path, const FileReader& files) {
    const auto isLevel = [&](FileId file) {
        const auto role = roleOf(file, files);
        return role == Role::TiledMap || isTable(role);
    };
    if (isFolder(path))
        return makefileIn(path.path(), files) || std::ranges::any_of(gameFilesIn(path.path()), isLevel);
    if (const auto role = roleOf(path, files); role == Role::Script || role == Role::Assembly)
        if (const auto makefile = makefileIn(path.folder(), files)) {
            Diagnostics ignored;
            const auto built = Locator({.files = {makefile}}, files, ignored).locate(Reach::Named).files;
            if (std::ranges::count(built, path) != 0)
                return true;
        }
    if (roleOf(path, files) == Role::Script)
        return mentions(path, path.extension(), {"<snes.h>", "<snes/"}, files);
    return isLevel(path) || (roleOf(path, files) == Role::Makefile && isGameMakefile(path, files));
}

Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics) {
    return Locator(std::move(named), files, diagnostics).locate(reach);
}

} // namespace diorama::opensnes
