#include "exporters/snes/tables.h"

#include "core/base/csv.h"
#include "core/base/limits.h"
#include "core/base/text_file.h"

namespace diorama::snes {
namespace {

constexpr std::uint32_t cellPixels = 8;

void appendWord(std::string& to, std::size_t word) {
    to += static_cast<char>(word);
    to += static_cast<char>(word >> 8);
}

std::uint16_t wordAt(std::string_view bytes, std::size_t offset) {
    return static_cast<std::uint16_t>(static_cast<unsigned char>(bytes[offset]) |
                                      static_cast<unsigned char>(bytes[offset + 1]) << 8);
}

Bytes readBytes(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    auto bytes = files.read(file);
    // The console cannot address more.
    constexpr auto mostBytes = 16 * limits::megabyte;
    if (!bytes)
        reportUnreadable(file, {}, diagnostics);
    else if (bytes->size() > mostBytes)
        diagnostics.error({file}, "this table is larger than {} MB, the limit", mostBytes / limits::megabyte);
    else
        return bytes;
    return nullptr;
}

Span byteAt(FileId file, std::size_t offset) {
    return {file, static_cast<std::uint32_t>(offset)};
}

} // namespace

std::string writeWords(std::span<const std::uint16_t> words) {
    std::string bytes;
    for (const auto word : words)
        appendWord(bytes, word);
    return bytes;
}

std::optional<Words> readWords(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    const auto bytes = readBytes(file, files, diagnostics);
    if (!bytes)
        return std::nullopt;
    if (bytes->size() % 2 != 0) {
        diagnostics.error(byteAt(file, bytes->size() - 1), "the file ends in the middle of a 16-bit word");
        return std::nullopt;
    }
    Words words(bytes->size() / 2);
    for (std::size_t index = 0; index < words.size(); ++index)
        words[index] = wordAt(*bytes, 2 * index);
    return words;
}

std::uint16_t tileDefinition(std::uint16_t character, std::uint16_t palette, bool priority) {
    return static_cast<std::uint16_t>((character & 0x03FF) | palette << 10 | (priority ? 0x2000 : 0));
}

std::string writeTileMap(const TileMap& map) {
    std::string bytes;
    appendWord(bytes, map.columns * cellPixels);
    appendWord(bytes, map.rows * cellPixels);
    appendWord(bytes, map.cells.size() * 2);
    return bytes + writeWords(map.cells);
}

std::optional<TileMap> readTileMap(FileId file, const FileReader& files, Diagnostics& diagnostics) {
    constexpr auto headerWords = tileMapHeaderBytes / 2;
    const auto words = readWords(file, files, diagnostics);
    if (!words)
        return std::nullopt;
    if (words->size() < headerWords) {
        diagnostics.error(byteAt(file, 2 * words->size()), "the map ends inside its header");
        return std::nullopt;
    }
    TileMap map{
        (*words)[0] / cellPixels, (*words)[1] / cellPixels, {words->begin() + headerWords, words->end()}};
    if (map.cells.size() != std::size_t{map.columns} * map.rows) {
        diagnostics.error(byteAt(file, 0), "the map has {} cells, and its size of {} by {} pixels needs {}",
                          map.cells.size(), (*words)[0], (*words)[1], map.columns * map.rows);
        return std::nullopt;
    }
    return map;
}

std::string writeObjectRow(const ObjectRow& row) {
    std::string bytes;
    for (const auto& column : objectColumns)
        appendWord(bytes, row.*column.member);
    return bytes;
}

std::string writeObjects(std::span<const ObjectRow> rows) {
    std::string bytes;
    for (const auto& row : rows)
        bytes += writeObjectRow(row);
    appendWord(bytes, endOfObjects);
    return bytes;
}

std::optional<std::vector<ObjectRow>> readObjects(FileId file, const FileReader& files,
                                                  Diagnostics& diagnostics) {
    const auto bytes = readBytes(file, files, diagnostics);
    if (!bytes)
        return std::nullopt;
    std::vector<ObjectRow> rows;
    std::size_t at = 0;
    while (at + 2 > bytes->size() || wordAt(*bytes, at) != endOfObjects) {
        if (at + objectRowBytes > bytes->size()) {
            diagnostics.error(byteAt(file, at),
                              "the table ends without its end mark, FFFF; it has been cut short");
            return std::nullopt;
        }
        if (rows.size() == limits::placements) {
            diagnostics.error(byteAt(file, at), "the table has more than {} objects, the limit",
                              limits::placements);
            return std::nullopt;
        }
        auto& row = rows.emplace_back();
        for (const auto& column : objectColumns) {
            row.*column.member = wordAt(*bytes, at);
            at += 2;
        }
    }
    if (const auto rest = bytes->size() - at - 2; rest != 0)
        diagnostics.warning(byteAt(file, at), "the table ends here, so the {} bytes after it are not objects",
                            rest);
    return rows;
}

std::string writeObjectCsv(std::span<const ObjectRow> rows) {
    std::vector<std::string> cells;
    for (const auto& column : objectColumns)
        cells.emplace_back(column.name);
    auto text = csvLine(cells);
    for (const auto& row : rows) {
        cells.clear();
        for (const auto& column : objectColumns)
            cells.push_back(std::to_string(row.*column.member));
        text += csvLine(cells);
    }
    return text;
}

std::optional<std::vector<ObjectRow>> readObjectCsv(FileId file, const FileReader& files,
                                                    Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto table = readCsv(file, files, {"x", "y", "type"}, diagnostics);
    if (!table)
        return std::nullopt;
    std::vector<ObjectRow> rows(table->rows.size());
    for (const auto& column : objectColumns) {
        const auto index = table->column(column.name);
        const bool isOptional = column.member == &ObjectRow::minx || column.member == &ObjectRow::maxx;
        if (!index) {
            diagnostics.warning(table->header.front().span, "there is no column '{}', so it is 0 throughout",
                                column.name);
            continue;
        }
        for (auto row = rows.begin(); const auto& cells : table->rows) {
            auto& value = (*row++).*column.member;
            if (!isOptional || !cells[*index].text.empty())
                value = static_cast<std::uint16_t>(
                    table->integer(cells, *index, INT16_MIN, UINT16_MAX, diagnostics).value_or(0));
            if (column.member == &ObjectRow::x && value == endOfObjects)
                diagnostics.error(cells[*index].span, "an x of {} would end the table here",
                                  cells[*index].text);
        }
    }
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(rows)) : std::nullopt;
}

} // namespace diorama::snes
