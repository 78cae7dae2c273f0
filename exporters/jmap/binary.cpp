// BCSV: a header, the columns, the rows, a pool of strings, and '@' up to a multiple of 32 bytes.
#include "core/base/byte_order.h"
#include "core/base/limits.h"
#include "core/base/shift_jis.h"
#include "core/c/preprocess/unicode.h"
#include "core/document/documents.h"
#include "core/level/values.h"
#include "exporters/jmap/forms.h"

#include <cmath>
#include <set>
#include <utility>

namespace diorama::jmap {
namespace {

constexpr std::size_t headerSize = 16;
constexpr std::size_t columnSize = 12;
/// Offsets have 16 bits, and this leaves room for the columns that edits add.
constexpr std::size_t widestRow = 0x8000;
static_assert(mostColumns * 32 <= widestRow);

std::size_t rowsStart(std::size_t columns) {
    return headerSize + columnSize * columns;
}

std::uint32_t storedAt(std::string_view row, const Column& column, std::endian order) {
    const auto size = sizeOf(column.type);
    return size == 1   ? numberAt<std::uint8_t>(row, column.offset, order)
           : size == 2 ? numberAt<std::uint16_t>(row, column.offset, order)
                       : numberAt<std::uint32_t>(row, column.offset, order);
}

class Reader {
public:
    Reader(Table& table, Diagnostics& diagnostics)
        : table_(table), bytes_(*table.bytes), diagnostics_(diagnostics) {}

    bool readHeader() {
        if (bytes_.size() < headerSize)
            return fail(bytes_.size(), "the table ends inside its 16-byte header");
        const auto fits = [this] { return word(8) == rowsStart(word(4)); };
        table_.order = fits() ? std::endian::big : std::endian::little;
        if (!fits())
            return fail(8,
                        "this is no BCSV table: in neither byte order do its rows start after its columns");
        poolStart_ = word(8) + std::uint64_t{word(0)} * word(12);
        if (poolStart_ > bytes_.size())
            return fail(0, fmt::format("the table is cut short: {} rows of {} bytes do not fit in {} bytes",
                                       word(0), word(12), bytes_.size()));
        if (const auto reason = whyTooLarge(word(0), word(4)))
            return fail(0, *reason);
        if (word(12) > widestRow)
            return fail(12, fmt::format("a row takes more than {} bytes, the limit", widestRow));
        return true;
    }

    bool readColumns(const Names& names) {
        // Columns may share bytes, so a small file could ask for any number of values.
        constexpr std::uint64_t mostPerByte = 8;
        if (std::uint64_t{word(0)} * word(4) > mostPerByte * bytes_.size())
            return fail(4, "the table has more columns than its rows have bits");
        for (std::size_t at = headerSize; at < word(8); at += columnSize) {
            const auto type = numberAt<std::uint8_t>(bytes_, at + 11, table_.order);
            if (type > static_cast<int>(Type::String))
                return fail(at + 11, fmt::format("a column has the type {}, but types go from 0 to 6", type));
            const auto& column = table_.columns.emplace_back(
                Column{nameFor(word(at), names), word(at), static_cast<Type>(type), word(at + 4),
                       numberAt<std::uint8_t>(bytes_, at + 10, table_.order),
                       numberAt<std::uint16_t>(bytes_, at + 8, table_.order)});
            if (column.offset + sizeOf(column.type) > word(12))
                return fail(at + 8, fmt::format("the column {} lies beyond the row's {} bytes", column.name,
                                                word(12)));
            if (column.shift >= 32)
                return fail(at + 10, fmt::format("the column {} is shifted by {} bits, of at most 31",
                                                 column.name, column.shift));
        }
        return true;
    }

    bool readRows() {
        table_.rows.resize(word(0));
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            const auto start = word(8) + row * word(12);
            table_.rows[row].reserve(table_.columns.size());
            for (const auto& column : table_.columns) {
                auto value = valueOf(bytes_.substr(start), column);
                if (!value)
                    return fail(start + column.offset,
                                fmt::format("{} of row {} is a string that ends outside the table",
                                            column.name, row));
                // Any number of rows may share one long string.
                if (textBytes_ > limits::textBytes)
                    return fail(start + column.offset,
                                fmt::format("the table's strings come to more than {} MB, the limit",
                                            limits::textBytes / limits::megabyte));
                warnIfSuspect(*value, row, column, start + column.offset);
                table_.rows[row].push_back(std::move(*value));
            }
        }
        return true;
    }

private:
    std::uint32_t word(std::size_t offset) const {
        return numberAt<std::uint32_t>(bytes_, offset, table_.order);
    }

    bool fail(std::size_t offset, const std::string& cause) {
        diagnostics_.error({table_.file, static_cast<std::uint32_t>(offset)}, "{}", cause);
        return false;
    }

