// A map's variables and scripts as they are written, found without compiling it.
#pragma once

#include "core/c/written/source_text.h"
#include "core/c/written/variables.h"
#include "core/document/project.h"

#include <span>

namespace diorama::papermario {

struct ScannedFile;
enum class Op : std::uint8_t;

/// A variable, or an element or member of one.
struct Part {
    const ScannedFile* file = nullptr;
    const c::WrittenVariable* variable = nullptr;
    std::uint32_t offset = 0;
    const c::Type* type = nullptr;

    const c::WrittenValue* leaf() const { return variable->leafAt(offset); }
};

/// One instruction of an EVT script.
struct Instruction {
    std::int64_t opcode = 0;
    const c::WrittenValue* head = nullptr;
    std::span<const c::WrittenValue> arguments;
    /// The name of the macro that wrote it.
    Span site;

    bool is(Op op) const;
    /// 1 if it opens an `If`, a `Loop`, a `Switch` or a thread, and -1 if it closes one.
    int nesting() const;
    /// The name of what an argument points to, or empty.
    std::string_view target(std::size_t argument) const;
    /// Empty unless this is a `Call`.
    std::string_view callee() const;
};

struct Script {
    Part whole;
    std::vector<Instruction> instructions;
    /// False if it has words that could not be made out, as from a macro that nothing defines.
    bool isUnderstood = true;
    /// The word from which on it is no longer instructions, or null.
    const c::WrittenValue* brokenAt = nullptr;

    /// The word of an argument.
    Part partOf(const c::WrittenValue& word) const {
        return {whole.file, whole.variable, word.offset, word.type};
    }
};

struct ScannedFile {
    FileId file;
    std::unique_ptr<const c::WrittenFile> written;
    /// The file and those that it includes, but for our own headers.
    std::map<FileId, Bytes> texts;
    /// Headers that were looked for and are not there.
    std::vector<FileId> missing;
    std::vector<Script> scripts;
    /// What `N(x)` puts before x; empty if the file does not use it.
    std::string namePrefix;
    /// The slips of the declarations that were left out, so that those after them could be read.
    Diagnostics passedOver;

    const c::Token& token(std::uint32_t index) const { return written->tokens()[index]; }
    Part partOf(const c::WrittenVariable& variable) const { return {this, &variable, 0, variable.type}; }
    /// Of one of `texts`; empty for any other.
    SourceText textOf(FileId included) const;
    /// A symbol as this file would write it, with `N()` where that fits.
    std::string spell(std::string_view symbol) const;
};

struct Sources {
    /// The project's `.c` files in order, but for those that another includes.
    std::vector<std::shared_ptr<const ScannedFile>> files;
    /// With those.
    std::vector<std::shared_ptr<const ScannedFile>> scanned;

    /// Prefers one in the file `from`, since statics may share a name.
    std::optional<Part> find(std::string_view name, const ScannedFile* from = nullptr) const;
    const Script* findScript(std::string_view name, const ScannedFile* from = nullptr) const;
    /// Every variable that is declared with this typedef.
    std::vector<Part> allOf(std::string_view typeName) const;
};

/// A file of `previous`, which must be of the same project, is kept if its texts are unchanged.
Sources scanSources(const Project& project, const FileReader& files, const Sources* previous);

} // namespace diorama::papermario
