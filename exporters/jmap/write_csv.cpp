// Writes and patches the community's CSV.
#include "core/base/large_memory.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/values.h"
#include "exporters/jmap/forms.h"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace diorama::jmap {
namespace {

std::string quoted(std::string text, char separator) {
    if (std::ranges::none_of(text, [&](char letter) {
            return letter == separator || letter == '"' || letter == '\r' || letter == '\n';
        }))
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

/// Most have one digit, such as the -1 of all that is unset.
char* putWhole(char* out, std::int64_t number) {
    if (number < -9 || number > 9)
        return fmt::format_to(out, FMT_COMPILE("{}"), number);
    *out = '-';
    out += number < 0 ? 1 : 0;
    *out = static_cast<char>('0' + std::abs(number));
    return out + 1;
}

/// As the community's tool writes it: a float as a double, and always with a point or an exponent.
char* putNumber(char* out, const Value& value) {
    const auto* single = std::get_if<float>(&value);
    if (!single)
        return putWhole(out, std::get<std::int64_t>(value));
    // Most angles and scales are whole, and their digits need no search.
    constexpr float largestExact = 0x1p24F;
    if (const float size = std::abs(*single);
        size < largestExact && static_cast<float>(static_cast<int>(size)) == size) {
        out = std::copy_n("-", std::signbit(*single) ? 1 : 0, out);
        return std::copy_n(".0", 2, putWhole(out, static_cast<int>(size)));
    }
    auto* end = fmt::format_to(out, FMT_COMPILE("{}"), static_cast<double>(*single));
    const bool looksWhole =
        std::none_of(out, end, [](char letter) { return letter == '.' || letter == 'e' || letter == 'n'; });
    return looksWhole ? std::copy_n(".0", 2, end) : end;
}

/// As a person would type it.
std::string editedCell(const Value& value, const Column& column, char separator, char decimalMark) {
    if (column.type != Type::Float)
        return quoted(formatValue(value), separator);
    auto digits = fmt::format("{}", static_cast<float>(*numberOf(value)));
    std::ranges::replace(digits, '.', decimalMark);
    return digits;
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

} // namespace

CsvWriter::CsvWriter(const std::vector<Column>& columns, std::size_t likelyBytes) {
    std::vector<std::string> cells(columns.size());
    std::ranges::transform(columns, cells.begin(),
                           [](const Column& column) { return headerCell(column, ','); });
    text_ = lineOf(cells, ',') + "\r\n";
    reserveLarge(text_, likelyBytes);
}

void CsvWriter::add(const Row& row) {
    constexpr std::size_t longestNumber = 32;
    std::size_t room = 0;
    for (const auto& value : row)
        if (const auto* text = std::get_if<std::string>(&value))
            room += 2 * text->size();
    line_.resize(std::max(line_.size(), room + row.size() * longestNumber));
    auto* out = line_.data();
    for (const auto& value : row) {
        const auto* text = std::get_if<std::string>(&value);
        out = text ? std::ranges::copy(quoted(*text, ','), out).out : putNumber(out, value);
        *out++ = ',';
    }
    const std::string_view line(line_.data(), row.empty() ? out : out - 1);
    if (!row.empty() && line.find_first_not_of(" \t,") == std::string_view::npos) {
        const auto first = line.substr(0, line.find(','));
        text_ += fmt::format("\"{}\"{}", first, line.substr(first.size()));
    } else {
        text_ += line;
    }
    text_ += "\r\n";
}

std::string csvOf(const Table& table) {
    CsvWriter writer(table.columns);
    for (const auto& row : table.rows)
        writer.add(row);
    return std::move(writer).text();
}

Patches patchCsv(const Table& table, const Changes& changes) {
    return CsvPatcher(table, changes).patches();
}

} // namespace diorama::jmap
