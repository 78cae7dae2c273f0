#include "plugins/opensnes/files/patch.h"

#include "core/level/validate.h"
#include "core/level/values.h"
#include "exporters/tiled/edit.h"
#include "plugins/opensnes/files/placements.h"
#include "plugins/opensnes/files/read.h"

#include <algorithm>

namespace diorama::opensnes {
namespace {

/// tmx2snes reads each string into a buffer of 1024 bytes.
constexpr std::size_t longestJsonString = 1000;

class Rows {
public:
    explicit Rows(const Level& level) : level_(level), index_(level) {}

    const Placement& placement(PlacementId id) const { return *index_.find(id); }
    std::size_t indexOf(const Placement& own) const {
        return static_cast<std::size_t>(&own - level_.placements.data());
    }
    /// In the map's layer, of which the level may be an excerpt.
    std::size_t rowOf(const Placement& own) const {
        const auto& objects = readingOf(level_).entities->objects;
        if (objects.size() == level_.placements.size())
            return indexOf(own);
        return static_cast<std::size_t>(
            std::ranges::lower_bound(objects, own.span, {}, &tiled::Object::span) - objects.begin());
    }

private:
    const Level& level_;
    PlacementIndex index_;
};

/// `original` is null for a new object.
void setField(tiled::ObjectChange& change, const Placement* original, const std::string& field,
              const Value& value) {
    const bool cleared = std::holds_alternative<std::monostate>(value);
    if (field == "x" || field == "y") {
        // A coordinate that the engine already sees keeps its fraction.
        if (!original || original->find(field)->value != value)
            (field == "x" ? change.x : change.y) = std::get<std::int64_t>(value);
    } else if (field == typeField || field == "name") {
        (field == "name" ? change.name : change.type) = formatValue(value);
    } else {
        change.properties.reserve(2);
        change.properties.push_back({field, cleared ? std::nullopt : std::optional(formatValue(value))});
    }
}

Patches patchMap(const Level& level, const Edit& edit, Diagnostics& diagnostics) {
    const Rows rows(level);
    tiled::LayerEdit layerEdit{.newLayerName = std::string(entitiesName),
                               .longestJsonString = longestJsonString};
    auto& changes = layerEdit.changes;
    changes.reserve(std::min(edit.sets.size(), level.placements.size()));
    std::vector<tiled::ObjectChange*> changeOf(level.placements.size());
    for (const auto& set : edit.sets) {
        const auto& placement = rows.placement(set.placement);
        auto*& change = changeOf[rows.indexOf(placement)];
        if (!change)
            change = &changes.emplace_back(rows.rowOf(placement), tiled::ObjectChange()).second;
        setField(*change, &placement, set.field, set.value);
    }
    for (const auto id : edit.removes)
        layerEdit.removals.push_back(rows.rowOf(rows.placement(id)));
    for (const auto& add : edit.adds) {
        auto& addition = layerEdit.additions.emplace_back();
        if (add.copyOf)
            addition.copyOf = rows.rowOf(rows.placement(*add.copyOf));
        for (const auto& field : add.fields)
            setField(addition.change, add.copyOf ? &rows.placement(*add.copyOf) : nullptr, field.name,
                     field.value);
    }
    const auto& reading = readingOf(level);
    return tiled::editLayer(*reading.map, reading.entities, layerEdit, diagnostics);
}

std::uint16_t wordOf(const Value& value) {
    return leadingNumber(formatValue(value), 10);
}

Patches patchTable(const Level& level, FileId file, const Edit& edit) {
    const Rows rows(level);
    Patches patches;
    for (const auto& set : edit.sets)
        for (auto offset = rows.placement(set.placement).span.offset;
             const auto& column : snes::objectColumns) {
            if (column.name == set.field)
                patches.push_back({{file, offset, 2}, snes::writeWords(std::array{wordOf(set.value)})});
            offset += 2;
        }
    for (const auto id : edit.removes)
        patches.push_back({rows.placement(id).span, ""});
    const Span end{file, static_cast<std::uint32_t>(level.placements.size()) * snes::objectRowBytes};
    for (const auto& add : edit.adds) {
        auto row = add.copyOf ? rowOf(rows.placement(*add.copyOf)) : snes::ObjectRow();
        for (const auto& field : add.fields)
            for (const auto& column : snes::objectColumns)
                if (column.name == field.name)
                    row.*column.member = wordOf(field.value);
        patches.push_back({end, snes::writeObjectRow(row)});
    }
    return patches;
}

} // namespace

Patches patchPlacements(const Level& level, const Edit& edit, Diagnostics& diagnostics) {
    const auto& reading = readingOf(level);
    if (edit.sets.empty() && edit.adds.empty() && edit.removes.empty())
        return {};
    if (reading.map)
        return patchMap(level, edit, diagnostics);
    if (reading.objectFile)
        return patchTable(level, reading.objectFile, edit);
    diagnostics.error({},
                      "this level has no file to keep objects in; open it with its Tiled map or its .o16");
    return {};
}

} // namespace diorama::opensnes
