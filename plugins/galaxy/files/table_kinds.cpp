#include "plugins/galaxy/files/table_kinds.h"

#include "core/base/numbers.h"
#include "core/base/readers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

constexpr std::array<TableKind, 12> kinds{{{objectTable, "Placement", "Objects"},
                                           {"MapPartsInfo", "MapParts", "Map parts"},
                                           {gravityTable, "Placement", "Gravity"},
                                           {"AreaObjInfo", "Placement", "Areas"},
                                           {"CameraCubeInfo", "Placement", "Camera areas"},
                                           {"StartInfo", "Start", "Player"},
                                           {zoneTable, "Placement", "Zones"},
                                           {"DemoObjInfo", "Placement", "Cutscenes"},
                                           {"SoundInfo", "Placement", "Sounds"},
                                           {"ChildObjInfo", "ChildObj", "Child objects"},
                                           {"GeneralPosInfo", "GeneralPos", "Positions"},
                                           {"DebugMoveInfo", "Debug", "Positions"}}};

using ColumnsByTable = std::map<std::pair<std::string, int>, std::vector<jmap::Column>>;

const ColumnsByTable& columnsByTable() {
    static const auto tables = [] {
        ColumnsByTable all;
        for (const auto& line : splitList(*DiskReader().read(FileId(":/galaxy/columns.txt")), '\n')) {
            const auto words = splitList(line, ' ');
            if (words.size() < 2 || line.starts_with('#'))
                continue;
            auto& columns = all[{words[0], words[1] == "1" ? 1 : 2}];
            for (const auto& word : std::span(words).subspan(2)) {
                const auto parts = splitList(word, ':');
                columns.push_back(
                    jmap::makeColumn(parts[0], jmap::typeNamed(parts.back()).value_or(jmap::Type::Int)));
            }
        }
        return all;
    }();
    return tables;
}

} // namespace

std::span<const TableKind> placementTables() {
    return kinds;
}

const TableKind* findPlacementTable(std::string_view name) {
    const auto* found = std::ranges::find_if(
        kinds, [&](const TableKind& kind) { return equalsIgnoringCase(kind.name, name); });
    return found == kinds.end() ? nullptr : found;
}

std::string layerName(std::size_t layer) {
    return layer == 0 ? "Common" : fmt::format("Layer{}", static_cast<char>('A' + layer - 1));
}

std::optional<std::size_t> layerNamed(std::string_view name) {
    for (std::size_t layer = 0; layer < layerCount; ++layer)
        if (equalsIgnoringCase(layerName(layer), name))
            return layer;
    return std::nullopt;
}

std::optional<TableRole> roleOf(std::string_view path) {
    const auto parts = splitList(path, '/');
    auto words = parts.empty() ? parts : splitList(parts.back(), '.');
    if (words.size() > 1 &&
        (equalsIgnoringCase(words.back(), "csv") || equalsIgnoringCase(words.back(), "bcsv")))
        words.pop_back();
    if (words.size() == 2 && equalsIgnoringCase(words[0], railPointTable) &&
        parseInteger(words[1]).value_or(-1) >= 0)
        return TableRole{std::string(railPointTable), static_cast<std::size_t>(*parseInteger(words[1]))};
    if (words.size() != 1)
        return std::nullopt;
    if (const auto* kind = findPlacementTable(words[0]))
        return TableRole{std::string(kind->name),
                         parts.size() > 1 ? layerNamed(parts[parts.size() - 2]).value_or(0) : 0};
    for (const std::string_view name :
         {railTable, std::string_view("ScenarioData"), std::string_view("ZoneList")})
        if (equalsIgnoringCase(words[0], name))
            return TableRole{std::string(name)};
    return std::nullopt;
}

std::string pathOf(const TableRole& role) {
    if (const auto* kind = findPlacementTable(role.name))
        return fmt::format("jmp/{}/{}/{}", kind->folder, layerName(role.layer), role.name);
    if (role.name == railPointTable)
        return fmt::format("jmp/Path/{}.{}", role.name, role.layer);
    return role.name == railTable ? "jmp/Path/" + role.name : role.name + ".bcsv";
}

const std::vector<jmap::Column>& usualColumns(std::string_view table, int game) {
    static const std::vector<jmap::Column> none;
    const auto found = columnsByTable().find({std::string(table), game});
    return found == columnsByTable().end() ? none : found->second;
}

const jmap::Names& knownColumnNames() {
    static const auto names = [] {
        jmap::Names all;
        for (const auto& [table, columns] : columnsByTable())
            for (const auto& column : columns)
                all.emplace(column.hash, column.name);
        return all;
    }();
    return names;
}

Value usualValue(const jmap::Column& column) {
    static const std::map<std::string, Value, std::less<>> special{{"scale_x", 1.0F},
                                                                   {"scale_y", 1.0F},
                                                                   {"scale_z", 1.0F},
                                                                   {"ParamScale", 1.0F},
                                                                   {"Range", -1.0F},
                                                                   {"Power", std::string("Normal")},
                                                                   {"Gravity_type", std::string("Normal")},
                                                                   {"Validity", std::string("Valid")},
                                                                   {"type", std::string("Bezier")},
                                                                   {"closed", std::string("OPEN")},
                                                                   {"usage", std::string("General")},
                                                                   {"Distant", -1.0F}};
    constexpr std::array<std::string_view, 16> zeros{
        "l_id",        "MarioNo",           "Priority",       "Inverse",
        "AreaShapeNo", "MoveConditionType", "RotateSpeed",    "RotateAngle",
        "RotateAxis",  "RotateAccelType",   "RotateStopTime", "RotateType",
        "ShadowType",  "SignMotionType",    "PressType",      "num_pnt"};
    if (const auto found = special.find(column.name);
        found != special.end() && found->second.index() == column.zero().index())
        return found->second;
    const bool takesMinusOne = column.readsAsSigned() && knownColumnNames().contains(column.hash) &&
                               std::ranges::count(zeros, column.name) == 0;
    return takesMinusOne ? Value(std::int64_t{-1}) : column.zero();
}

std::shared_ptr<const jmap::Table> emptyTable(FileId file, std::string_view table, int game,
                                              std::endian order) {
    const jmap::Table blank{.columns = usualColumns(table, game)};
    Diagnostics none;
    auto bytes = file.extension() == ".csv" ? jmap::csvOf(blank) : *jmap::binaryOf(blank, order, none);
    return jmap::readTable(file, std::make_shared<const std::string>(std::move(bytes)), knownColumnNames(),
                           none);
}

} // namespace diorama::galaxy
