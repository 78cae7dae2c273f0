#include "plugins/galaxy/files/read_stage.h"

#include "core/base/folders.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "exporters/rarc/rarc.h"
#include "exporters/rarc/yaz0.h"
#include "plugins/galaxy/checkout/root.h"
#include "plugins/galaxy/files/bodies.h"
#include "plugins/galaxy/files/locate.h"
#include "plugins/galaxy/files/stage_limits.h"
#include "plugins/galaxy/files/whole_number.h"
#include "plugins/galaxy/types/object_database.h"

#include <algorithm>
#include <utility>

namespace diorama::galaxy {
namespace {

/// The top half of an id tells the table, the next byte which of a zone's placings, and the rest the row.
constexpr int rowBits = 24;

std::string withoutSuffix(std::string name, std::initializer_list<std::string_view> suffixes) {
    for (const auto suffix : suffixes)
        if (name.size() > suffix.size() && toLower(name).ends_with(suffix))
            return name.substr(0, name.size() - suffix.size());
    return name;
}

std::string_view rootOf(const Archive& archive) {
    const std::string_view first =
        archive.members().empty() ? "" : std::string_view(archive.members().front());
    return first.substr(0, first.find('/'));
}

/// Where a folder keeps its tables: as an unpacked archive does, or side by side with a folder for each
/// layer.
FileId looseFileFor(const Zone& zone, const TableRole& role) {
    const auto& sample = !zone.tables.empty() ? zone.tables.front().table : zone.rails;
    const auto path = sample ? sample->file.path() : ".csv";
    const auto suffix = path.substr(std::min(path.find('.', path.rfind('/') + 1), path.size()));
    if (const auto jmp = toLower(path).rfind("/jmp/"); jmp != std::string::npos)
        return FileId(path.substr(0, jmp + 1) + pathOf(role) + suffix);
    const auto whole = pathOf(role);
    const auto layer = role.layer != 0 && findPlacementTable(role.name) ? '/' + layerName(role.layer) : "";
    return FileId(zone.home.path() + layer + whole.substr(whole.rfind('/')) + suffix);
}

Pose poseOf(const jmap::Table& table, std::size_t row) {
    const auto vector = [&](const std::string& name) {
        return Vec3(table.number(row, name + "_x", 0), table.number(row, name + "_y", 0),
                    table.number(row, name + "_z", 0));
    };
    return {vector("pos"), vector("dir")};
}

class StageReader {
public:
    StageReader(const Project& project, const FileReader& files, const Stage* previous,
                Diagnostics& diagnostics)
        : project_(project), files_(files), previous_(previous), diagnostics_(diagnostics) {
        // A checkout has the game's code and none of its files.
        const bool namesCheckout =
            !project.root.empty() && !project.files.empty() && isCheckout(FileId(project.root), files);
        stage_.root = namesCheckout ? gameFolderAbove(project.files.front(), files) : project.root;
        stage_.columnNames = knownColumnNames();
    }

    std::shared_ptr<const Stage> read(std::vector<FileId>& read) {
        for (const auto file : project_.files)
            if (file.extension() == ".arc")
                takeArchive(file);
        for (const auto file : project_.files) {
            if (isSource(file))
                stage_.sources.push_back(file);
            else if (isFolder(file))
                takeFolder(file);
            else if (isTable(file))
                takeTable(file, [&]() -> Zone& { return looseZone(FileId(file.folder())); });
        }
        if (stage_.zones.empty())
            stage_.zones.push_back({.name = project_.files.empty() ? "" : stemOf(project_.files.front())});
        if (stage_.archives.empty() && hasColumn("SW_AWAKE"))
            stage_.game = 2;
        for (auto& zone : stage_.zones)
            takeNewTables(zone);
        if (!isWhole_)
            return nullptr;
        putGalaxyFirst();
        readScenarios();
        placeZones();
        for (const auto& [file, table] : stage_.tables)
            read.push_back(file.outermost());
        stage_.database =
            findObjectDatabase(project_, files_, previous_ ? previous_->database : nullptr, diagnostics_);
        readBodies(stage_, project_, files_, previous_, diagnostics_);
        return std::make_shared<const Stage>(std::move(stage_));
    }

private:
    bool hasColumn(std::string_view name) const {
        return std::ranges::any_of(
            stage_.tables, [&](const auto& entry) { return entry.second && entry.second->find(name); });
    }