    void warnIfSuspect(const Value& value, std::size_t row, const Column& column, std::size_t offset) {
        const Span span{table_.file, static_cast<std::uint32_t>(offset)};
        if (const auto* number = std::get_if<float>(&value); number && !std::isfinite(*number))
            table_.warnings.warning(span, "{} of row {} is {}, which is no finite number", column.name, row,
                                    *number);
        constexpr std::string_view replacement = "\xEF\xBF\xBD";
        if (const auto* text = std::get_if<std::string>(&value);
            text && (table_.order == std::endian::big ? text->find(replacement) != std::string::npos
                                                      : !c::pp::isUtf8(*text)))
            table_.warnings.warning(span, "{} of row {} has bytes that are no text in the table's encoding",
                                    column.name, row);
    }

    std::string decoded(std::string_view bytes) {
        bytes = bytes.substr(0, bytes.find('\0'));
        textBytes_ += bytes.size();
        bytes = bytes.substr(0, textBytes_ > limits::textBytes ? 0 : bytes.size());
        return table_.order == std::endian::big ? fromShiftJis(bytes) : std::string(bytes);
    }

    std::optional<Value> valueOf(std::string_view row, const Column& column) {
        if (column.type == Type::EmbeddedString)
            return decoded(row.substr(column.offset, sizeOf(column.type)));
        const auto stored = storedAt(row, column, table_.order);
        if (column.type == Type::Float)
            return std::bit_cast<float>(stored);
        if (column.type != Type::String)
            return wrapped((stored & column.mask) >> column.shift, column.type);
        if (bytes_.find('\0', poolStart_ + stored) == std::string_view::npos)
            return std::nullopt;
        return decoded(bytes_.substr(poolStart_ + stored));
    }

    Table& table_;
    std::string_view bytes_;
    Diagnostics& diagnostics_;
    std::uint64_t poolStart_ = 0;
    std::size_t textBytes_ = 0;
};

/// A table taken apart. Whatever is not set keeps its bytes, old strings too.
struct Image {
    std::endian order = std::endian::big;
    std::vector<Column> columns;
    std::size_t rowSize = 0;
    std::vector<std::string> rows;
    std::string pool;
    std::unordered_map<std::string, std::uint32_t> pooled;

    void set(std::string& row, const Column& column, const Value& value) {
        if (column.isText())
            return setText(row, column, std::get<std::string>(value));
        if (const auto* single = std::get_if<float>(&value); column.type == Type::Float)
            return putNumber<float>(row, column.offset,
                                    single ? *single : static_cast<float>(*numberOf(value)), order);
        const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(*numberOf(value)));
        const auto stored =
            (storedAt(row, column, order) & ~column.mask) | (bits << column.shift & column.mask);
        std::string whole;
        appendNumber<std::uint32_t>(whole, stored, order);
        const auto size = sizeOf(column.type);
        row.replace(column.offset, size, whole, order == std::endian::big ? whole.size() - size : 0, size);
    }

    void setText(std::string& row, const Column& column, const std::string& text) {
        auto bytes = order == std::endian::big ? toShiftJis(text).value_or("") : text;
        if (column.type == Type::EmbeddedString) {
            bytes.resize(sizeOf(column.type));
            row.replace(column.offset, bytes.size(), bytes);
            return;
        }
        const auto [entry, isNew] = pooled.try_emplace(bytes, pool.size());
        if (isNew)
            pool += bytes + '\0';
        putNumber<std::uint32_t>(row, column.offset, entry->second, order);
    }

    /// Without its padding.
    std::string bytes() const {
        std::string all;
        for (const auto number : {rows.size(), columns.size(), rowsStart(columns.size()), rowSize})
            appendNumber<std::uint32_t>(all, number, order);
        for (const auto& column : columns) {
            appendNumber<std::uint32_t>(all, column.hash, order);
            appendNumber<std::uint32_t>(all, column.mask, order);
            appendNumber<std::uint16_t>(all, column.offset, order);
            all += static_cast<char>(column.shift);
            all += static_cast<char>(column.type);
        }
        for (const auto& row : rows)
            all += row;
        return all + pool;
    }
};

Image imageOf(const Table& table) {
    const std::string_view bytes = *table.bytes;
    Image image{table.order, table.columns, numberAt<std::uint32_t>(bytes, 12, table.order)};
    auto rest = bytes.substr(rowsStart(table.columns.size()));
    for (std::size_t row = 0; row < table.rows.size(); ++row, rest.remove_prefix(image.rowSize))
        image.rows.emplace_back(rest.substr(0, image.rowSize));
    for (auto end = rest.find('\0'); end != std::string_view::npos; end = rest.find('\0')) {
        // Sharing is only a saving, and a damaged pool may hold millions of strings.
        if (image.pooled.size() < limits::placements)
            image.pooled.try_emplace(std::string(rest.substr(0, end)), image.pool.size());
        image.pool += rest.substr(0, end + 1);
        rest.remove_prefix(end + 1);
    }
    return image;
}

