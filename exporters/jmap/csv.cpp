// The community's CSV: a header of "name:Type:default" cells, then a line for each row.
#include "core/base/csv.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "exporters/jmap/forms.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

namespace diorama::jmap {
namespace {

bool isHeader(const CsvRow& row) {
    const auto parts = splitList(row.front().text, ':');
    return (parts.size() == 2 || parts.size() == 3) && typeNamed(parts[1]);
}

std::optional<Value> parseCell(std::string_view text, const Column& column, char separator) {
    if (column.isText())
        return std::string(text);
    if (const auto whole = column.type == Type::Float ? std::nullopt : parseInteger(text))
        return *whole;
    std::string digits(trim(text));
    if (separator != ',')
        std::ranges::replace(digits, ',', '.');
    double number = 0;
    const auto* start = digits.data() + (digits.starts_with('+') ? 1 : 0);
    const auto [end, error] = std::from_chars(start, digits.data() + digits.size(), number);
    if (error != std::errc() || *end != '\0')
        return std::nullopt;
    if (column.type == Type::Float)
        return number;
    // A spreadsheet may write 3 as 3.0 or 3E+00.
    constexpr double largestExact = 1e15;
    return number == std::floor(number) && std::abs(number) < largestExact
               ? std::optional<Value>(static_cast<std::int64_t>(number))
               : std::nullopt;
}

/// Gives each column's value for an empty cell.
Row readHeader(Table& table, CsvRow header, std::size_t rows, const Names& names, Diagnostics& diagnostics) {
    // A spreadsheet may add empty columns.
    while (trim(header.back().text).empty())
        header.pop_back();
    Row fallbacks;
    if (const auto reason = whyTooLarge(rows, header.size())) {
        diagnostics.error(header.front().span, "{}", *reason);
        return fallbacks;
    }
    for (const auto& cell : header) {
        const auto parts = splitList(cell.text, ':');
        const auto type = parts.size() == 2 || parts.size() == 3 ? typeNamed(parts[1]) : std::nullopt;
        if (!type) {
            diagnostics.error(
                cell.span,
                "'{}' must be name:Type:default, with one of the types Int, UnsignedInt, Short, "
                "Char, Float, String and EmbeddedString",
                cell.text);
            continue;
        }
        auto column = makeColumn(parts[0], *type);
        if (parts[0].starts_with('['))
            column.name = nameFor(column.hash, names);
        const auto alike = std::ranges::find_if(
            names, [&](const auto& known) { return equalsIgnoringCase(known.second, parts[0]); });
        if (alike != names.end() && !names.contains(column.hash))
            table.warnings.warning(cell.span, "the game will not take '{}' for {}, since letter case matters",
                                   parts[0], alike->second);
        if (table.find(parts[0]))
            diagnostics.error(cell.span, "the header has two columns called '{}'", parts[0]);
        const auto given = parts.size() == 3 && !column.isText()
                               ? parseCell(parts[2], column, table.separator)
                               : std::nullopt;
        if (parts.size() == 3 && !column.isText() && !parts[2].empty() && !given)
            table.warnings.warning(cell.span, "the default '{}' is no number for {}, so an empty cell is 0",
                                   parts[2], column.name);
        fallbacks.push_back(given.value_or(column.zero()));
        table.columns.push_back(std::move(column));
    }
    return fallbacks;
}

Value storedValue(Table& table, Value value, const Column& column, const CsvCell& cell) {
    if (const auto reason = whyUnfit(value, column, table.order))
        table.warnings.warning(cell.span, "{} is '{}', which does not fit: {}", column.name, cell.text,
                               *reason);
    if (column.type == Type::Float && !std::isfinite(*numberOf(value)))
        table.warnings.warning(cell.span, "{} is '{}', which is no finite number", column.name, cell.text);
    if (column.type == Type::Float)
        return static_cast<float>(*numberOf(value));
    return column.isText() ? std::move(value) : wrapped(std::get<std::int64_t>(value), column.type);
}

std::string quoted(std::string text, char separator) {
    if (text.find_first_of(std::string{separator, '"', '\r', '\n'}) == std::string::npos)
        return text;
    std::string cell = "\"";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

std::string headerCell(const Column& column, char separator) {
    const auto* zero = column.type == Type::Float ? "0.0" : "0";
    return quoted(fmt::format("{}:{}:{}", column.name, nameOf(column.type), zero), separator);
}

/// As the community's tool writes it: a float as a double, and always with a point or an exponent.
std::string convertedCell(const Value& value) {
    const auto* single = std::get_if<float>(&value);
    if (!single)
        return quoted(formatValue(value), ',');
    const auto digits = fmt::format("{}", static_cast<double>(*single));
    return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

/// As a person would type it.
std::string editedCell(const Value& value, const Column& column, char separator, char decimalMark) {
    if (column.type != Type::Float)
        return quoted(formatValue(value), separator);
    auto digits = fmt::format("{}", static_cast<float>(*numberOf(value)));
    std::ranges::replace(digits, '.', decimalMark);
    return digits;
}

std::string_view writtenCell(const Table& table, Span span) {
    return std::string_view(*table.bytes).substr(span.offset, span.length);
}

/// A comma if any number has one.
char decimalMarkOf(const Table& table) {
    for (std::size_t row = 0; table.separator != ',' && row < table.rows.size(); ++row)
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            if (!table.columns[column].isText() &&
                writtenCell(table, table.spanOf(row, column)).find(',') != std::string_view::npos)
                return ',';
    return '.';
}

/// Of cells that a spreadsheet or a person may have meant otherwise than the community's tool reads them.
void warnOfDoubts(Table& table) {
    const bool hasDecimalCommas = decimalMarkOf(table) == ',';
    const bool isSpaced = writtenCell(table, table.cells[0].back()).starts_with(' ');
    for (std::size_t row = 0; (hasDecimalCommas || isSpaced) && row < table.rows.size(); ++row) {
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            const auto& column = table.columns[index];
            const auto span = table.spanOf(row, index);
            const auto cell = writtenCell(table, span);
            if (hasDecimalCommas && !column.isText() && cell.find('.') != std::string_view::npos)
                table.warnings.warning(span,
                                       "{} is '{}', and other numbers have a decimal comma; this point is "
                                       "read as a decimal one too",
                                       column.name, cell);
            if (isSpaced && column.isText() && cell.starts_with(' '))
                table.warnings.warning(span,
                                       "{} is '{}', with its space; take out the spaces after the separators",
                                       column.name, cell);
        }
    }
}

/// A line of blank cells would be no row, so its first gets quotes. Whether it needed them.
bool keepFromBeingBlank(std::vector<std::string>& cells) {
    if (cells.empty() || !std::ranges::all_of(cells, [](const auto& cell) { return trim(cell).empty(); }))
        return false;
    cells.front() = '"' + cells.front() + '"';
    return true;
}

std::string lineOf(std::vector<std::string> cells, char separator) {
    keepFromBeingBlank(cells);
    return joinList(cells, {&separator, 1});
}

class CsvPatcher {
public:
    CsvPatcher(const Table& table, const Changes& changes)
        : table_(table), text_(*table.bytes), changes_(changes), columns_(table.columns),
          decimalMark_(decimalMarkOf(table)) {
        for (const auto& added : changes.columns)
            columns_.push_back(added.column);
        const auto end = text_.find_first_of("\r\n");
        lineEnd_ = end == std::string_view::npos ? "\r\n" : text_.substr(end, lineEndLength(end));
    }

    Patches patches() {
        for (const auto& added : changes_.columns)
            insert(table_.cells[0].back().end(),
                   table_.separator + headerCell(added.column, table_.separator));
        const std::set<std::size_t> removed(changes_.removes.begin(), changes_.removes.end());
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            if (removed.contains(row))
                patches_.push_back({wholeLine(row + 1), ""});
            else if (changes_.sets.contains(row) || !changes_.columns.empty())
                setCells(row);
        }
        const auto last = wholeLine(table_.rows.size());
        const bool endsOpen = !removed.contains(table_.rows.size() - 1) && lineEndLength(last.end() - 1) == 0;
        for (const auto& add : changes_.adds) {
            const bool isLast = add.before == table_.rows.size();
            auto line = newLine(add);
            if (isLast && endsOpen)
                line = std::string(lineEnd_) + line.substr(0, line.size() - lineEnd_.size());
            insert(isLast ? last.end() : wholeLine(add.before + 1).offset, std::move(line));
        }
        return std::move(patches_);
    }

private:
    std::size_t lineEndLength(std::size_t at) const {
        return text_.substr(at, 2) == "\r\n" ? 2 : text_.substr(at, 1).find_first_of("\r\n") == 0 ? 1 : 0;
    }

    Span wholeLine(std::size_t line) const {
        const auto start = table_.cells[line].front().offset;
        const auto end = std::min(text_.find_first_of("\r\n", table_.cells[line].back().end()), text_.size());
        return {table_.file, start, static_cast<std::uint32_t>(end + lineEndLength(end) - start)};
    }

    void insert(std::uint32_t offset, std::string text) {
        patches_.push_back({{table_.file, offset}, std::move(text)});
    }

    std::string cellText(const Value& value, std::size_t column) const {
        return editedCell(value, columns_[column], table_.separator, decimalMark_);
    }

    /// What a row has, without our changes.
    std::string oldCell(std::size_t row, std::size_t column) const {
        if (column >= table_.columns.size())
            return cellText(changes_.columns[column - table_.columns.size()].value, column);
        const auto span = table_.spanOf(row, column);
        return std::string(text_.substr(span.offset, span.length));
    }

    void setCells(std::size_t row) {
        const auto& spans = table_.cells[row + 1];
        const auto sets = changes_.sets.find(row);
        const auto isSet = [&](std::size_t column) {
            return sets != changes_.sets.end() && sets->second.contains(column);
        };
        std::vector<std::string> texts;
        for (std::size_t column = 0; column < columns_.size(); ++column)
            texts.push_back(isSet(column) ? cellText(sets->second.at(column), column) : oldCell(row, column));
        const bool isBlank = keepFromBeingBlank(texts);
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const auto& text = texts[column];
            // A short row's missing cells all lie at its end.
            if (column >= spans.size() || (column > 0 && spans[column].offset == spans[column - 1].end()))
                insert(spans.back().end(), table_.separator + text);
            else if (isSet(column) || (isBlank && column == 0))
                patches_.push_back({spans[column], text});
        }
    }

