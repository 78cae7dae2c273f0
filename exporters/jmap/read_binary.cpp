#include "core/base/limits.h"
#include "core/base/shift_jis.h"
#include "core/base/words.h"
#include "core/c/preprocess/unicode.h"
#include "exporters/jmap/binary_layout.h"

#include <cmath>

namespace diorama::jmap {
namespace {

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
            return fail(0, fmt::format("the table is cut short: {} of {} {} not fit in {} bytes",
                                       counted(word(0), "row"), counted(word(12), "byte"),
                                       word(0) == 1 ? "does" : "do", bytes_.size()));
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

    bool readRows(const TakeRow& take) {
        const auto& columns = table_.columns;
        Row values(columns.size());
        std::vector<Span> spans(columns.size());
        for (std::size_t index = 0; index < columns.size(); ++index)
            spans[index] = {table_.file, 0, static_cast<std::uint32_t>(sizeOf(columns[index].type))};
        const auto rows = word(0), firstRow = word(8), rowSize = word(12);
        for (std::uint32_t row = 0; row < rows; ++row) {
            const auto start = firstRow + row * rowSize;
            const auto bytes = bytes_.substr(start);
            for (std::size_t index = 0; index < columns.size(); ++index) {
                const auto& column = columns[index];
                spans[index].offset = start + column.offset;
                if (!column.isText())
                    readNumber(bytes, row, column, spans[index], values[index]);
                else if (!readText(bytes, row, column, spans[index], values[index]))
                    return false;
            }
            take(values, spans);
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

    void readNumber(std::string_view bytes, std::size_t row, const Column& column, const Span& span,
                    Value& value) {
        const auto stored = storedAt(bytes, column, table_.order);
        if (column.type != Type::Float) {
            value = wrapped((stored & column.mask) >> column.shift, column.type);
            return;
        }
        const auto number = std::bit_cast<float>(stored);
        if (!std::isfinite(number))
            table_.warnings.warning({span.file, span.offset}, "{} of row {} is {}, which is no finite number",
                                    column.name, row, number);
        value = number;
    }

    bool readText(std::string_view bytes, std::size_t row, const Column& column, const Span& span,
                  Value& value) {
        if (column.type == Type::EmbeddedString) {
            bytes = bytes.substr(column.offset, sizeOf(column.type));
        } else {
            const auto start = poolStart_ + storedAt(bytes, column, table_.order);
            if (bytes_.find('\0', start) == std::string_view::npos)
                return fail(span.offset, fmt::format("{} of row {} is a string that ends outside the table",
                                                     column.name, row));
            bytes = bytes_.substr(start);
        }
        bytes = bytes.substr(0, bytes.find('\0'));
        // Any number of rows may share one long string.
        textBytes_ += bytes.size();
        if (textBytes_ > limits::textBytes)
            return fail(span.offset, fmt::format("the table's strings come to more than {} MB, the limit",
                                                 limits::textBytes / limits::megabyte));
        const bool isShiftJis = table_.order == std::endian::big;
        const auto& text = value.emplace<std::string>(isShiftJis ? fromShiftJis(bytes) : std::string(bytes));
        constexpr std::string_view replacement = "\xEF\xBF\xBD";
        if (isShiftJis ? text.find(replacement) != std::string::npos : !c::pp::isUtf8(text))
            table_.warnings.warning({span.file, span.offset},
                                    "{} of row {} has bytes that are no text in the table's encoding",
                                    column.name, row);
        return true;
    }

    Table& table_;
    std::string_view bytes_;
    Diagnostics& diagnostics_;
    std::uint64_t poolStart_ = 0;
    std::size_t textBytes_ = 0;
};

} // namespace

bool readBinary(Table& table, const Names& names, const TakeRow& take, Diagnostics& diagnostics) {
    Reader reader(table, diagnostics);
    return reader.readHeader() && reader.readColumns(names) && reader.readRows(take);
}

} // namespace diorama::jmap
