// From a map's C files to a linked program, against its checkout's headers, or else our own in
// `resources/papermario/include`. Guest memory starts at 0x80000000, as scripts need, and is little-endian.
#pragma once

#include "core/c/compiler.h"
#include "core/document/project.h"
#include "plugins/papermario/checkout/linking.h"
#include "plugins/papermario/source/invented.h"

namespace diorama::papermario {

struct CompileRequest {
    /// Natives, fixed symbols, library sources, `previous` and `stop`. The rest is replaced.
    c::CompileOptions options;
    /// The true numbers of some names that only a build of the game defines. The rest are made up.
    NamedNumbers knownNumbers;
    /// Of the project's checkout. Without it, nothing is taken from the checkout's engine.
    SharedIndex index;
};

struct Compiled {
    std::shared_ptr<const c::Program> program;
    /// Every address in initial data, by `Global::key` and offset. One that nobody defines is stored as 0,
    /// or in a checkout as a `c::Gap`.
    std::map<std::pair<std::string, std::uint32_t>, c::DataAddress> addresses;
    /// The names that nothing defined, with the numbers that they were given.
    NamedNumbers invented;
    /// In a checkout: what was wrong with the map's own sources, and the index that it was compiled with.
    std::vector<Diagnostic> slips;
    SharedIndex index;

    /// What was written for the pointer that is stored here, or null.
    const c::DataAddress* pointerAt(c::Address address) const;
    /// Where the word of initial data at this address was written: for a script's opcode, its command.
    Span spanAt(c::Address address) const;
};

/// The `.c` files of the project, without the `.inc.c` files that others paste in.
std::vector<FileId> sourcesOf(const Project& project);

/// How a map's sources are read for one scan or compilation.
struct SourceAccess {
    /// The data model, include paths and defines.
    c::PreprocessOptions options;
    /// It has stand-ins for the headers that are absent.
    std::shared_ptr<const FileReader> files;
};
SourceAccess accessSources(const Project& project, const FileReader& files);

/// Empty after an error, or if it was stopped. What is declared but not defined is no error in initial data;
/// a call of such a function is a warning, and a fault when it is reached.
std::optional<Compiled> compileSources(const Project& project, const FileReader& files,
                                       CompileRequest request, Diagnostics& diagnostics);

} // namespace diorama::papermario
