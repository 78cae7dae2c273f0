// From one form of a table to another, a row at a time: a table that is read whole takes ten times its bytes.
#pragma once

#include "exporters/jmap/table.h"

namespace diorama::jmap {

struct Conversion {
    /// The same as `csvOf` or `binaryOf` gives for `readTable`'s table. Empty after an error.
    std::optional<std::string> bytes;
    /// As `Table::warnings`.
    Diagnostics warnings;
    Diagnostics errors;
};

Conversion convertToCsv(FileId file, const Bytes& bytes, const Names& names);
Conversion convertToBinary(FileId file, const Bytes& bytes, const Names& names, std::endian order);

} // namespace diorama::jmap
