// The community's CSV: a header of "name:Type:default" cells, then a line for each row.
#include "core/base/csv_scanner.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "exporters/jmap/forms.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace diorama::jmap {
namespace {

using Cell = CsvScanner::Cell;
using Cells = CsvScanner::Cells;

bool isHeader(Cells line) {
    const auto parts = splitList(line.front().text, ':');
    return (parts.size() == 2 || parts.size() == 3) && typeNamed(parts[1]);
}

template <class Number>
bool readAll(std::string_view text, Number& number) {
    const auto* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number);
    return result.ec == std::errc() && result.ptr == end;
}

/// Unlike `parseReal`, it takes "inf" and "nan", as the community's tool does.
bool readReal(std::string_view text, char separator, double& number) {
    if (readAll(text, number))
        return true;
    std::string digits(trim(text));
    if (separator != ',')
        std::ranges::replace(digits, ',', '.');
    return readAll(std::string_view(digits).substr(digits.starts_with('+') ? 1 : 0), number);
}

bool readWhole(std::string_view text, char separator, std::int64_t& number) {
    if (readAll(text, number))
        return true;
    if (const auto whole = parseInteger(text)) {
        number = *whole;
        return true;
    }
    // A spreadsheet may write 3 as 3.0 or 3E+00.
    constexpr double largestExact = 1e15;
    double real = 0;
    if (!readReal(text, separator, real) || real != std::floor(real) || std::abs(real) >= largestExact)
        return false;
    number = static_cast<std::int64_t>(real);
    return true;
}

/// Whether the text is a number of the column's kind. If so, `value` gets it.
bool readNumber(std::string_view text, const Column& column, char separator, Value& value) {
    if (double real = 0; column.type == Type::Float && readReal(text, separator, real))
        value = real;
    else if (std::int64_t whole = 0; column.type != Type::Float && readWhole(text, separator, whole))
        value = whole;
    else
        return false;
    return true;
}

/// Gives each column's value for an empty cell.
Row readHeader(Table& table, Cells header, const Names& names, Diagnostics& diagnostics) {
    Row fallbacks;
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
        auto& fallback = fallbacks.emplace_back(column.zero());
        if (parts.size() == 3 && !column.isText() && !parts[2].empty() &&
            !readNumber(parts[2], column, table.separator, fallback))
            table.warnings.warning(cell.span, "the default '{}' is no number for {}, so an empty cell is 0",
                                   parts[2], column.name);
        table.columns.push_back(std::move(column));
    }
    return fallbacks;
}

/// False if the cell is no value of the column's kind.
bool readCell(Table& table, const Cell& cell, const Column& column, const Value& fallback, Value& value) {
    if (column.isText()) {
        value = std::string(cell.text);
    } else if (!readNumber(cell.text, column, table.separator, value)) {
        if (!trim(cell.text).empty())
            return false;
        value = fallback;
    }
    const auto warnIfUnfit = [&] {
        if (const auto reason = whyUnfit(value, column, table.order))
            table.warnings.warning(cell.span, "{} is '{}', which does not fit: {}", column.name, cell.text,
                                   *reason);
    };
    // A number that is stored as it is fits, and nearly all are.
    if (auto* whole = std::get_if<std::int64_t>(&value)) {
        if (const auto stored = wrapped(*whole, column.type); stored != *whole) {
            warnIfUnfit();
            *whole = stored;
        }
    } else if (const auto* real = std::get_if<double>(&value)) {
        if (!std::isfinite(*real))
            table.warnings.warning(cell.span, "{} is '{}', which is no finite number", column.name,
                                   cell.text);
        else if (std::abs(*real) > std::numeric_limits<float>::max())
            warnIfUnfit();
        value = static_cast<float>(*real);
    } else {
        warnIfUnfit();
    }
    return true;
}

std::string_view writtenCell(const Table& table, Span span) {
    return std::string_view(*table.bytes).substr(span.offset, span.length);
}

/// Calls `visit(column, span, written)` for each cell of a table that has been read without an error.
template <class Visit>
void forEachCell(const Table& table, Visit visit) {
    CsvScanner scanner(table.file, *table.bytes, table.separator, CsvScanner::Dialect::Exact);
    while (!isHeader(scanner.nextLine())) {
    }
    Diagnostics none;
    scanner.forEachRow(none, [&](Cells cells) {
        for (std::size_t index = 0; index < table.columns.size(); ++index)
            visit(table.columns[index], cells[index].span, writtenCell(table, cells[index].span));
    });
}

