#include "plugins/srb2/files/read.h"

#include "core/base/readers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/srb2/files/contents.h"
#include "plugins/srb2/files/links.h"
#include "plugins/srb2/files/locate.h"
#include "plugins/srb2/files/placements.h"
#include "plugins/srb2/lua/game/image.h"
#include "plugins/srb2/map/limits.h"
#include "plugins/srb2/map/relief.h"
#include "plugins/srb2/map/terrain.h"

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// The game has numbers for 1035.
constexpr std::size_t mostMaps = 2000;

/// They are large and never edited, so they come straight from the disk.
std::vector<Package> openGame(const std::string& root, Diagnostics& diagnostics) {
    std::vector<Package> packages;
    const auto present = filesIn(root);
    for (const auto* name : {"srb2.pk3", "patch.pk3"})
        for (const auto file : present) {
            MemoryReader disk;
            const auto bytes = equalsIgnoringCase(file.name(), name) ? disk.read(file) : nullptr;
            if (!bytes)
                continue;
            Diagnostics found;
            if (auto package = openPackage(disk.put(file.path(), *bytes), disk, nullptr, found))
                packages.push_back(std::move(*package));
            else
                diagnostics.warning({file}, "no pictures come from here: {}", found.all().front().message);
        }
    if (packages.empty() && diagnostics.all().empty())
        diagnostics.warning({}, "'{}' holds no srb2.pk3, so the game's pictures are not shown",
                            FileId(root).displayPath());
    return packages;
}

bool samePictures(const std::vector<Package>& left, const std::vector<Package>& right) {
    return std::ranges::equal(left, right, [](const Package& one, const Package& other) {
        return one.bytes == other.bytes && one.items == other.items;
    });
}

Budget slotsOf(std::string name, const Names& names) {
    return {std::move(name), names.size() - names.stockCount(), names.capacity() - names.stockCount(),
            "slots"};
}

class LevelReader {
public:
    LevelReader(const Project& project, const FileReader& files, const Level* previous,
                Diagnostics& diagnostics)
        : project_(project), files_(files), previous_(previous), diagnostics_(diagnostics),
          before_(previous ? readingOf(*previous) : Reading{.contents = std::make_shared<Contents>()}) {}

    std::optional<Level> read() try {
        if (!openPackages() || !readChosenMap())
            return std::nullopt;
        readDefinitions();
        readArt();
        reading_.contents = contents_;
        return level();
    } catch (const OverLimit& limit) {
        diagnostics_.error(limit.span, "{}", limit.message);
        return std::nullopt;
    }

private:
    bool openPackages() {
        const auto& known = before_.contents->packages;
        for (const auto file : project_.files) {
            const auto same = std::ranges::find(known, file, &Package::file);
            auto package = openPackage(file, files_, same == known.end() ? nullptr : &*same, diagnostics_);
            if (!package)
                return false;
            std::ranges::move(scriptsOf(*package, contents_->packages.size(), files_, diagnostics_),
                              std::back_inserter(contents_->scripts));
            contents_->packages.push_back(std::move(*package));
        }
        contents_->maps = mapsOf(contents_->packages);
        if (contents_->maps.size() > mostMaps)
            throw OverLimit{{contents_->packages[contents_->maps[mostMaps].package].file},
                            fmt::format("these files hold more than {} maps", mostMaps)};
        return true;
    }

    std::vector<std::string> mapNames() const {
        std::vector<std::string> names;
        for (const auto& place : contents_->maps)
            names.push_back(place.name);
        return names;
    }

