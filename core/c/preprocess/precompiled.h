// A prelude named `*.pch.h` is preprocessed once, with the preludes before it, for all the C files that
// share it, and again only when something that it read has changed. Each file then gets all of its macros,
// but only the declarations that the file needs. It must not leave a `#pragma pack` or `push_macro` open.
#pragma once

#include "core/c/preprocess/directives.h"

namespace diorama::c::pp {

bool hasPrecompiledPrelude(const PreprocessOptions& options);

/// `preprocess`, for such options.
TokenStream preprocessAfterPrelude(FileId file, const FileReader& files, const PreprocessOptions& options,
                                   Diagnostics& diagnostics);

/// Adds the tokens of a file that nothing includes, and gives the place where it ends.
Span appendFile(SourceFile& file, Directives& directives, Unit& unit, std::vector<Token>& tokens);

} // namespace diorama::c::pp