    std::shared_ptr<const jmap::Table> tableIn(FileId file, const Bytes& bytes) {
        if (previous_)
            if (const auto known = previous_->tables.find(file);
                known != previous_->tables.end() && known->second && known->second->bytes == bytes)
                return known->second;
        return jmap::readTable(file, bytes, knownColumnNames(), diagnostics_);
    }

    /// A table that is no part of the stage is read only when it is looked at.
    void takeTable(FileId file, const std::function<Zone&()>& zoneOf) {
        const auto role = roleOf(file.path());
        const auto bytes = files_.read(file);
        // One that was added, saved and then undone is empty.
        if (!bytes || (bytes->empty() && role) || stage_.tables.contains(file))
            return;
        const auto archive = std::ranges::find(stage_.archives, file.archive(), &StageArchive::file);
        if (archive != stage_.archives.end()) {
            archive->tables.emplace(file.memberName(), bytes);
            memberBytes_ += bytes->size();
            requireAtMost(limits::unpackedBytes, memberBytes_, "bytes in its archives' tables", {file});
        }
        const auto& table = stage_.tables[file] = role ? tableIn(file, bytes) : nullptr;
        isWhole_ = isWhole_ && (table || !role);
        if (table)
            stored_.add(*table, table->columns.size());
        if (!table || role->name == "ZoneList")
            return;
        if (role->name == "ScenarioData") {
            scenarios_ = table;
            galaxy_ = file.archive() ? withoutSuffix(stemOf(file.archive()), {"scenario"}) : "";
            return;
        }
        auto& zone = zoneOf();
        const StageTable entry{role->name, role->layer, table, PlacementId{jmap::hashOf(file.path())} << 32};
        if (role->name == railTable)
            zone.rails = table;
        else
            (role->name == railPointTable ? zone.railPoints : zone.tables).push_back(entry);
    }

    void takeArchive(FileId file) {
        if (const auto bytes = files_.read(file))
            archiveBytes_ += rarc::unpackedSize(*bytes);
        requireAtMost(limits::unpackedBytes, archiveBytes_, "bytes in its unpacked archives", {file});
        const auto archive = openArchive(file, rarc::open, files_, diagnostics_);
        isWhole_ = isWhole_ && archive;
        if (!archive)
            return;
        stage_.archives.push_back({file, archive});
        const auto zoneOf = [&]() -> Zone& {
            stage_.game = rootOf(*archive) == "stage" ? 1 : 2;
            const auto stem = stemOf(file);
            const auto name = stage_.game == 1 ? stem : withoutSuffix(stem, {"map", "design", "sound"});
            auto zone = std::ranges::find(stage_.zones, name, &Zone::name);
            if (zone == stage_.zones.end())
                zone = stage_.zones.insert(zone, {.name = name, .home = file});
            zone->home = toLower(stem).ends_with("map") ? file : zone->home;
            return *zone;
        };
        for (const auto& name : archive->members())
            if (const auto member = file.member(name, rarc::open); isTable(member))
                takeTable(member, zoneOf);
    }

    /// Loose tables are all in one zone.
    Zone& looseZone(FileId folder) {
        if (stage_.zones.empty())
            stage_.zones.push_back({.name = std::string(folder.name())});
        return stage_.zones.front();
    }