    bool readChosenMap() {
        const auto& maps = contents_->maps;
        if (maps.empty() && project_.map.empty()) {
            static const auto noMap = std::make_shared<const Map>(
                Map{.geometry = std::make_shared<Geometry>(), .relief = std::make_shared<Relief>()});
            reading_.map = noMap;
            return true;
        }
        const auto place = project_.map.empty()
                               ? maps.begin()
                               : std::ranges::find(maps, toUpper(project_.map), &MapPlace::name);
        if (place == maps.end()) {
            diagnostics_.error({project_.manifest}, "there is no map '{}'; the files hold {}", project_.map,
                               maps.empty() ? "none" : joinList(mapNames()));
            return false;
        }
        reading_.map =
            readMap(contents_->packages[place->package], *place, files_, before_.map, contents_->mapProblems);
        if (reading_.map && reading_.map == before_.map)
            contents_->mapProblems = before_.contents->mapProblems;
        diagnostics_.append(contents_->mapProblems);
        if (!reading_.map)
            return false;
        for (const auto& [file, bytes] : before_.contents->openedThings)
            if (auto current = files_.read(file))
                contents_->openedThings[file] = std::move(current);
        contents_->openedThings[reading_.map->thingsFile] = reading_.map->thingsBytes;
        return true;
    }

    void readDefinitions() {
        if (previous_ && before_.contents->scripts == contents_->scripts) {
            reading_.definitions = before_.definitions;
            contents_->scriptProblems = before_.contents->scriptProblems;
        } else {
            reading_.definitions = std::make_shared<const Definitions>(
                loadScripts(contents_->scripts, contents_->scriptProblems));
        }
        diagnostics_.append(contents_->scriptProblems);
        if (const auto& lua = reading_.definitions->lua)
            for (const auto file : lua->skipped)
                if (!previous_ || before_.contents->brokenFromStart.contains(file))
                    contents_->brokenFromStart.insert(file);
    }

    void readArt() {
        const bool sameRoot = previous_ && previous_->project.root == project_.root;
        if (sameRoot) {
            contents_->gamePackages = before_.contents->gamePackages;
            contents_->gameProblems = before_.contents->gameProblems;
        } else if (!project_.root.empty()) {
            contents_->gamePackages = openGame(project_.root, contents_->gameProblems);
        }
        diagnostics_.append(contents_->gameProblems);
        if (sameRoot && samePictures(before_.contents->packages, contents_->packages)) {
            reading_.art = before_.art;
            return;
        }
        auto all = contents_->gamePackages;
        all.insert(all.end(), contents_->packages.begin(), contents_->packages.end());
        reading_.art = std::make_shared<const Art>(all);
    }

    Level level() const {
        const auto& map = *reading_.map;
        const auto& geometry = *map.geometry;
        Level level{
            .project = project_, .name = map.name, .native = reading_, .maps = mapNames(), .map = map.name};
        if (level.name.empty() && !project_.files.empty())
            level.name = project_.files.front().name();
        const bool sameTerrain =
            previous_ && before_.map->relief == map.relief && before_.art == reading_.art;
        level.terrain = sameTerrain ? previous_->terrain : buildTerrain(map, *reading_.art);
        level.settings = {{"format", map.format == MapFormat::Binary ? "binary" : "UDMF"},
                          {"sectors", std::int64_t{std::ssize(geometry.sectors)}},
                          {"linedefs", std::int64_t{std::ssize(geometry.lines)}}};
        std::set<FileId> used;
        const auto use = [&](FileId file) {
            if (file && used.insert(file.outermost()).second)
                level.files.push_back(file.outermost());
        };
        for (const auto& package : contents_->packages)
            if (package.kind != Package::Kind::Folder)
                use(package.file);
        for (const auto& script : contents_->scripts) {
            level.scripts.push_back(script.file);
            use(script.file);
        }
        use(map.thingsFile);
        addPlacements(level, reading_);
        level.links = linksOf(reading_);
        level.budgets = {slotsOf("object slots", reading_.definitions->typeNames),
                         slotsOf("state slots", reading_.definitions->stateNames),
                         slotsOf("sprite slots", reading_.definitions->spriteNames),
                         slotsOf("sound slots", reading_.definitions->soundNames)};
        return level;
    }

    const Project& project_;
    const FileReader& files_;
    const Level* previous_;
    Diagnostics& diagnostics_;
    Reading before_;
    Reading reading_;
    std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();
};

} // namespace

std::optional<Level> readLevel(const Project& project, const FileReader& files, const Level* previous,
                               Diagnostics& diagnostics) {
    return LevelReader(project, files, previous, diagnostics).read();
}

} // namespace diorama::srb2