    std::string newLine(const Changes::NewRow& add) const {
        std::vector<std::string> cells;
        cells.reserve(columns_.size());
        for (std::size_t column = 0; column < columns_.size(); ++column)
            cells.push_back(add.values.contains(column) ? cellText(add.values.at(column), column)
                            : add.copyOf                ? oldCell(*add.copyOf, column)
                                                        : cellText(columns_[column].zero(), column));
        return lineOf(cells, table_.separator).append(lineEnd_);
    }

    const Table& table_;
    std::string_view text_;
    const Changes& changes_;
    std::vector<Column> columns_;
    char decimalMark_;
    std::string_view lineEnd_;
    Patches patches_;
};

/// `readTextFile` says what is wrong with a file that is not text.
class OneFile : public FileReader {
public:
    explicit OneFile(Bytes bytes) : bytes_(std::move(bytes)) {}
    Bytes read(FileId) const override { return bytes_; }

private:
    Bytes bytes_;
};

} // namespace

bool readCsv(Table& table, const Names& names, Diagnostics& diagnostics) {
    const auto errorsBefore = diagnostics.errorCount();
    const auto csv = readTextFile(table.file, OneFile(table.bytes), diagnostics)
                         ? parseExactCsv(table.file, *table.bytes, isHeader, diagnostics)
                         : std::nullopt;
    if (!csv && diagnostics.errorCount() == errorsBefore)
        diagnostics.error({table.file}, "expected a header of cells like name:String:0 and pos_x:Float:0.0");
    if (!csv)
        return false;
    table.separator = csv->separator;
    const auto fallbacks = readHeader(table, csv->header, csv->rows.size(), names, diagnostics);
    if (diagnostics.errorCount() != errorsBefore)
        return false;
    const auto noteSpans = [&](const CsvRow& cells) {
        auto& spans = table.cells.emplace_back(table.columns.size());
        std::ranges::transform(std::span(cells).first(spans.size()), spans.begin(), &CsvCell::span);
    };
    noteSpans(csv->header);
    for (const auto& cells : csv->rows) {
        noteSpans(cells);
        auto& row = table.rows.emplace_back();
        row.reserve(table.columns.size());
        for (const auto& column : table.columns) {
            const auto& cell = cells[row.size()];
            auto value = !column.isText() && trim(cell.text).empty()
                             ? fallbacks[row.size()]
                             : parseCell(cell.text, column, table.separator);
            if (!value)
                diagnostics.error(cell.span, "{} is '{}', but must be a {}number", column.name, cell.text,
                                  column.type == Type::Float ? "" : "whole ");
            row.push_back(value ? storedValue(table, std::move(*value), column, cell) : Value());
        }
    }
    warnOfDoubts(table);
    return diagnostics.errorCount() == errorsBefore;
}

std::string csvOf(const Table& table) {
    std::vector<std::string> cells(table.columns.size());
    std::ranges::transform(table.columns, cells.begin(),
                           [](const Column& column) { return headerCell(column, ','); });
    auto text = lineOf(cells, ',') + "\r\n";
    for (const auto& row : table.rows) {
        std::ranges::transform(row, cells.begin(), convertedCell);
        text += lineOf(cells, ',') + "\r\n";
    }
    return text;
}

Patches patchCsv(const Table& table, const Changes& changes) {
    return CsvPatcher(table, changes).patches();
}

} // namespace diorama::jmap