/// Of cells that a spreadsheet or a person may have meant otherwise than the community's tool reads them.
void warnOfDoubts(Table& table) {
    const bool hasDecimalCommas = decimalMarkOf(table) == ',';
    const bool isSpaced = writtenCell(table, table.cells[0].back()).starts_with(' ');
    if (!hasDecimalCommas && !isSpaced)
        return;
    forEachCell(table, [&](const Column& column, Span span, std::string_view cell) {
        if (hasDecimalCommas && !column.isText() && cell.find('.') != std::string_view::npos)
            table.warnings.warning(span,
                                   "{} is '{}', and other numbers have a decimal comma; this point is "
                                   "read as a decimal one too",
                                   column.name, cell);
        if (isSpaced && column.isText() && cell.starts_with(' '))
            table.warnings.warning(span,
                                   "{} is '{}', with its space; take out the spaces after the separators",
                                   column.name, cell);
    });
}

/// Of three kinds of error, only the first that occurs is worth telling: the text's, the header's and the
/// cells'.
bool readFromHeader(Table& table, CsvScanner& scanner, Cells header, const Names& names, const TakeRow& take,
                    Diagnostics& diagnostics) {
    // A spreadsheet may add empty columns.
    while (trim(header.back().text).empty())
        header = header.first(header.size() - 1);
    const auto width = header.size();
    std::vector<Span> spans(width);
    std::ranges::transform(header, spans.begin(), &Cell::span);
    table.cells = {spans};
    Diagnostics ofText, ofHeader, ofCells;
    const auto fallbacks = whyTooLarge(0, width) ? Row() : readHeader(table, header, names, ofHeader);
    Row row(width);
    std::size_t rows = 0;
    scanner.forEachRow(ofText, [&](Cells cells) {
        if (whyTooLarge(++rows, width) || ofHeader.hasErrors())
            return;
        for (std::size_t index = 0; index < width; ++index) {
            const auto& column = table.columns[index];
            spans[index] = cells[index].span;
            if (!readCell(table, cells[index], column, fallbacks[index], row[index]))
                ofCells.error(spans[index], "{} is '{}', but must be a {}number", column.name,
                              cells[index].text, column.type == Type::Float ? "" : "whole ");
        }
        if (!ofCells.hasErrors())
            take(row, spans);
    });
    if (const auto reason = whyTooLarge(rows, width)) {
        ofHeader = {};
        ofHeader.error(table.cells[0].front(), "{}", *reason);
    }
    for (const auto* found : {&ofText, &ofHeader, &ofCells})
        if (found->hasErrors()) {
            diagnostics.append(*found);
            return false;
        }
    warnOfDoubts(table);
    return true;
}

/// `readTextFile` says what is wrong with a file that is not text.
class OneFile : public FileReader {
public:
    explicit OneFile(Bytes bytes) : bytes_(std::move(bytes)) {}
    Bytes read(FileId) const override { return bytes_; }

private:
    Bytes bytes_;
};

} // namespace

char decimalMarkOf(const Table& table) {
    char mark = '.';
    if (table.separator != ',')
        forEachCell(table, [&](const Column& column, Span, std::string_view cell) {
            if (!column.isText() && cell.find(',') != std::string_view::npos)
                mark = ',';
        });
    return mark;
}

bool readCsv(Table& table, const Names& names, const TakeRow& take, Diagnostics& diagnostics) {
    if (!readTextFile(table.file, OneFile(table.bytes), diagnostics))
        return false;
    for (const char separator : CsvScanner::separators) {
        for (CsvScanner scanner(table.file, *table.bytes, separator, CsvScanner::Dialect::Exact);
             !scanner.atEnd();) {
            if (const auto line = scanner.nextLine(); isHeader(line)) {
                table.separator = separator;
                return readFromHeader(table, scanner, line, names, take, diagnostics);
            }
        }
    }
    diagnostics.error({table.file}, "expected a header of cells like name:String:0 and pos_x:Float:0.0");
    return false;
}

} // namespace diorama::jmap
