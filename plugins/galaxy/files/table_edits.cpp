#include "plugins/galaxy/files/table_edits.h"

#include "core/base/text_file.h"
#include "core/level/values.h"

#include <algorithm>

namespace diorama::galaxy {
namespace {

/// ScenarioData has a column for each zone, and the zones are named by the files round it.
jmap::Names namesFor(FileId file, const FileReader& files) {
    auto names = knownColumnNames();
    if (roleOf(file.path()) != TableRole{"ScenarioData"} || !file.archive())
        return names;
    const auto path = file.memberName();
    const auto listFile = file.archive().member(
        fmt::format("{}/ZoneList.bcsv", path.substr(0, path.rfind('/'))), file.opener());
    Diagnostics unheard;
    const auto bytes = files.read(listFile);
    const auto list = bytes ? jmap::readTable(listFile, bytes, names, unheard) : nullptr;
    for (std::size_t row = 0; list && row < list->rows.size(); ++row)
        names.emplace(jmap::hashOf(list->text(row, "ZoneName")), list->text(row, "ZoneName"));
    return names;
}

std::shared_ptr<const jmap::Table> tableIn(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    const auto bytes = readMember(file, files, diagnostics);
    if (!bytes)
        reportUnreadable(file, {}, diagnostics);
    return bytes ? jmap::readTable(file, bytes, namesFor(file, files), diagnostics) : nullptr;
}

} // namespace

std::optional<std::size_t> TableEdits::indexOf(std::string_view column) {
    if (const auto own = table_->find(column))
        return own;
    auto& added = changes_.columns;
    auto known = std::ranges::find_if(added, [&](const auto& own) { return own.column.name == column; });
    const auto usual = std::ranges::find(usual_, column, &jmap::Column::name);
    if (usual == usual_.end())
        return std::nullopt;
    if (known == added.end())
        known = added.insert(known, {*usual, usualValue(*usual)});
    return table_->columns.size() + (known - added.begin());
}

const jmap::Column& TableEdits::columnAt(std::size_t index) const {
    const auto own = table_->columns.size();
    return index < own ? table_->columns[index] : changes_.columns[index - own].column;
}

std::optional<Value> TableEdits::checked(const Value& value, std::size_t column, Span place) const {
    const auto& own = columnAt(column);
    if (std::holds_alternative<std::monostate>(value))
        return usualValue(own);
    if (const auto reason = jmap::whyUnfit(value, own, table_->order)) {
        diagnostics_->error(place, "cannot set {} to '{}': {}", own.name, formatValue(value), *reason).field =
            own.name;
        return std::nullopt;
    }
    return own.isText() || own.type == jmap::Type::Float ? value
                                                         : static_cast<std::int64_t>(*numberOf(value));
}

void TableEdits::set(std::size_t row, std::string_view column, const Value& value) {
    const auto count = table_->rows.size();
    const auto place = row < count ? table_->spanOf(row) : Span{table_->file};
    const auto index = indexOf(column);
    if (!index)
        diagnostics_->error(place, "this table has no column {}", column);
    else if (auto stored = checked(value, *index, place))
        (row < count ? changes_.sets[row] : changes_.adds.at(row - count).values)[*index] =
            std::move(*stored);
}

void TableEdits::add(std::size_t before, std::optional<std::size_t> copyOf, const Values& values) {
    jmap::Changes::NewRow row{before, copyOf};
    for (const auto& [column, value] : values) {
        const auto usual = std::ranges::find(usual_, column, &jmap::Column::name);
        // A column is not worth adding for the value that its absence stands for.
        if (!table_->find(column) && usual != usual_.end() && numberOf(value) &&
            numberOf(value) == numberOf(usualValue(*usual)))
            continue;
        if (const auto index = indexOf(column))
            row.values[*index] = checked(value, *index, {table_->file}).value_or(columnAt(*index).zero());
    }
    changes_.adds.push_back(std::move(row));
}

void TableEdits::remove(std::size_t row) {
    auto& removes = changes_.removes;
    if (const auto place = std::ranges::lower_bound(removes, row); place == removes.end() || *place != row)
        removes.insert(place, row);
}

void TableEdits::renumber(std::string_view column) {
    const auto index = table_->find(column);
    std::multimap<std::size_t, jmap::Changes::NewRow*> added;
    for (auto& add : changes_.adds)
        added.emplace(add.before, &add);
    std::int64_t next = 0;
    for (std::size_t row = 0; index && row <= table_->rows.size(); ++row) {
        for (auto [add, end] = added.equal_range(row); add != end; ++add)
            add->second->values[*index] =
                checked(next++, *index, {table_->file}).value_or(columnAt(*index).zero());
        if (row < table_->rows.size() && !std::ranges::binary_search(changes_.removes, row) &&
            table_->rows[row][*index] != Value(next++))
            set(row, column, next - 1);
    }
}

std::size_t TableEdits::rowsAfter() const {
    return table_->rows.size() + changes_.adds.size() - changes_.removes.size();
}

Patches TableEdits::patches() const {
    auto changes = changes_;
    for (auto& add : changes.adds)
        for (std::size_t column = 0; !add.copyOf && column < table_->columns.size() + changes.columns.size();
             ++column)
            add.values.try_emplace(column, usualValue(columnAt(column)));
    auto patches = jmap::patchTable(*table_, changes);
    if (!isNew_)
        return patches;
    // They are patches of an empty table, which is not there yet.
    auto bytes = *table_->bytes;
    std::ranges::stable_sort(patches, {}, &Patch::span);
    for (auto patch = patches.rbegin(); patch != patches.rend(); ++patch)
        bytes.replace(patch->span.offset, patch->span.length, patch->text);
    return {{{table_->file}, std::move(bytes)}};
}

std::optional<Table> readAnyTable(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    const auto table = tableIn(file, files, diagnostics);
    if (!table)
        return std::nullopt;
    Table shown{.rows = table->rows};
    for (const auto& column : table->columns) {
        auto& help = shown.columns.emplace_back(schemaOf(column)).help;
        help = fmt::format("{}. {}", jmap::nameOf(column.type), help);
    }
    return shown;
}

Patches patchAnyTable(FileId file, const TableEdit& edit, const FileReader& files, Diagnostics& diagnostics) {
    const auto table = tableIn(file, files, diagnostics);
    if (!table)
        return {};
    TableEdits edits(table, false, {}, diagnostics);
    for (const auto& set : edit.sets)
        edits.set(set.row, table->columns.at(set.column).name, set.value);
    for (const auto copyOf : edit.adds)
        edits.add(table->rows.size(), copyOf, {});
    for (const auto row : edit.removes)
        edits.remove(row);
    return edits.patches();
}

} // namespace diorama::galaxy
