#include "core/base/csv.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

constexpr std::array separators{',', ';', '\t'};

bool looksLikeFormula(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    return text.find_first_of("=+-@\t\r") == 0 && !parseReal(text) && text != "-inf" && text != "-nan";
}

class RowScanner {
public:
    RowScanner(FileId file, std::string_view text, char separator, bool isExact = false)
        : file_(file), text_(text), separator_(separator), isExact_(isExact), at_(byteOrderMarkLength(text)) {
    }

    bool atEnd() const { return at_ >= text_.size(); }
    std::optional<Span> unclosedQuote() const { return unclosedQuote_; }
    bool isFilled(const CsvCell& cell) const {
        return isExact_ ? !trim(text_.substr(cell.span.offset, cell.span.length)).empty()
                        : !cell.text.empty();
    }

    /// The two halves of a CRLF give a blank row between them, which does no harm.
    CsvRow next(std::size_t likelyWidth = 0) {
        CsvRow row;
        row.reserve(likelyWidth);
        do {
            // One past the limit is kept, to be refused.
            if (auto next = cell(); row.size() <= limits::csvColumns)
                row.push_back(std::move(next));
        } while (!atEnd() && text_[at_++] == separator_);
        return row;
    }

private:
    bool atCellEnd() const {
        return atEnd() || text_[at_] == separator_ || text_[at_] == '\n' || text_[at_] == '\r';
    }

    Span spanOf(std::size_t start, std::size_t length) const {
        return {file_, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(length)};
    }

    CsvCell cell() {
        const auto first = at_;
        while (!atCellEnd() && (text_[at_] == ' ' || text_[at_] == '\t'))
            ++at_;
        const auto start = at_;
        auto text = !atEnd() && text_[at_] == '"' ? quoted() : std::string();
        const auto tail = at_;
        while (!atCellEnd())
            ++at_;
        if (isExact_ && tail == start)
            return {std::string(text_.substr(first, at_ - first)), spanOf(first, at_ - first)};
        text += trim(text_.substr(tail, at_ - tail));
        if (!isExact_ && text.starts_with('\'') && looksLikeFormula(text))
            text.erase(0, 1);
        return {std::move(text), spanOf(start, trim(text_.substr(start, at_ - start)).size())};
    }

    std::string quoted() {
        const auto opening = at_++;
        std::string text;
        while (!atEnd()) {
            const char letter = text_[at_++];
            if (letter == '"' && (atEnd() || text_[at_] != '"'))
                return text;
            at_ += letter == '"' ? 1 : 0;
            text += letter;
        }
        unclosedQuote_ = spanOf(opening, 1);
        return text;
    }

    FileId file_;
    std::string_view text_;
    char separator_;
    bool isExact_;
    std::size_t at_;
    std::optional<Span> unclosedQuote_;
};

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

void readRows(RowScanner& scanner, CsvTable& table, Diagnostics& diagnostics) {
    const auto width = table.header.size();
    const auto isFilled = [&](const CsvCell& cell) { return scanner.isFilled(cell); };
    const auto fits = [&](const CsvRow& row) {
        if (row.size() > limits::csvColumns)
            diagnostics.error(row.back().span, "this row has more than {} cells, the limit",
                              limits::csvColumns);
        else if (table.rows.size() * width >= limits::csvCells)
            diagnostics.error(row.front().span, "this table has more than {} cells, the limit",
                              limits::csvCells);
        else
            return true;
        return false;
    };
    if (!fits(table.header))
        return;
    while (!scanner.atEnd()) {
        auto row = scanner.next(width);
        if (row.size() <= limits::csvColumns && std::ranges::none_of(row, isFilled))
            continue;
        if (!fits(row))
            return;
        const auto beyond = row.begin() + static_cast<std::ptrdiff_t>(std::min(width, row.size()));
        if (const auto extra = std::find_if(beyond, row.end(), isFilled); extra != row.end())
            diagnostics.error(extra->span, "this row has more cells than the header's {}", width);
        const CsvCell absent{"", {row.back().span.file, row.back().span.end()}};
        row.resize(width, absent);
        row.shrink_to_fit();
        table.rows.push_back(std::move(row));
    }
    if (const auto quote = scanner.unclosedQuote())
        diagnostics.error(*quote, "this quote is never closed");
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
    for (const char separator : separators) {
        for (RowScanner scanner(file, text, separator); !scanner.atEnd();) {
            CsvTable table{.header = scanner.next(), .separator = separator};
            auto missing = required;
            std::erase_if(missing, [&](const auto& name) { return table.column(name).has_value(); });
            if (missing.empty()) {
                const auto errorsBefore = diagnostics.errorCount();
                checkNamesDiffer(table.header, required, diagnostics);
                readRows(scanner, table, diagnostics);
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

std::optional<CsvTable> parseExactCsv(FileId file, std::string_view text, bool (*isHeader)(const CsvRow&),
                                      Diagnostics& diagnostics) {
    for (const char separator : separators) {
        for (RowScanner scanner(file, text, separator, true); !scanner.atEnd();) {
            CsvTable table{.header = scanner.next(), .separator = separator};
            if (!isHeader(table.header))
                continue;
            const auto errorsBefore = diagnostics.errorCount();
            readRows(scanner, table, diagnostics);
            return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(table)) : std::nullopt;
        }
    }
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
