// How the rows of a stage's tables appear as the fields of placements.
#pragma once

#include "plugins/galaxy/files/stage.h"

namespace diorama::galaxy {

/// Where a row is kept. Setting one of these moves the row.
inline constexpr std::string_view tableField = "table";
inline constexpr std::string_view layerField = "layer";
inline constexpr std::string_view zoneField = "zone";
/// Each point of a rail also shows its rail's row, whose `l_id` this is.
inline constexpr std::string_view railField = "rail";

/// `type` is the column `name`, and `x` is `pos_x`, or in the points of a rail, `pnt0_x`.
std::string fieldOf(std::string_view column, std::string_view table);
std::string columnOf(std::string_view field, std::string_view table);
/// Whether a rail's points show this column of the rail.
bool isShownOnPoints(std::string_view column);

std::vector<FieldSchema> schemaOf(const Stage& stage);
/// For the table view, where a column goes by its own name.
FieldSchema schemaOf(const jmap::Column& column);

/// A placement, as a row of a table.
struct RowOf {
    const Zone* zone = nullptr;
    const StageTable* table = nullptr;
    std::size_t row = 0;

    explicit operator bool() const { return table != nullptr; }
    double number(std::string_view column, double absent) const {
        return table->table->number(row, column, absent);
    }
    std::string_view text(std::string_view column) const { return table->table->text(row, column); }
    /// Of the columns NAME_x, NAME_y and NAME_z.
    Vec3 vector(const std::string& name, double absent) const;
    PlacementId id() const { return table->firstId + row; }
    /// Bit n is set if it is there in `Stage::scenarios[n]`.
    std::uint32_t scenarios() const;
};

RowOf findRow(const Stage& stage, PlacementId id);
/// Those of the placement tables, in the level's order.
std::vector<RowOf> placedRows(const Stage& stage);

} // namespace diorama::galaxy
