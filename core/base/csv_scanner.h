// CSV one row at a time, for a table that is too large to copy cell by cell.
#pragma once

#include "core/base/diagnostics.h"

#include <deque>
#include <functional>
#include <span>

namespace diorama {

/// Text that a spreadsheet would run, even behind apostrophes.
bool looksLikeFormula(std::string_view text);

class CsvScanner {
public:
    struct Cell {
        /// Without its quotes.
        std::string_view text;
        /// With its quotes.
        Span span;
    };
    /// Lasts until the scanner moves on.
    using Cells = std::span<const Cell>;

    enum class Dialect : std::uint8_t {
        Forgiving, ///< takes off the spaces round a cell, and the apostrophe before a formula
        Exact,     ///< for another program's format: cells keep both, and `""` is no blank row
    };

    /// In the order in which a header is looked for.
    static constexpr std::string_view separators = ",;\t";

    CsvScanner(FileId file, std::string_view text, char separator, Dialect dialect);

    bool atEnd() const { return at_ >= text_.size(); }
    /// Never empty. The two halves of a CRLF give a blank line between them.
    Cells nextLine();
    /// Takes the last line for the header, and visits the rows below it that are not blank, each with as many
    /// cells. It stops at a limit.
    void forEachRow(Diagnostics& diagnostics, const std::function<void(Cells)>& visit);

private:
    Span spanOf(std::size_t start, std::size_t length) const;
    std::size_t cellEnd(std::size_t from) const;
    Cell cell();
    std::string quoted();
    bool isFilled(const Cell& cell) const;
    bool fitsLimits(std::size_t cellsBefore, Diagnostics& diagnostics) const;

    FileId file_;
    std::string_view text_;
    char separator_;
    bool isExact_;
    std::size_t at_;
    std::optional<Span> unclosedQuote_;
    std::vector<Cell> line_;
    /// The texts of the line's quoted cells.
    std::deque<std::string> unquoted_;
};

} // namespace diorama