    void takeFolder(FileId folder) {
        auto& zone = looseZone(folder);
        zone.home = zone.home ? zone.home : folder;
        for (const auto file : filesBelow(folder))
            if (roleOf(file.path()))
                takeTable(file, [&]() -> Zone& { return zone; });
    }

    /// A table that an edit has added is in no archive's list, and until it is saved in no folder's.
    void takeNewTables(Zone& zone) {
        const auto probe = [&](const std::vector<StageTable>& known, const TableRole& role) {
            if (zone.home && std::ranges::none_of(known, [&](const StageTable& table) {
                    return table.name == role.name && table.layer == role.layer;
                }))
                takeTable(fileFor(stage_, zone, role), [&]() -> Zone& { return zone; });
        };
        for (const auto& kind : placementTables())
            for (std::size_t layer = 0; layer < layerCount; ++layer)
                probe(zone.tables, {std::string(kind.name), layer});
        if (!zone.rails)
            probe({}, {std::string(railTable)});
        std::vector<StageTable> points(zone.rails ? zone.rails->rows.size() : 0);
        requireAtMost(mostRails, points.size(), "rails in one zone",
                      {zone.rails ? zone.rails->file : FileId()});
        const auto takeFound = [&] {
            for (auto& found : std::exchange(zone.railPoints, {}))
                if (found.layer < points.size() && !points[found.layer].table)
                    points[found.layer] = std::move(found);
        };
        takeFound();
        for (std::size_t rail = 0; rail < points.size(); ++rail) {
            if (points[rail].table)
                continue;
            points[rail] = {std::string(railPointTable), rail};
            probe({}, {std::string(railPointTable), rail});
        }
        takeFound();
        zone.railPoints = std::move(points);
    }

    /// Calls `use(table, row, zone)` for each row of the galaxy's StageObjInfo that names one of the zones.
    template <class Use>
    static void forEachPlacing(const Zone& galaxy, std::span<const Zone> zones, const Use& use) {
        for (const auto& table : galaxy.tables)
            for (std::size_t row = 0; table.name == zoneTable && row < table.table->rows.size(); ++row)
                for (const auto& zone : zones)
                    if (&zone != &galaxy && equalsIgnoringCase(zone.name, table.table->text(row, "name")))
                        use(table, row, zone);
    }

    void putGalaxyFirst() {
        auto& zones = stage_.zones;
        const auto galaxy = std::ranges::find_if(zones, [&](const Zone& zone) {
            bool placesOthers = false;
            forEachPlacing(zone, zones, [&](auto&&...) { placesOthers = true; });
            return galaxy_.empty() ? placesOthers : equalsIgnoringCase(zone.name, galaxy_);
        });
        if (galaxy != zones.end())
            std::rotate(zones.begin(), galaxy, galaxy + 1);
    }

    void readScenarios() {
        constexpr std::size_t mostScenarios = 32;
        if (scenarios_ && scenarios_->rows.size() > mostScenarios)
            diagnostics_.warning(scenarios_->spanOf(mostScenarios),
                                 "only the first {} scenarios can be chosen", mostScenarios);
        for (std::size_t row = 0; scenarios_ && row < std::min(scenarios_->rows.size(), mostScenarios);
             ++row) {
            const auto number = wholeNumber(scenarios_->number(row, "ScenarioNo", 0));
            const auto name = scenarios_->text(row, "ScenarioName");
            stage_.scenarios.push_back(
                {fmt::format("Scenario {}{}{}", number, name.empty() ? "" : ": ", name), number});
            for (auto& zone : stage_.zones) {
                const auto layers = wholeNumber(scenarios_->number(row, zone.name, 0));
                zone.layers.push_back(static_cast<std::uint32_t>(layers) << 1 | 1);
                stage_.columnNames.emplace(jmap::hashOf(zone.name), zone.name);
            }
        }
        const auto isUsed = [this](std::size_t layer) {
            return std::ranges::any_of(stage_.zones, [&](const Zone& zone) {
                return std::ranges::count(zone.tables, layer, &StageTable::layer) != 0;
            });
        };
        const bool hasOwn = !stage_.scenarios.empty();
        for (std::size_t layer = 0; !hasOwn && layer < layerCount; ++layer) {
            if (layer != 0 && !isUsed(layer))
                continue;
            stage_.scenarios.push_back(
                {layer == 0 ? "Common" : "Common and " + layerName(layer), static_cast<std::int64_t>(layer)});
            for (auto& zone : stage_.zones)
                zone.layers.push_back(1U << layer | 1);
        }
    }

