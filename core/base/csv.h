#pragma once

#include "core/base/diagnostics.h"

#include <span>

namespace diorama {

struct CsvCell {
    /// Without its quotes or the spaces around it.
    std::string text;
    /// With its quotes.
    Span span;
};

/// As many cells as the header has.
using CsvRow = std::vector<CsvCell>;

struct CsvTable {
    CsvRow header;
    /// Without the blank ones.
    std::vector<CsvRow> rows;
    char separator = ',';

    /// In any letter case, though an exact match wins.
    std::optional<std::size_t> column(std::string_view name) const;

    /// These two report a cell that is not such a number.
    std::optional<std::int64_t> integer(const CsvRow& row, std::size_t column, std::int64_t minimum,
                                        std::int64_t maximum, Diagnostics& diagnostics) const;
    /// Takes a decimal comma where the cells are not separated by commas.
    std::optional<double> real(const CsvRow& row, std::size_t column, Diagnostics& diagnostics) const;
};

/// The header is the first row that names every `required` column, with commas, semicolons or tabs between
/// them. Rows above it are titles, and are passed over.
std::optional<CsvTable> parseCsv(FileId file, std::string_view text, const std::vector<std::string>& required,
                                 Diagnostics& diagnostics);
std::optional<CsvTable> readCsv(FileId file, const FileReader& files,
                                const std::vector<std::string>& required, Diagnostics& diagnostics);

/// Ends with a newline. Text that a spreadsheet would run as a formula gets an apostrophe in front, which
/// `parseCsv` takes off again.
std::string csvLine(std::span<const std::string> cells);

} // namespace diorama
