#pragma once

#include "core/c/allowance.h"
#include "core/c/recent_units.h"

namespace diorama::c {

struct OwnUnit {
    std::shared_ptr<const ParsedUnit> parsed;
    bool isLibrary = false;
};

/// The sources that were given to `compile`, and then the library's. `files` is a recorder of `record`.
/// Fewer, if it was stopped.
std::vector<OwnUnit> parseOwnUnits(const std::vector<FileId>& sources, const FileReader& files,
                                   SourceSet& record, const CompileOptions& options, Allowance& allowance,
                                   Diagnostics& diagnostics);

/// A slip in a header is met once for each file that includes it, and nobody reads a thousand messages.
void appendOnce(Diagnostics& all, const Diagnostics& more);

} // namespace diorama::c