    void placeZones() {
        const auto zones = std::exchange(stage_.zones, {});
        std::map<const Zone*, PlacementId> placings;
        StageSize size;
        const auto place = [&](const Zone& zone, Span span) -> Zone& {
            requireAtMost(mostPlacedZones, stage_.zones.size() + 1, "zones", span);
            size.add(zone, stage_.game);
            return stage_.zones.emplace_back(zone);
        };
        place(zones.front(), {});
        forEachPlacing(zones.front(), zones, [&](const StageTable& table, std::size_t row, const Zone& zone) {
            auto& placed = place(zone, table.table->spanOf(row));
            placed.pose = poseOf(*table.table, row);
            placed.turn = rotationOf(placed.pose.rotation, rotationOrder);
            for (std::size_t scenario = 0; scenario < placed.layers.size(); ++scenario)
                placed.layers[scenario] *= zones.front().has(table, scenario) ? 1 : 0;
            const auto placing = placings[&zone]++ << rowBits;
            for (auto* tables : {&placed.tables, &placed.railPoints})
                for (auto& own : *tables)
                    own.firstId += placing;
        });
        // The game loads no zone that its galaxy does not place. With no galaxy, all are as they are stored.
        for (const auto& zone : std::span(zones).subspan(1))
            if (!placings.contains(&zone))
                if (auto& unplaced = place(zone, {zone.home}); scenarios_)
                    std::ranges::fill(unplaced.layers, 0);
    }

    const Project& project_;
    const FileReader& files_;
    const Stage* previous_;
    Diagnostics& diagnostics_;
    Stage stage_;
    std::shared_ptr<const jmap::Table> scenarios_;
    std::string galaxy_;
    bool isWhole_ = true;
    StageSize stored_;
    std::size_t archiveBytes_ = 0;
    std::size_t memberBytes_ = 0;
};

} // namespace

std::optional<std::size_t> Zone::findRail(double id) const {
    const auto column = rails && id >= 0 ? rails->find("l_id") : std::nullopt;
    for (std::size_t row = 0; column && row < rails->rows.size(); ++row)
        if (numberOf(rails->rows[row][*column]) == id)
            return row;
    return std::nullopt;
}

std::size_t Stage::scenarioIndex(std::optional<int> act) const {
    const auto found = std::ranges::find(scenarios, act.value_or(-1), &NamedValue::value);
    return found == scenarios.end() ? 0 : found - scenarios.begin();
}

const Stage& stageOf(const Level& level) {
    return *std::any_cast<const std::shared_ptr<const Stage>&>(level.native);
}

FileId fileFor(const Stage& stage, const Zone& zone, const TableRole& role) {
    const auto archive = std::ranges::find(stage.archives, zone.home, &StageArchive::file);
    if (archive == stage.archives.end())
        return zone.home ? looseFileFor(zone, role) : FileId();
    const auto path = fmt::format("{}/{}", rootOf(*archive->archive), pathOf(role));
    return zone.home.member(stage.game == 1 ? toLower(path) : path, rarc::open);
}

std::shared_ptr<const Stage> readStage(const Project& project, const FileReader& files, const Stage* previous,
                                       std::vector<FileId>& read, Diagnostics& diagnostics) {
    return StageReader(project, files, previous, diagnostics).read(read);
}

} // namespace diorama::galaxy
