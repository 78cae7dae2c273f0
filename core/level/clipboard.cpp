#include "core/level/clipboard.h"

#include "core/base/csv.h"
#include "core/level/edit_builders.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama {
namespace {

bool isAxis(std::string_view field) {
    return std::ranges::find(axisFields, field) != axisFields.end();
}

bool isCopied(const Field& field) {
    return field.span.file || field.name == typeField || isAxis(field.name);
}

/// Movable, as if its file set every field that it has.
Placement placementFrom(const Level& level, const CsvTable& table, const CsvRow& row,
                        Diagnostics& diagnostics) {
    const Span written{FileId(":/clipboard")};
    Placement placement;
    for (std::size_t column = 0; column < row.size(); ++column) {
        const auto& text = row[column].text;
        const auto& name = table.header[column].text;
        const auto schema = std::ranges::find_if(
            level.schema, [&](const auto& own) { return table.column(own.name) == column; });
        if (text.empty() || name.empty())
            continue;
        if (schema == level.schema.end()) {
            if (!isAxis(name) && name != "index")
                placement.fields.push_back({name, text, written});
        } else if (const auto value = parseValue(text, *schema)) {
            placement.fields.push_back({schema->name, *value, written});
        } else {
            diagnostics.error({}, "cannot paste an object whose {} is '{}': {}", schema->name, text,
                              value.error());
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        const auto* schema = level.findSchema(axisFields[axis]);
        // A row from a level in two dimensions has no z.
        if (schema && !table.column(schema->name))
            placement.fields.push_back({schema->name, roundedFor(0, *schema), written});
        placement.position[axis] = numberOf(fieldValue(placement, axisFields[axis])).value_or(0);
    }
    return placement;
}

} // namespace

std::string copyText(const Level& level, const Selection& selection) {
    const auto placements = selectedPlacements(level, selection);
    std::vector<std::string> columns = {"type", "x", "y"};
    for (const auto* placement : placements)
        for (const auto& field : placement->fields)
            if (isCopied(field) && std::ranges::find(columns, field.name) == columns.end())
                columns.push_back(field.name);
    auto text = csvLine(columns);
    for (const auto* placement : placements) {
        std::vector<std::string> cells;
        for (const auto& column : columns) {
            const auto* field = placement->find(column);
            cells.push_back(field && isCopied(*field) ? formatExactly(field->value) : "");
        }
        text += csvLine(cells);
    }
    return text;
}

std::optional<Edit> pasteEdit(const Level& level, std::string_view text, const std::optional<Vec3>& position,
                              Diagnostics& diagnostics) {
    Diagnostics notATable;
    const auto table = parseCsv({}, text, {"type", "x", "y"}, notATable);
    if (!table || table->rows.empty()) {
        diagnostics.error({}, "the clipboard holds no objects");
        return std::nullopt;
    }
    const auto errorsBefore = diagnostics.errorCount();
    Edit edit;
    Vec3 offset{};
    for (const auto& row : table->rows) {
        auto placement = placementFrom(level, *table, row, diagnostics);
        placement.type = formatValue(fieldValue(placement, typeField));
        if (position && edit.adds.empty())
            offset = storedPose(level, placement, {*position}).position - placement.position;
        for (const auto& moved : shiftedFields(level, placement, offset))
            for (auto& field : placement.fields)
                if (field.name == moved.name)
                    field.value = moved.value;
        edit.adds.push_back({std::nullopt, std::move(placement.fields)});
    }
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(edit)) : std::nullopt;
}

} // namespace diorama
