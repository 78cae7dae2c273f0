#include "plugins/galaxy/files/locate.h"

#include "core/base/folders.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/document/locating.h"
#include "core/document/manifest.h"
#include "core/document/open_project.h"
#include "exporters/rarc/rarc.h"
#include "plugins/galaxy/checkout/root.h"
#include "plugins/galaxy/engine.h"
#include "plugins/galaxy/files/stage_limits.h"
#include "plugins/galaxy/files/table_kinds.h"

#include <algorithm>
#include <utility>

namespace diorama::galaxy {
namespace {

constexpr std::string_view scenarioSuffix = "scenario.arc";

bool isScenarioArchive(FileId file) {
    return toLower(file.name()).ends_with(scenarioSuffix);
}

FileId folderOf(FileId file) {
    return FileId(file.folder());
}

/// The first game keeps a zone in one archive, and the second in a folder of up to three.
std::vector<FileId> archivesOfZone(std::string_view stageData, std::string_view zone,
                                   const FileReader& files) {
    std::vector<FileId> archives;
    for (const auto& path : {fmt::format("{}.arc", zone), fmt::format("{0}/{0}Map.arc", zone),
                             fmt::format("{0}/{0}Design.arc", zone), fmt::format("{0}/{0}Sound.arc", zone)})
        if (const auto file = files.find(stageData, path); files.read(file))
            archives.push_back(file);
    return archives;
}

/// The archives of each zone that the scenario archive lists.
std::vector<FileId> zonesOf(FileId scenario, const FileReader& files, Diagnostics& diagnostics) {
    std::vector<FileId> archives;
    const auto archive = openArchive(scenario, rarc::open, files, diagnostics);
    for (const auto& name : archive ? archive->members() : std::vector<std::string>()) {
        const auto member = scenario.member(name, rarc::open);
        const auto list = roleOf(name) == TableRole{"ZoneList"}
                              ? jmap::readTable(member, files.read(member), knownColumnNames(), diagnostics)
                              : nullptr;
        if (list && list->rows.size() > mostPlacedZones) {
            diagnostics.error(list->spanOf(mostPlacedZones), "the stage has more than {} zones, the limit",
                              mostPlacedZones);
            return {};
        }
        for (std::size_t row = 0; list && row < list->rows.size(); ++row) {
            const auto zone = list->text(row, "ZoneName");
            const auto found = archivesOfZone(folderOf(scenario).folder(), zone, files);
            if (found.empty())
                diagnostics.warning(list->spanOf(row), "the zone '{}' has no archive beside this galaxy's",
                                    zone);
            archives.insert(archives.end(), found.begin(), found.end());
        }
    }
    return archives;
}

/// The scenario archive of the galaxy whose own zone this archive is; no file if there is none.
FileId scenarioBeside(FileId zone, const FileReader& files) {
    const auto stem = stemOf(zone);
    for (const auto& path :
         {fmt::format("{0}/{0}Scenario.arc", stem), fmt::format("{}Scenario.arc", folderOf(zone).name())})
        if (const auto file = files.find(zone.folder(), path); files.read(file))
            return file;
    return {};
}

bool joinsFromFolder(FileId file) {
    return isSource(file) || file.extension() == ".kcl" || file.extension() == ".arc";
}

class Locator {
public:
    Locator(Reach reach, const FileReader& files, Diagnostics& diagnostics)
        : reach_(reach), files_(files), diagnostics_(diagnostics) {}

    std::vector<FileId> found;

    void take(FileId path) {
        const auto extension = path.extension();
        if (isFolder(path))
            takeFolder(path);
        else if (extension == ".arc")
            takeArchive(path);
        else if (joinsFromFolder(path) || isTable(path) || extension == ".json" || extension == ".hpp" ||
                 extension == ".h")
            add(path);
        else
            diagnostics_.error({},
                               "'{}' is no part of a Super Mario Galaxy stage; name archives, tables, .kcl "
                               "files or C++ sources",
                               path.displayPath());
    }

    /// What a designer who opens one file expects to come with it.
    void takeNeighbours(FileId only) {
        if (roleOf(only.path())) {
            found.clear();
            return takeFolder(folderOf(only));
        }
        for (const auto file : only.extension() == ".arc" ? entriesOf(only.folder()) : std::vector<FileId>())
            if (isSource(file) || file.extension() == ".kcl")
                add(file);
    }

private:
    void add(FileId file) { addOnce(found, file); }

