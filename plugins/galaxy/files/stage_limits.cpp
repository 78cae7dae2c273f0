#include "plugins/galaxy/files/stage_limits.h"

#include "core/base/limits.h"
#include "plugins/galaxy/files/table_kinds.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

std::size_t textBytesOf(const jmap::Row& row) {
    std::size_t bytes = 0;
    for (const auto& value : row)
        if (const auto* text = std::get_if<std::string>(&value))
            bytes += text->size();
    return bytes;
}

/// Its own, and the usual ones that it lacks.
std::size_t fieldCount(const jmap::Table& table, std::string_view name, int game) {
    const auto isLacking = [&](const jmap::Column& column) { return !table.find(column.name); };
    return table.columns.size() +
           static_cast<std::size_t>(std::ranges::count_if(usualColumns(name, game), isLacking));
}

} // namespace

void requireAtMost(std::size_t most, std::size_t count, std::string_view what, Span span) {
    if (count > most)
        throw BeyondLimit{span, fmt::format("the stage has more than {} {}, the limit", most, what)};
}

void StageSize::add(const jmap::Table& table, std::size_t fieldsEach) {
    rows_ += table.rows.size();
    values_ += (table.rows.size() + 1) * fieldsEach;
    for (const auto& row : table.rows)
        textBytes_ += textBytesOf(row);
    requireAtMost(limits::placements, rows_, "rows", {table.file});
    requireAtMost(mostValues, values_, "values", {table.file});
    requireAtMost(limits::textBytes, textBytes_, "bytes of text", {table.file});
}

void StageSize::add(const Zone& zone, int game) {
    for (const auto& table : zone.tables)
        add(*table.table, fieldCount(*table.table, table.name, game));
    if (!zone.rails)
        return;
    const auto railFields = fieldCount(*zone.rails, railTable, game);
    add(*zone.rails, railFields);
    for (const auto& points : zone.railPoints) {
        if (!points.table)
            continue;
        // Each point shows its rail's fields too.
        textBytes_ += points.table->rows.size() * textBytesOf(zone.rails->rows[points.layer]);
        add(*points.table, fieldCount(*points.table, points.name, game) + railFields);
    }
}

} // namespace diorama::galaxy