void addColumn(Image& image, const Changes::NewColumn& added) {
    auto& column = image.columns.emplace_back(added.column);
    column.offset = static_cast<std::uint16_t>((image.rowSize + 3) / 4 * 4);
    image.rowSize = column.offset + (sizeOf(column.type) + 3) / 4 * 4;
    for (auto& row : image.rows) {
        row.resize(image.rowSize);
        image.set(row, column, added.value);
    }
}

std::string newRow(Image& image, const Changes::NewRow& added) {
    auto row = added.copyOf ? image.rows[*added.copyOf] : std::string(image.rowSize, '\0');
    for (std::size_t index = 0; index < image.columns.size(); ++index) {
        const auto& column = image.columns[index];
        if (const auto given = added.values.find(index); given != added.values.end())
            image.set(row, column, given->second);
        else if (!added.copyOf)
            image.set(row, column, column.zero());
    }
    return row;
}

std::optional<std::string> whyLost(const std::string& text, const Column& column, std::endian order) {
    if (auto reason = whyUnwritable(text, order))
        return reason;
    const auto size = order == std::endian::big ? toShiftJis(text)->size() : text.size();
    if (column.type == Type::EmbeddedString && size > sizeOf(column.type))
        return fmt::format("takes {} bytes, and {} holds {}", size, column.name, sizeOf(column.type));
    return std::nullopt;
}

} // namespace

bool readBinary(Table& table, const Names& names, Diagnostics& diagnostics) {
    Reader reader(table, diagnostics);
    return reader.readHeader() && reader.readColumns(names) && reader.readRows();
}

std::optional<std::string> binaryOf(const Table& table, std::endian order, Diagnostics& diagnostics) {
    Image image{order, table.columns};
    for (const auto type : {Type::EmbeddedString, Type::Float, Type::Int, Type::UnsignedInt, Type::Short,
                            Type::Char, Type::String}) {
        for (auto& column : image.columns) {
            if (column.type != type)
                continue;
            column.mask = makeColumn("", type).mask;
            column.shift = 0;
            column.offset = static_cast<std::uint16_t>(image.rowSize);
            image.rowSize += sizeOf(type);
        }
    }
    image.rowSize = (image.rowSize + 3) / 4 * 4;
    const auto errorsBefore = diagnostics.errorCount();
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        auto& bytes = image.rows.emplace_back(image.rowSize, '\0');
        for (std::size_t column = 0; column < image.columns.size(); ++column) {
            const auto& value = table.rows[row][column];
            const auto* text = std::get_if<std::string>(&value);
            if (const auto reason = text ? whyLost(*text, image.columns[column], order) : std::nullopt)
                diagnostics.error(table.file ? table.spanOf(row, column) : Span(), "'{}' {}", *text, *reason);
            image.set(bytes, image.columns[column], value);
        }
    }
    auto bytes = image.bytes();
    padTo(bytes, 32, '@');
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(bytes)) : std::nullopt;
}

std::string packedBinaryOf(const std::vector<Column>& columns, const std::vector<Row>& rows) {
    Image image{.columns = columns, .rowSize = 4};
    for (const auto& row : rows) {
        auto& bytes = image.rows.emplace_back(image.rowSize, '\0');
        for (std::size_t column = 0; column < columns.size(); ++column)
            image.set(bytes, columns[column], row[column]);
    }
    auto bytes = image.bytes();
    padTo(bytes, 32, '@');
    return bytes;
}

Patches patchBinary(const Table& table, const Changes& changes) {
    auto image = imageOf(table);
    const auto sizeBefore = image.bytes().size();
    for (const auto& added : changes.columns)
        addColumn(image, added);
    std::multimap<std::size_t, std::string> added;
    for (const auto& add : changes.adds)
        added.emplace(add.before, newRow(image, add));
    for (const auto& [row, values] : changes.sets)
        for (const auto& [column, value] : values)
            image.set(image.rows[row], image.columns[column], value);
    const std::set<std::size_t> removed(changes.removes.begin(), changes.removes.end());
    auto old = std::exchange(image.rows, {});
    for (std::size_t row = 0; row <= old.size(); ++row) {
        for (auto [next, end] = added.equal_range(row); next != end; ++next)
            image.rows.push_back(std::move(next->second));
        if (row < old.size() && !removed.contains(row))
            image.rows.push_back(std::move(old[row]));
    }
    auto bytes = image.bytes();
    if (bytes.size() == sizeBefore)
        bytes += std::string_view(*table.bytes).substr(sizeBefore);
    else
        padTo(bytes, 32, '@');
    const auto patch =
        difference(table.file, table.bytes, std::make_shared<const std::string>(std::move(bytes)));
    return patch ? Patches{*patch} : Patches();
}

} // namespace diorama::jmap
