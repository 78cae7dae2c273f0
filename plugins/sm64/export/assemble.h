// From C to the console's bytes.
#pragma once

#include "core/engine.h"
#include "plugins/sm64/source/compile.h"

namespace diorama::sm64 {

/// One array or struct, big-endian, with 0 where its addresses go.
struct Blob {
    const c::Global* global = nullptr;
    std::string bytes;
    std::vector<c::DataAddress> addresses;
};

/// Names that no file defines are let through. Empty after an error.
std::optional<Compiled> compileForConsole(const Project& project, const FileReader& files,
                                          Diagnostics& diagnostics, const ScannedFiles& scanned = {});

/// Every array and struct of the user's, in the order of the files and then of the text.
std::vector<const c::Global*> tablesOf(const Compiled& compiled);
Blob blobOf(const c::Global& global, const Compiled& compiled, Diagnostics& diagnostics);
/// A static's key has its file in front.
std::string_view nameInKey(std::string_view key);

std::optional<std::string> assembleProject(const Project& project, const AssembleOptions& options,
                                           const FileReader& files, Diagnostics& diagnostics);

} // namespace diorama::sm64
