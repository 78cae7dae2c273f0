#include "plugins/galaxy/export/export.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/jmap/convert.h"
#include "exporters/rarc/rarc.h"
#include "plugins/galaxy/files/locate.h"
#include "plugins/galaxy/files/stage.h"
#include "plugins/galaxy/files/table_kinds.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

using Members = std::vector<std::pair<std::string, Bytes>>;

Bytes shared(std::string bytes) {
    return std::make_shared<const std::string>(std::move(bytes));
}

/// As it would be in the game's folder.
std::string placeOf(const Stage& stage, FileId archive) {
    const auto inRoot = stage.root.empty() ? "../" : relativePath(archive.path(), stage.root);
    return inRoot.starts_with("../") ? std::string(archive.name()) : inRoot;
}

/// The game reads every table of Common, so those that the user does not have are there, empty.
Output zoneArchive(const Stage& stage, std::map<std::string, Bytes> tables) {
    std::vector<TableRole> needed{{std::string(railTable)}};
    for (const auto& kind : placementTables())
        if (!usualColumns(kind.name, stage.game).empty())
            needed.push_back({std::string(kind.name)});
    for (const auto& role : needed)
        tables.try_emplace(pathOf(role), emptyTable({}, role.name, stage.game, std::endian::big)->bytes);
    Members members;
    for (auto& [path, bytes] : tables)
        members.emplace_back(stage.game == 1 ? "stage/" + toLower(path) : "Stage/" + path, std::move(bytes));
    const auto& zone = stage.zones.front().name;
    return {stage.game == 1 ? fmt::format("StageData/{}.arc", zone)
                            : fmt::format("StageData/{0}/{0}Map.arc", zone),
            rarc::create(members, std::endian::big)};
}

Output scenarioArchive(const Stage& stage, const Bytes& scenarios, Diagnostics& diagnostics) {
    const auto& galaxy = stage.zones.front().name;
    const jmap::Table zones{.columns = usualColumns("ZoneList", stage.game), .rows = {{galaxy}}};
    Members members{{galaxy + "Scenario/ScenarioData.bcsv", scenarios},
                    {galaxy + "Scenario/ZoneList.bcsv",
                     shared(jmap::binaryOf(zones, std::endian::big, diagnostics).value_or(""))}};
    for (auto& [name, bytes] : members)
        name = stage.game == 1 ? toLower(name) : name;
    return {fmt::format("StageData/{0}/{0}Scenario.arc", galaxy), rarc::create(members, std::endian::big)};
}

/// Text that cannot be written is for the writer to report, which knows the byte order.
void passOnWarnings(const Diagnostics& warnings, Diagnostics& diagnostics) {
    for (const auto& warning : warnings.all())
        if (warning.message.find("Shift-JIS") == std::string::npos)
            diagnostics.add(warning);
}

void exportLooseTables(const Stage& stage, std::vector<Output>& outputs, Diagnostics& diagnostics) {
    std::map<std::string, Bytes> tables;
    for (const auto& [file, table] : stage.tables) {
        if (!table || file.archive())
            continue;
        const auto role = *roleOf(file.path());
        passOnWarnings(table->warnings, diagnostics);
        const auto bytes = table->isCsv()
                               ? shared(jmap::binaryOf(*table, std::endian::big, diagnostics).value_or(""))
                               : table->bytes;
        outputs.push_back({pathOf(role), *bytes});
        if (role.name == "ScenarioData")
            outputs.push_back(scenarioArchive(stage, bytes, diagnostics));
        else if (role.name != "ZoneList" && !tables.emplace(pathOf(role), bytes).second)
            diagnostics.error({file}, "this is a second {}; a zone has one in each layer", role.name);
    }
    if (!tables.empty() && stage.archives.empty())
        outputs.push_back(zoneArchive(stage, std::move(tables)));
}

std::optional<std::string> collisionOf(FileId mesh, const FileReader& files, Diagnostics& diagnostics) {
    const Project project{.meshes = {{.file = mesh, .role = MeshRole::Collision}}};
    const auto imported = importMeshes(project, files, nullptr, diagnostics).entries.front().mesh;
    return imported ? kcl::write(*imported, {mesh}, diagnostics) : std::nullopt;
}

} // namespace

std::vector<Output> exportStage(const Level& level, Diagnostics& diagnostics) {
    const auto& stage = stageOf(level);
    std::vector<Output> outputs;
    outputs.reserve(stage.archives.size());
    for (const auto& [file, archive, tables] : stage.archives)
        outputs.push_back({placeOf(stage, file), archive->with(tables, diagnostics).value_or("")});
    exportLooseTables(stage, outputs, diagnostics);
    const auto addCollision = [&](std::string_view name, const Body& body) {
        outputs.push_back({fmt::format("collision/{}.kcl", name), *body.bytes});
        outputs.push_back({fmt::format("collision/{}.pa", name), *body.attributes->bytes});
    };
    for (const auto& [name, body] : stage.bodies)
        if (body.collision && body.source.extension() != ".kcl")
            addCollision(name, body);
    if (stage.blocks) {
        addCollision(blocksName, *stage.blocks);
        diagnostics.warning(
            {level.project.manifest},
            "the blocks are exported only as collision/{0}.kcl and .pa, since the game loads collision with "
            "a model; pack them with one as ObjectData/{0}.arc, and place that at the origin",
            blocksName);
    }
    return outputs;
}

std::optional<std::string> convertFile(FileId from, FileId to, const ConvertOptions& options,
                                       const FileReader& files, Diagnostics& diagnostics) {
    if (to.extension() == ".kcl")
        return collisionOf(from, files, diagnostics);
    const auto isAnyTable = [](FileId file) { return isTable(file) || file.extension().empty(); };
    const bool toCsv = to.extension() == ".csv";
    if (!isAnyTable(from) || !isAnyTable(to) || (toCsv && from.extension() == ".csv"))
        return std::nullopt;
    const auto order = options.littleEndian ? std::endian::little : std::endian::big;
    auto conversion = toCsv ? jmap::convertToCsv(from, files.read(from), knownColumnNames())
                            : jmap::convertToBinary(from, files.read(from), knownColumnNames(), order);
    passOnWarnings(conversion.warnings, diagnostics);
    diagnostics.append(conversion.errors);
    return std::move(conversion.bytes);
}

std::optional<std::vector<Output>> unpackArchive(FileId file, const FileReader& files,
                                                 Diagnostics& diagnostics) {
    const bool isArchive = file.extension() == ".arc" || rarc::isArchive(*files.read(file));
    const auto archive = isArchive ? openArchive(file, rarc::open, files, diagnostics) : nullptr;
    if (!archive)
        return std::nullopt;
    std::vector<Output> members;
    for (const auto& name : archive->members())
        members.push_back({name, *archive->read(name, diagnostics)});
    return members;
}

} // namespace diorama::galaxy
