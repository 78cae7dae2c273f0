#pragma once

#include "core/base/diagnostics.h"
#include "core/c/data_model.h"
#include "core/c/preprocess/token.h"

namespace diorama::c {

struct PreprocessOptions {
    DataModel model;
    /// Searched in order, before the built-in C library headers.
    std::vector<std::string> includePaths;
    /// "NAME", "NAME=VALUE" or "NAME(a)=VALUE", as for `-D`.
    std::vector<std::string> defines;
    /// Read before the file, as for `-include`.
    std::vector<FileId> prelude;
    /// False makes a header that cannot be found a warning.
    bool requireHeaders = true;
};

/// One translation unit, after all directives and macros.
struct TokenStream {
    /// Ends with one `Tok::End`.
    std::vector<Token> tokens;
    /// Every `Token::name` of an identifier is below this.
    std::uint32_t nameCount = 0;
    /// Every file that was read, the main one first.
    std::vector<FileId> files;
    /// Owns the characters that the tokens view.
    std::shared_ptr<const void> storage;
};

TokenStream preprocess(FileId file, const FileReader& files, const PreprocessOptions& options,
                       Diagnostics& diagnostics);

} // namespace diorama::c