    void takeArchive(FileId archive) {
        const auto scenario = isScenarioArchive(archive) ? archive
                              : reach_ == Reach::Related ? scenarioBeside(archive, files_)
                                                         : FileId();
        add(archive);
        if (!scenario)
            return;
        add(scenario);
        for (const auto zone : zonesOf(scenario, files_, diagnostics_))
            add(zone);
    }

    void takeFolder(FileId folder) {
        if (isCheckout(folder, files_)) {
            diagnostics_.error(
                {},
                "'{0}' has the game's code, but no stage: those are on the disc. To play its actors, "
                "open a stage with `--root {0}`, or keep one inside it; `diorama-cli new --engine "
                "galaxy {0}/playground` makes one to place them in",
                folder.displayPath());
            return;
        }
        if (equalsIgnoringCase(folder.name(), "StageData") ||
            isFolder(FileId(folder.path() + "/StageData"))) {
            diagnostics_.error({},
                               "'{}' holds many stages; name one galaxy's folder in StageData, or an archive",
                               folder.displayPath());
            return;
        }
        const auto below = filesBelow(folder);
        if (std::ranges::any_of(below, [](FileId file) { return roleOf(file.path()).has_value(); }))
            add(folder);
        for (const auto file : below)
            if (joinsFromFolder(file))
                take(file);
    }

    Reach reach_;
    const FileReader& files_;
    Diagnostics& diagnostics_;
};

void collect(FileId folder, int depth, std::vector<FileId>& found) {
    for (const auto entry : entriesOf(folder.path())) {
        if (!isFolder(entry))
            found.push_back(entry);
        // An export would be taken for a second copy of the stage.
        else if (depth > 0 && !entry.name().starts_with('.') && !equalsIgnoringCase(entry.name(), "export"))
            collect(entry, depth - 1, found);
    }
}

/// Only a manifest can name meshes and blocks, so a folder that is opened alone brings its own.
FileId manifestOf(const Project& named, const FileReader& files) {
    if (named.manifest || named.files.size() != 1 || !isFolder(named.files[0]))
        return {};
    const auto file = files.find(named.files[0].path(), fmt::format("level{}", manifestExtension));
    Diagnostics unheard;
    const auto manifest = files.read(file) ? readManifest(file, files, unheard) : std::nullopt;
    return manifest && equalsIgnoringCase(manifest->engine, named.engine) ? file : FileId();
}

} // namespace

std::string gameFolderAbove(FileId file, const FileReader& files) {
    const auto isGameFolder = [&](FileId folder) {
        return files.read(files.find(folder.path(), "StageData/ObjNameTable.arc")) ||
               files.read(files.find(folder.path(), "SystemData/ObjNameTable.arc"));
    };
    return folderAbove(file, isGameFolder).path();
}

bool isSource(FileId file) {
    const auto extension = file.extension();
    return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

bool isTable(FileId file) {
    constexpr std::array<std::string_view, 5> extensions{".bcsv", ".csv", ".pa", ".tbl", ".bcam"};
    return std::ranges::count(extensions, file.extension()) != 0 || roleOf(file.path());
}

std::vector<FileId> filesBelow(FileId folder) {
    constexpr int deepest = 4;
    std::vector<FileId> found;
    collect(folder, deepest, found);
    return found;
}

bool isOurs(FileId path, const FileReader& files) {
    const auto isOurFile = [&](FileId file) {
        const auto extension = file.extension();
        const auto text = isSource(file) ? files.read(file) : nullptr;
        return extension == ".arc" || extension == ".kcl" || roleOf(file.path()) ||
               (isTable(file) && extension != ".csv") ||
               (text && text->find("LiveActor") != std::string::npos);
    };
    return isFolder(path) ? isCheckout(path, files) || std::ranges::any_of(filesBelow(path), isOurFile)
                          : isOurFile(path);
}

Project locateProject(Project named, Reach reach, const FileReader& files, Diagnostics& diagnostics) {
    if (const auto manifest = manifestOf(named, files)) {
        const OpenRequest both{{manifest.path(), named.files[0].path()},
                               named.engine,
                               named.includePaths,
                               named.defines,
                               named.root,
                               named.map};
        auto opened = openProject(both, std::array{&engine()}, reach, files, diagnostics);
        return opened ? std::move(opened->project) : named;
    }
    Locator locator(reach, files, diagnostics);
    for (const auto path : named.files)
        locator.take(path);
    if (reach == Reach::Related && named.files.size() == 1 && !named.manifest)
        locator.takeNeighbours(named.files[0]);
    if (named.root.empty() && !locator.found.empty())
        named.root = gameFolderAbove(locator.found[0], files);
    named.files = std::move(locator.found);
    return named;
}

} // namespace diorama::galaxy
