#include "core/base/csv_scanner.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>

namespace diorama {

bool looksLikeFormula(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    return text.find_first_of("=+-@\t\r") == 0 && !parseReal(text) && text != "-inf" && text != "-nan";
}

CsvScanner::CsvScanner(FileId file, std::string_view text, char separator, Dialect dialect)
    : file_(file), text_(text), separator_(separator), isExact_(dialect == Dialect::Exact),
      at_(byteOrderMarkLength(text)) {}

inline Span CsvScanner::spanOf(std::size_t start, std::size_t length) const {
    return {file_, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(length)};
}

inline std::size_t CsvScanner::cellEnd(std::size_t from) const {
    while (from < text_.size() && text_[from] != separator_ && text_[from] != '\n' && text_[from] != '\r')
        ++from;
    return from;
}

std::string CsvScanner::quoted() {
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

CsvScanner::Cell CsvScanner::cell() {
    const auto first = at_;
    while (!atEnd() && (text_[at_] == ' ' || text_[at_] == '\t') && text_[at_] != separator_)
        ++at_;
    const auto start = at_;
    auto* inQuotes = !atEnd() && text_[at_] == '"' ? &unquoted_.emplace_back(quoted()) : nullptr;
    const auto tail = at_;
    at_ = cellEnd(tail);
    if (isExact_ && !inQuotes)
        return {text_.substr(first, at_ - first), spanOf(first, at_ - first)};
    auto text = trim(text_.substr(tail, at_ - tail));
    if (inQuotes)
        text = inQuotes->append(text);
    if (!isExact_ && text.starts_with('\'') && looksLikeFormula(text))
        text.remove_prefix(1);
    return {text, spanOf(start, trim(text_.substr(start, at_ - start)).size())};
}

CsvScanner::Cells CsvScanner::nextLine() {
    line_.clear();
    unquoted_.clear();
    do {
        const auto start = at_;
        const bool isPlain = isExact_ && !atEnd() && text_[start] != '"' && text_[start] > ' ';
        // One past the limit is kept, to be refused.
        const bool isKept = line_.size() <= limits::csvColumns;
        if (isPlain && isKept) {
            at_ = cellEnd(start);
            auto& plain = line_.emplace_back();
            plain.text = {&text_[start], at_ - start};
            plain.span = spanOf(start, at_ - start);
        } else if (const auto next = cell(); isKept) {
            line_.push_back(next);
        } else if (unquoted_.size() > line_.size()) {
            unquoted_.pop_back();
        }
    } while (!atEnd() && text_[at_++] == separator_);
    return line_;
}

bool CsvScanner::isFilled(const Cell& cell) const {
    return isExact_ ? !trim(text_.substr(cell.span.offset, cell.span.length)).empty() : !cell.text.empty();
}

bool CsvScanner::fitsLimits(std::size_t cellsBefore, Diagnostics& diagnostics) const {
    if (line_.size() > limits::csvColumns)
        diagnostics.error(line_.back().span, "this row has more than {} cells, the limit",
                          limits::csvColumns);
    else if (cellsBefore >= limits::csvCells)
        diagnostics.error(line_.front().span, "this table has more than {} cells, the limit",
                          limits::csvCells);
    else
        return true;
    return false;
}

void CsvScanner::forEachRow(Diagnostics& diagnostics, const std::function<void(Cells)>& visit) {
    const auto width = line_.size();
    const auto filled = [this](const Cell& cell) { return isFilled(cell); };
    if (!fitsLimits(0, diagnostics))
        return;
    for (std::size_t cells = 0; !atEnd();) {
        nextLine();
        if (line_.size() <= limits::csvColumns && std::ranges::none_of(line_, filled))
            continue;
        if (!fitsLimits(cells, diagnostics))
            return;
        const auto beyond = Cells(line_).subspan(std::min(width, line_.size()));
        if (const auto extra = std::ranges::find_if(beyond, filled); extra != beyond.end())
            diagnostics.error(extra->span, "this row has more cells than the header's {}", width);
        line_.resize(width, {"", {file_, line_.back().span.end()}});
        cells += width;
        visit(line_);
    }
    if (unclosedQuote_)
        diagnostics.error(*unclosedQuote_, "this quote is never closed");
}

} // namespace diorama
