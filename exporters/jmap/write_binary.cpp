#include "core/base/large_memory.h"
#include "core/base/limits.h"
#include "core/base/shift_jis.h"
#include "core/document/documents.h"
#include "core/level/values.h"
#include "exporters/jmap/binary_layout.h"

#include <set>
#include <utility>

namespace diorama::jmap {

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
            return storeAt(
                row, column, order,
                std::bit_cast<std::uint32_t>(single ? *single : static_cast<float>(*numberOf(value))));
        const auto* whole = std::get_if<std::int64_t>(&value);
        const auto bits =
            static_cast<std::uint32_t>(whole ? *whole : static_cast<std::int64_t>(*numberOf(value)));
        storeAt(row, column, order,
                (storedAt(row, column, order) & ~column.mask) | (bits << column.shift & column.mask));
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
        storeAt(row, column, order, entry->second);
    }

    /// Without its padding.
    std::string bytes() const {
        std::string all;
        reserveLarge(all, rowsStart(columns.size()) + rows.size() * rowSize + pool.size() + padding);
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
        all += pool;
        return all;
    }
};

namespace {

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
    if (column.type != Type::EmbeddedString)
        return std::nullopt;
    const auto size = order == std::endian::big ? toShiftJis(text)->size() : text.size();
    if (size > sizeOf(column.type))
        return fmt::format("takes {} bytes, and {} holds {}", size, column.name, sizeOf(column.type));
    return std::nullopt;
}

} // namespace

BinaryWriter::BinaryWriter(const std::vector<Column>& columns, std::endian order, std::size_t likelyBytes)
    : image_(std::make_unique<Image>(Image{order, columns})) {
    auto& image = *image_;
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
    row_.resize(image.rowSize);
    bytes_ = image.bytes();
    reserveLarge(bytes_, likelyBytes);
}

BinaryWriter::~BinaryWriter() = default;

void BinaryWriter::add(const Row& row, std::span<const Span> cells) {
    auto& image = *image_;
    for (std::size_t index = 0; index < image.columns.size(); ++index) {
        const auto& column = image.columns[index];
        // Here no column shares its bytes with another.
        if (const auto* whole = std::get_if<std::int64_t>(&row[index]); whole && column.type != Type::Float) {
            storeAt(row_, column, image.order, static_cast<std::uint32_t>(*whole));
            continue;
        }
        if (const auto* text = std::get_if<std::string>(&row[index]))
            if (const auto reason = whyLost(*text, column, image.order))
                errors_.error(cells[index], "'{}' {}", *text, *reason);
        image.set(row_, column, row[index]);
    }
    bytes_ += row_;
    ++rowCount_;
}

std::optional<std::string> BinaryWriter::bytes(Diagnostics& diagnostics) && {
    diagnostics.append(errors_);
    if (errors_.hasErrors())
        return std::nullopt;
    putNumber<std::uint32_t>(bytes_, 0, rowCount_, image_->order);
    bytes_ += image_->pool;
    padTo(bytes_, padding, '@');
    return std::move(bytes_);
}

std::optional<std::string> binaryOf(const Table& table, std::endian order, Diagnostics& diagnostics) {
    BinaryWriter writer(table.columns, order);
    std::vector<Span> cells(table.columns.size());
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (std::size_t column = 0; table.file && column < cells.size(); ++column)
            cells[column] = table.spanOf(row, column);
        writer.add(table.rows[row], cells);
    }
    return std::move(writer).bytes(diagnostics);
}

std::string packedBinaryOf(const std::vector<Column>& columns, const std::vector<Row>& rows) {
    Image image{.columns = columns, .rowSize = 4};
    for (const auto& row : rows) {
        auto& bytes = image.rows.emplace_back(image.rowSize, '\0');
        for (std::size_t column = 0; column < columns.size(); ++column)
            image.set(bytes, columns[column], row[column]);
    }
    auto bytes = image.bytes();
    padTo(bytes, padding, '@');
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
        padTo(bytes, padding, '@');
    const auto patch =
        difference(table.file, table.bytes, std::make_shared<const std::string>(std::move(bytes)));
    return patch ? Patches{*patch} : Patches();
}

} // namespace diorama::jmap
