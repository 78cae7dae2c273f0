// The variables of a game's Makefile. Nothing in it is run, and the SDK's own makefiles are not read.
#pragma once

#include "core/base/diagnostics.h"

namespace diorama::opensnes {

struct MakeWord {
    std::string text;
    /// The line that last set its variable.
    Span span;
};

struct Makefile {
    /// `CSRC`, then `ASMSRC`.
    std::vector<MakeWord> sources;
    /// From `CFLAGS`, as written.
    std::vector<std::string> includePaths;
    std::vector<std::string> defines;
    /// The words of each recipe line that runs tmx2snes.
    std::vector<std::vector<std::string>> conversions;
};

/// Whether it looks like the Makefile of an OpenSNES game.
bool isGameMakefile(FileId file, const FileReader& files);
Makefile readMakefile(FileId file, const FileReader& files, Diagnostics& diagnostics);

/// The regular files in a folder, by name.
std::vector<FileId> filesIn(std::string_view folder);

} // namespace diorama::opensnes
