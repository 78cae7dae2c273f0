// JMap tables, as binary BCSV and as the community's CSV.
#pragma once

#include "core/base/diagnostics.h"
#include "core/document/patch.h"
#include "core/level/schema.h"

#include <bit>
#include <map>
#include <unordered_map>

namespace diorama::jmap {

/// In the order of their numbers in a file.
enum class Type : std::uint8_t { Int, EmbeddedString, Float, UnsignedInt, Short, Char, String };

struct Column {
    /// "[1234ABCD]" for a hash with no known name.
    std::string name;
    std::uint32_t hash = 0;
    Type type = Type::Int;
    std::uint32_t mask = 0;
    std::uint8_t shift = 0;
    /// In a binary row.
    std::uint16_t offset = 0;

    bool isText() const { return type == Type::String || type == Type::EmbeddedString; }
    /// Whether the game's signed read of it succeeds; otherwise it acts as if the column were absent.
    bool readsAsSigned() const;
    /// 0, 0.0 or empty text.
    Value zero() const;
};

/// An `int64_t` that is signed at its type's width, a `float`, or UTF-8 text.
using Row = std::vector<Value>;

/// The names that hashes stand for.
using Names = std::unordered_map<std::uint32_t, std::string>;

/// A table as it was read. Never changes, so threads may share it.
struct Table {
    FileId file;
    Bytes bytes;
    std::endian order = std::endian::big;
    std::vector<Column> columns;
    std::vector<Row> rows;
    /// What is suspect in it, such as a number too large for its column.
    Diagnostics warnings;

    /// For CSV only: its separator, and the span of each cell, the header's first.
    char separator = '\0';
    std::vector<std::vector<Span>> cells;

    bool isCsv() const { return separator != '\0'; }
    std::optional<std::size_t> find(std::string_view name) const;
    /// Null if there is no such column.
    const Value* at(std::size_t row, std::string_view name) const;
    /// These two give `absent` for a column that is missing or of another kind.
    double number(std::size_t row, std::string_view name, double absent) const;
    std::string_view text(std::size_t row, std::string_view name, std::string_view absent = "") const;
    Span spanOf(std::size_t row) const;
    Span spanOf(std::size_t row, std::size_t column) const;
};

std::uint32_t hashOf(std::string_view name);
std::string_view nameOf(Type type);
/// In any letter case.
std::optional<Type> typeNamed(std::string_view name);
std::size_t sizeOf(Type type);
/// With a whole mask. `name` may be a bracketed hash.
Column makeColumn(std::string_view name, Type type);
/// The lowest and the highest integer that it can be given.
std::pair<std::int64_t, std::int64_t> rangeOf(const Column& column);
/// Why a table of this byte order cannot hold the value, as the end of a sentence.
std::optional<std::string> whyUnfit(const Value& value, const Column& column, std::endian order);

/// CSV if the file's name ends so, and otherwise BCSV in either byte order. Null after an error.
std::shared_ptr<const Table> readTable(FileId file, const Bytes& bytes, const Names& names,
                                       Diagnostics& diagnostics);
/// Laid out afresh, as the community's tool does. Empty after an error.
std::optional<std::string> binaryOf(const Table& table, std::endian order, Diagnostics& diagnostics);
std::string csvOf(const Table& table);
/// Big-endian, with the columns' own masks, shifts and offsets, in rows of one word.
std::string packedBinaryOf(const std::vector<Column>& columns, const std::vector<Row>& rows);

/// Rows are counted as they are before any change, and columns with the new ones after the others.
struct Changes {
    struct NewColumn {
        Column column;
        /// For the rows that are not given one.
        Value value;
    };
    struct NewRow {
        std::size_t before = 0;
        /// Gives all that `values` does not, even bits that no column names. Otherwise that is zero.
        std::optional<std::size_t> copyOf;
        std::map<std::size_t, Value> values;
    };

    std::vector<NewColumn> columns;
    std::map<std::size_t, std::map<std::size_t, Value>> sets;
    std::vector<NewRow> adds;
    std::vector<std::size_t> removes;
};

/// Changes no more than it must. The values have passed `whyUnfit`.
Patches patchTable(const Table& table, const Changes& changes);

} // namespace diorama::jmap
