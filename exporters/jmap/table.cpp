#include "exporters/jmap/table.h"

#include "core/base/byte_order.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/shift_jis.h"
#include "core/base/text.h"
#include "core/c/preprocess/unicode.h"
#include "core/level/values.h"
#include "exporters/jmap/forms.h"

#include <cmath>

namespace diorama::jmap {
namespace {

struct TypeFacts {
    std::string_view name;
    std::size_t size;
    std::uint32_t wholeMask;
};

constexpr std::array<TypeFacts, 7> types{{{"Int", 4, 0xFFFFFFFF},
                                          {"EmbeddedString", 32, 0},
                                          {"Float", 4, 0xFFFFFFFF},
                                          {"UnsignedInt", 4, 0xFFFFFFFF},
                                          {"Short", 2, 0xFFFF},
                                          {"Char", 1, 0xFF},
                                          {"String", 4, 0xFFFFFFFF}}};

const TypeFacts& factsOf(Type type) {
    return types[static_cast<std::size_t>(type)];
}

/// Has the same bytes in every table.
bool isPlain(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

std::optional<std::string> whyTextUnfit(const std::string& text, Type type, std::endian order) {
    if (type == Type::String && isPlain(text))
        return std::nullopt;
    if (const auto reason = whyUnwritable(text, order))
        return "it " + *reason;
    if (text.find('\0') != std::string::npos)
        return "a zero byte would end it early";
    const auto bytes = order == std::endian::big ? *toShiftJis(text) : text;
    // A few characters, such as the yen sign, share their bytes with another.
    if (order == std::endian::big && fromShiftJis(bytes) != text)
        return fmt::format("it would be read back as '{}'", fromShiftJis(bytes));
    if (type == Type::EmbeddedString && bytes.size() >= sizeOf(type))
        return fmt::format("it takes {} bytes, and the column holds {}", bytes.size(), sizeOf(type) - 1);
    return std::nullopt;
}

} // namespace

std::optional<std::string> whyTooLarge(std::uint64_t rows, std::uint64_t columns) {
    const auto beyond = [](std::size_t most, std::string_view what) {
        return fmt::format("the table has more than {} {}, the limit", most, what);
    };
    if (columns > mostColumns)
        return beyond(mostColumns, "columns");
    if (rows > limits::placements)
        return beyond(limits::placements, "rows");
    return rows * columns > mostValues ? std::optional(beyond(mostValues, "values")) : std::nullopt;
}

std::optional<std::string> whyUnwritable(const std::string& text, std::endian order) {
    if (isPlain(text))
        return std::nullopt;
    if (!c::pp::isUtf8(text))
        return "is not UTF-8; save the table as UTF-8";
    if (order == std::endian::big && !toShiftJis(text))
        return "has a character that Shift-JIS cannot hold";
    return std::nullopt;
}

bool Column::readsAsSigned() const {
    return (type == Type::Int || type == Type::Short || type == Type::Char) && shift == 0 &&
           mask == factsOf(type).wholeMask;
}

Value Column::zero() const {
    return isText() ? Value(std::string()) : type == Type::Float ? Value(0.0F) : Value(std::int64_t{0});
}

std::optional<std::size_t> Table::find(std::string_view name) const {
    const auto found = std::ranges::find(columns, makeColumn(name, Type::Int).hash, &Column::hash);
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

const Value* Table::at(std::size_t row, std::string_view name) const {
    const auto column = find(name);
    return column ? &rows[row][*column] : nullptr;
}

double Table::number(std::size_t row, std::string_view name, double absent) const {
    const auto* value = at(row, name);
    const auto number = value ? numberOf(*value) : std::nullopt;
    // Callers sort these and compute with them. Reading has warned of any that is not finite.
    return number && std::isfinite(*number) ? *number : absent;
}

std::string_view Table::text(std::size_t row, std::string_view name, std::string_view absent) const {
    const auto* value = std::get_if<std::string>(at(row, name));
    return value ? *value : absent;
}

Span Table::spanOf(std::size_t row) const {
    if (isCsv()) {
        const auto start = cells[row + 1].front().offset;
        return {file, start, cells[row + 1].back().end() - start};
    }
    const auto size = numberAt<std::uint32_t>(*bytes, 12, order);
    return {file, numberAt<std::uint32_t>(*bytes, 8, order) + static_cast<std::uint32_t>(row) * size, size};
}

Span Table::spanOf(std::size_t row, std::size_t column) const {
    return isCsv() ? cells[row + 1][column]
                   : Span{file, spanOf(row).offset + columns[column].offset,
                          static_cast<std::uint32_t>(sizeOf(columns[column].type))};
}

std::uint32_t hashOf(std::string_view name) {
    std::uint32_t hash = 0;
    for (const unsigned char letter : name)
        hash = hash * 31 + letter;
    return hash;
}

std::string nameFor(std::uint32_t hash, const Names& names) {
    const auto known = names.find(hash);
    return known != names.end() ? known->second : fmt::format("[{:08X}]", hash);
}

std::string_view nameOf(Type type) {
    return factsOf(type).name;
}

std::optional<Type> typeNamed(std::string_view name) {
    for (std::size_t index = 0; index < types.size(); ++index)
        if (equalsIgnoringCase(types[index].name, name))
            return static_cast<Type>(index);
    return std::nullopt;
}

std::size_t sizeOf(Type type) {
    return factsOf(type).size;
}

Column makeColumn(std::string_view name, Type type) {
    const auto hash = name.starts_with('[') && name.ends_with(']')
                          ? parseInteger("0x" + std::string(name.substr(1, name.size() - 2)))
                          : std::nullopt;
    return {std::string(name), hash ? static_cast<std::uint32_t>(*hash) : hashOf(name), type,
            factsOf(type).wholeMask};
}

std::pair<std::int64_t, std::int64_t> rangeOf(const Column& column) {
    const std::int64_t whole = factsOf(column.type).wholeMask;
    const std::int64_t highest = (column.mask & whole) >> column.shift;
    // Only a field that fills its type can hold a sign.
    return {highest == whole ? -(whole + 1) / 2 : 0, highest};
}

std::optional<std::string> whyUnfit(const Value& value, const Column& column, std::endian order) {
    const auto* text = std::get_if<std::string>(&value);
    if (column.isText())
        return text ? whyTextUnfit(*text, column.type, order) : "it must be text";
    const auto number = numberOf(value);
    if (!number)
        return "it must be a number";
    if (column.type == Type::Float)
        return std::isfinite(*number) && std::abs(*number) > std::numeric_limits<float>::max()
                   ? std::optional<std::string>("it is too large for a 32-bit float")
                   : std::nullopt;
    const auto [lowest, highest] = rangeOf(column);
    if (*number != std::floor(*number) || *number < static_cast<double>(lowest) ||
        *number > static_cast<double>(highest))
        return fmt::format("the column holds whole numbers from {} to {}", lowest, highest);
    if (*number > 0 && (static_cast<std::int64_t>(*number) & ~highest) != 0)
        return fmt::format("the column holds only the bits 0x{:X}", highest);
    return std::nullopt;
}

bool readRows(Table& table, const Names& names, const TakeRow& take, Diagnostics& diagnostics) {
    return (table.file.extension() == ".csv" ? readCsv : readBinary)(table, names, take, diagnostics);
}

std::shared_ptr<const Table> readTable(FileId file, const Bytes& bytes, const Names& names,
                                       Diagnostics& diagnostics) {
    auto table = std::make_shared<Table>(Table{file, bytes});
    const auto keep = [&](const Row& row, std::span<const Span> cells) {
        table->rows.push_back(row);
        if (table->isCsv())
            table->cells.emplace_back(cells.begin(), cells.end());
    };
    return readRows(*table, names, keep, diagnostics) ? table : nullptr;
}

Patches patchTable(const Table& table, const Changes& changes) {
    return (table.isCsv() ? patchCsv : patchBinary)(table, changes);
}

} // namespace diorama::jmap
