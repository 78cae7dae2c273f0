// The tables of a stage: their names, where they live, and the columns that they usually have.
#pragma once

#include "exporters/jmap/table.h"

#include <span>

namespace diorama::galaxy {

inline constexpr std::size_t layerCount = 17;
inline constexpr std::string_view objectTable = "ObjInfo";
inline constexpr std::string_view gravityTable = "PlanetObjInfo";
inline constexpr std::string_view zoneTable = "StageObjInfo";
inline constexpr std::string_view railTable = "CommonPathInfo";
inline constexpr std::string_view railPointTable = "CommonPathPointInfo";

struct TableKind {
    std::string_view name;
    /// Under jmp/.
    std::string_view folder;
    /// What the palette calls its rows.
    std::string_view category;
};

/// Those whose rows are placed, and that each layer has.
std::span<const TableKind> placementTables();
/// In any letter case. Null if it is none of those.
const TableKind* findPlacementTable(std::string_view name);

/// "Common", "LayerA" and so on.
std::string layerName(std::size_t layer);
std::optional<std::size_t> layerNamed(std::string_view name);

/// Which table a file is, and its layer or, for the points of a rail, the rail's row.
struct TableRole {
    std::string name;
    std::size_t layer = 0;

    auto operator<=>(const TableRole&) const = default;
};

/// By the file's name and its folder's. Empty if it is no table of a stage.
std::optional<TableRole> roleOf(std::string_view path);
/// Such as "jmp/Placement/Common/ObjInfo".
std::string pathOf(const TableRole& role);

/// None if that game has no such table.
const std::vector<jmap::Column>& usualColumns(std::string_view table, int game);
const jmap::Names& knownColumnNames();
/// What a new row has, as the community's editor fills it in.
Value usualValue(const jmap::Column& column);
/// With the usual columns, as the bytes of `file`: CSV or binary, by its name.
std::shared_ptr<const jmap::Table> emptyTable(FileId file, std::string_view table, int game,
                                              std::endian order);

} // namespace diorama::galaxy
