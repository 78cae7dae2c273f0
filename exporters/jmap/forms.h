// The two forms of a table, for table.cpp to choose between.
#pragma once

#include "exporters/jmap/table.h"

#include <functional>
#include <span>

namespace diorama::jmap {

/// Of one table. A value takes about ten times its bytes in a file.
constexpr std::size_t mostColumns = 1000;
constexpr std::size_t mostValues = 4'000'000;

/// Why a table of this size is refused.
std::optional<std::string> whyTooLarge(std::uint64_t rows, std::uint64_t columns);
/// Why a table of this byte order has no bytes for the text, as the end of a sentence.
std::optional<std::string> whyUnwritable(const std::string& text, std::endian order);

/// Is given each row with the spans of its cells, both of which are then used for the next.
using TakeRow = std::function<void(const Row& row, std::span<const Span> cells)>;

/// Each fills in all but the rows of a table that has only its file and bytes; its columns are there before
/// the first row is taken. False after an error.
bool readBinary(Table& table, const Names& names, const TakeRow& take, Diagnostics& diagnostics);
bool readCsv(Table& table, const Names& names, const TakeRow& take, Diagnostics& diagnostics);
/// Chooses between the two by the file's name.
bool readRows(Table& table, const Names& names, const TakeRow& take, Diagnostics& diagnostics);

/// Of a CSV table: a comma if any number has one.
char decimalMarkOf(const Table& table);

class CsvWriter {
public:
    explicit CsvWriter(const std::vector<Column>& columns, std::size_t likelyBytes = 0);
    void add(const Row& row);
    std::string text() && { return std::move(text_); }

private:
    std::string text_;
    std::string line_;
};

struct Image;

class BinaryWriter {
public:
    BinaryWriter(const std::vector<Column>& columns, std::endian order, std::size_t likelyBytes = 0);
    ~BinaryWriter();
    void add(const Row& row, std::span<const Span> cells);
    /// Nothing, with errors, if some text would be lost.
    std::optional<std::string> bytes(Diagnostics& diagnostics) &&;

private:
    /// The columns and the strings. The rows go straight into `bytes_`.
    std::unique_ptr<Image> image_;
    std::string bytes_;
    std::string row_;
    std::uint32_t rowCount_ = 0;
    Diagnostics errors_;
};

Patches patchBinary(const Table& table, const Changes& changes);
Patches patchCsv(const Table& table, const Changes& changes);

/// Wraps to the type's width, and reads that as signed.
inline std::int64_t wrapped(std::int64_t number, Type type) {
    const int unused = type == Type::Char ? 56 : type == Type::Short ? 48 : 32;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(number) << unused) >> unused;
}
std::string nameFor(std::uint32_t hash, const Names& names);

} // namespace diorama::jmap
