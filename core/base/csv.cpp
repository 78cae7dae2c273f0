#include "core/base/csv.h"

#include "core/base/csv_scanner.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>

namespace diorama {
namespace {

CsvRow copyOf(CsvScanner::Cells cells) {
    CsvRow row;
    row.reserve(cells.size());
    for (const auto& [text, span] : cells)
        row.push_back({std::string(text), span});
    return row;
}

void checkNamesDiffer(const CsvRow& header, const std::vector<std::string>& required,
                      Diagnostics& diagnostics) {
    for (const auto& name : required) {
        std::vector<const CsvCell*> cells;
        for (const auto& cell : header)
            if (equalsIgnoringCase(cell.text, name))
                cells.push_back(&cell);
        if (cells.size() > 1 && std::ranges::count(header, name, &CsvCell::text) != 1)
            diagnostics.error(cells[1]->span, "the header has two columns called '{}'", name);
    }
}

/// As "1.200" does in the countries whose spreadsheets write semicolons.
bool mayGroupThousands(std::string_view number) {
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    const auto point = number.find('.');
    return point >= 1 && point <= 3 && number.size() == point + 4 && !number.starts_with('0');
}

std::string quotedOrEmpty(const CsvCell& cell) {
    return cell.text.empty() ? "empty" : fmt::format("'{}'", cell.text);
}

} // namespace

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
    auto found = std::ranges::find(header, name, &CsvCell::text);
    if (found == header.end())
        found = std::ranges::find_if(header,
                                     [&](const auto& cell) { return equalsIgnoringCase(cell.text, name); });
    if (found == header.end())
        return std::nullopt;
    return static_cast<std::size_t>(found - header.begin());
}

std::optional<std::int64_t> CsvTable::integer(const CsvRow& row, std::size_t column, std::int64_t minimum,
                                              std::int64_t maximum, Diagnostics& diagnostics) const {
    // A column that was ever one of floats is saved as "5.0".
    std::string_view text = row[column].text;
    text.remove_suffix(text.ends_with(".0") ? 2 : 0);
    const auto number = parseInteger(text);
    if (number && *number >= minimum && *number <= maximum)
        return number;
    diagnostics.error(row[column].span, "{} is {}, but must be a whole number from {} to {}",
                      header[column].text, quotedOrEmpty(row[column]), minimum, maximum);
    return std::nullopt;
}

std::optional<double> CsvTable::real(const CsvRow& row, std::size_t column, Diagnostics& diagnostics) const {
    auto text = row[column].text;
    if (separator != ',')
        std::ranges::replace(text, ',', '.');
    const auto number = parseReal(text);
    if (!number)
        diagnostics.error(row[column].span, "{} is {}, but must be a number", header[column].text,
                          quotedOrEmpty(row[column]));
    else if (separator == ';' && mayGroupThousands(row[column].text))
        diagnostics.warning(row[column].span,
                            "{} is '{}', which is read as {}; if that point groups thousands, remove it",
                            header[column].text, row[column].text, *number);
    return number;
}

std::optional<CsvTable> parseCsv(FileId file, std::string_view text, const std::vector<std::string>& required,
                                 Diagnostics& diagnostics) {
    Span nearestHeader{file};
    auto fewestMissing = required;
    for (const char separator : CsvScanner::separators) {
        for (CsvScanner scanner(file, text, separator, CsvScanner::Dialect::Forgiving); !scanner.atEnd();) {
            CsvTable table{.header = copyOf(scanner.nextLine()), .separator = separator};
            auto missing = required;
            std::erase_if(missing, [&](const auto& name) { return table.column(name).has_value(); });
            if (missing.empty()) {
                const auto errorsBefore = diagnostics.errorCount();
                checkNamesDiffer(table.header, required, diagnostics);
                scanner.forEachRow(diagnostics, [&](auto cells) { table.rows.push_back(copyOf(cells)); });
                return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(table))
                                                                : std::nullopt;
            }
            if (missing.size() < fewestMissing.size()) {
                fewestMissing = missing;
                nearestHeader = table.header.front().span;
            }
        }
    }
    diagnostics.error(nearestHeader, "expected a header with the columns {}; missing: {}",
                      joinList(required, ","), joinList(fewestMissing));
    return std::nullopt;
}

std::optional<CsvTable> readCsv(FileId file, const FileReader& files,
                                const std::vector<std::string>& required, Diagnostics& diagnostics) {
    const auto text = readTextFile(file, files, diagnostics);
    return text ? parseCsv(file, *text, required, diagnostics) : std::nullopt;
}

std::string csvLine(std::span<const std::string> cells) {
    std::string line;
    for (const auto& cell : cells) {
        if (&cell != cells.data())
            line += ',';
        const bool quote = cell.find_first_of(",;\t\"\r\n") != std::string::npos || trim(cell) != cell;
        line += quote ? "\"" : "";
        line += looksLikeFormula(cell) ? "'" : "";
        for (const char letter : cell)
            line.append(letter == '"' ? 2 : 1, letter);
        line += quote ? "\"" : "";
    }
    return line + '\n';
}

} // namespace diorama
