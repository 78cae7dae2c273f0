// From a map's C files to a linked program, against our own headers in `resources/papermario/include`.
// Guest memory starts at 0x80000000, as scripts need, and is little-endian.
#pragma once

#include "core/c/compiler.h"
#include "core/document/project.h"

namespace diorama::papermario {

using NamedNumbers = std::map<std::string, std::int32_t, std::less<>>;

struct CompileRequest {
    /// Natives, fixed symbols, library sources, `previous` and `stop`. The rest is replaced.
    c::CompileOptions options;
    /// Whether to make up numbers for the names that only a build of the game defines, such as `ANIM_*`,
    /// `MSG_*` and `COLLIDER_*`. Otherwise they are errors.
    bool inventsNumbers = true;
    /// The true numbers of some of those names.
    NamedNumbers knownNumbers;
};

struct Compiled {
    std::shared_ptr<const c::Program> program;
    /// Every address in initial data, by `Global::key` and offset. One that nobody defines is stored as 0.
    std::map<std::pair<std::string, std::uint32_t>, c::DataAddress> addresses;
    /// The names that nothing defined, with the numbers that they were given.
    NamedNumbers invented;

    /// What was written for the pointer that is stored here, or null.
    const c::DataAddress* pointerAt(c::Address address) const;
    /// Where the word of initial data at this address was written: for a script's opcode, its command.
    Span spanAt(c::Address address) const;
};

/// The `.c` files of the project, without the `.inc.c` files that others paste in.
std::vector<FileId> sourcesOf(const Project& project);

/// The data model, include paths and defines. Use it with a `SourceReader`.
c::PreprocessOptions preprocessOptions(const Project& project);

/// Leads the game's shared headers to ours, and reads an absent generated header as empty.
class SourceReader : public FileReader {
public:
    explicit SourceReader(const FileReader& files) : files_(files) {}
    Bytes read(FileId file) const override { return files_.read(file); }
    FileId find(std::string_view folder, std::string_view written) const override;

private:
    const FileReader& files_;
};

/// Empty after an error, or if it was stopped. What is declared but not defined is no error in initial data;
/// a call of such a function is a warning, and a fault when it is reached.
std::optional<Compiled> compileSources(const Project& project, const FileReader& files,
                                       CompileRequest request, Diagnostics& diagnostics);

} // namespace diorama::papermario
