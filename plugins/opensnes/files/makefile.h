// The variables of a game's Makefile. Nothing in it is run, and the SDK's own makefiles are not read.
#pragma once

#include "core/base/diagnostics.h"
#include "plugins/opensnes/files/sdk.h"

namespace diorama::opensnes {

struct MakeWord {
    std::string text;
    /// The line that last set its variable.
    Span span;
};

struct Makefile {
    Sdk sdk = Sdk::OpenSnes;
    /// `CSRC`, then `ASMSRC`; for PVSnesLib, what its rules find in the folder and under `SRC`.
    std::vector<MakeWord> sources;
    /// From `CFLAGS`, as written.
    std::vector<std::string> includePaths;
    std::vector<std::string> defines;
    /// The words of each recipe line that runs tmx2snes.
    std::vector<std::vector<std::string>> conversions;
    /// The music that goes into the sound bank, and the header that the build writes for it, if any.
    std::vector<std::string> soundModules;
    FileId soundBankHeader;
};

/// Whether it looks like the Makefile of a game for either SDK.
bool isGameMakefile(FileId file, const FileReader& files);
/// Each gives no file if there is no game's Makefile.
FileId makefileIn(std::string_view folder, const FileReader& files);
FileId makefileAbove(FileId file, const FileReader& files);
/// That of the game which a source is part of; an empty one if there is none.
Makefile makefileOf(FileId source, const FileReader& files);
Makefile readMakefile(FileId file, const FileReader& files, Diagnostics& diagnostics);

/// The regular files in a folder, by name.
std::vector<FileId> filesIn(std::string_view folder);

} // namespace diorama::opensnes
