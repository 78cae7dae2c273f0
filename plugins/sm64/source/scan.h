// A source's tables as they are written, found without compiling it. The file is preprocessed with the
// command macros left undefined, so conditionals, includes and the user's own macros count as in a build.
#pragma once

#include "core/base/diagnostics.h"
#include "core/document/project.h"
#include "plugins/sm64/source/commands.h"

#include <map>

namespace diorama::sm64 {

struct Facts;

struct Argument {
    /// Without the comments around it. If a macro of the user's wrote the command, that macro's name.
    Span span;
    /// Empty for an address, and for what only the compiler can work out.
    std::optional<std::int64_t> value;
    /// The first name in it, such as a behaviour's.
    std::string name;
    /// If it is one number in a file of the user's: that number with its sign, perhaps in a `#define`.
    Span literal;
    /// The macro that spells `literal`, or empty.
    std::string constant;
    /// If a macro stands for all of it: the name that is written, which may lead to other macros.
    std::string alias;
    /// For an address: the elements added to `name`.
    std::int64_t addend = 0;
    /// Whether "+ 1" after it would add to the whole.
    bool isSum = true;
};

struct Command {
    /// The macro. Empty for a bare value, which is then the one argument.
    std::string name;
    /// How many elements (words of a script, halves of data) come before it in the array.
    std::uint32_t offset = 0;
    /// From its name to its closing parenthesis.
    Span span;
    /// False if a macro of the user's wrote it, so that it cannot be edited where it stands.
    bool isInPlace = true;
    std::vector<Argument> arguments;
};

struct DataArray {
    ArrayKind kind = ArrayKind::LevelScript;
    std::string name;
    /// Of its name.
    Span span;
    bool isStatic = false;
    std::vector<Command> commands;
};

struct ScannedFile {
    FileId file;
    /// What it was read with. Never null.
    std::shared_ptr<const Facts> facts;
    std::vector<DataArray> arrays;
    bool hasFunctions = false;
    /// Where each name outside all braces stands, in the order of the preprocessed text.
    std::vector<Span> outerNames;
    /// The file and those that it includes, but for our own headers.
    std::map<FileId, Bytes> texts;
    /// What is malformed, and unknown commands.
    Diagnostics diagnostics;

    bool has(ArrayKind kind) const;
};

using ScannedFiles = std::vector<std::shared_ptr<const ScannedFile>>;

/// The `.c` files of `sources`, in order, but for those that another includes. One in `previous` is kept if
/// its texts are unchanged; the project must be the same.
ScannedFiles scanFiles(const std::vector<FileId>& sources, const Project& project, const FileReader& files,
                       const ScannedFiles& previous = {});

/// What a source is given to read although it does not ask: a `fields.h` beside it or in the project, and a
/// checkout's configuration.
std::vector<FileId> impliedHeaders(const ScannedFile& source, const Project& project,
                                   const FileReader& files);

/// The elements that a command of collision, macro objects or a trajectory puts before its arguments.
std::optional<int> leadingValue(std::string_view command);

} // namespace diorama::sm64
