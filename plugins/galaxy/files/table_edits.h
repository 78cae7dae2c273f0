#pragma once

#include "core/level/table.h"
#include "plugins/galaxy/files/fields.h"
#include "plugins/galaxy/files/table_kinds.h"

namespace diorama::galaxy {

/// The changes that one edit makes to one table, which may not exist yet.
class TableEdits {
public:
    using Values = std::map<std::string, Value, std::less<>>;

    /// `usual` are the columns that setting a value may add.
    TableEdits(std::shared_ptr<const jmap::Table> table, bool isNew, std::vector<jmap::Column> usual,
               Diagnostics& diagnostics)
        : table_(std::move(table)), isNew_(isNew), usual_(std::move(usual)), diagnostics_(&diagnostics) {}

    const jmap::Table& table() const { return *table_; }
    /// No value is the usual one. A value that does not fit is reported. Added rows count on from the last.
    void set(std::size_t row, std::string_view column, const Value& value);
    /// Values for columns that such a table never has are passed over.
    void add(std::size_t before, std::optional<std::size_t> copyOf, const Values& values);
    void remove(std::size_t row);
    /// Gives each row its index in this column, if the table has it.
    void renumber(std::string_view column);
    std::size_t rowsAfter() const;
    Patches patches() const;

private:
    /// Adds it to the table, if it is a usual one.
    std::optional<std::size_t> indexOf(std::string_view column);
    const jmap::Column& columnAt(std::size_t index) const;
    std::optional<Value> checked(const Value& value, std::size_t column, Span place) const;

    std::shared_ptr<const jmap::Table> table_;
    bool isNew_;
    std::vector<jmap::Column> usual_;
    Diagnostics* diagnostics_;
    jmap::Changes changes_;
};

// For the table view.
std::optional<Table> readAnyTable(FileId file, const FileReader& files, Diagnostics& diagnostics);
Patches patchAnyTable(FileId file, const TableEdit& edit, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::galaxy
