#pragma once

#include "core/c/preprocess/preprocessor.h"
#include "core/level/symbols.h"

namespace diorama::c {

struct Declared {
    diorama::Symbol symbol;
    bool isDefinition = false;
    /// Only its own file can name it.
    bool isPrivate = false;
    /// A macro made its name.
    bool isPasted = false;
    /// Tells overloads apart: their parameters' types.
    std::string parameters;
};

/// Skims a unit of C or C++ that is known to compile, passing over bodies and initial values. Unlike the
/// parser, it keeps the names of parameters, and sees the templates and inline functions that nothing uses.
std::vector<Declared> findDeclarations(const TokenStream& stream);

} // namespace diorama::c
