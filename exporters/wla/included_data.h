// The data that a WLA-DX assembly file brings into a ROM: its labels and its `.incbin` lines.
#pragma once

#include "core/base/diagnostics.h"

namespace diorama::wla {

struct DataLine {
    enum class Kind : std::uint8_t { Label, Include };
    Kind kind = Kind::Label;
    /// The label, or the path as written.
    std::string text;
    Span span;
    /// For an include: the file that it names, relative to the assembly file. It need not exist.
    FileId file;
};

/// In order, through `.include`. Every other line is passed over.
std::vector<DataLine> readIncludedData(FileId file, const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::wla
