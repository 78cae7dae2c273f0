// From a project's files to a linked program.
//
// A file's arrays tell its kind, and so which of the preludes in `resources/sm64/include/diorama` it gets.
// Every file sees what the others, and the library, do not keep static.
//
// Arrays hold the console's words and halves as values, in guest memory that is little-endian. So read a
// script a word at a time and take it apart by shifting: byte n of a command is
// `word[n / 4] >> (24 - 8 * (n % 4))`, and the half at byte n is `word[n / 4] >> (16 - 8 * (n % 4))`.
// Collision, macro objects and trajectories are plain `s16`. `resources/sm64/commands.txt` gives each
// command's layout; HackerSM64's `OR_LONG` is opcode 0x38 here, with the field in byte 1 and the bits in the
// next word.
#pragma once

#include "core/c/compiler.h"
#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

struct CompileRequest {
    /// The memory map, natives, library sources, `previous` and `stop`. Its data model and paths are
    /// replaced; its defines and prelude are kept.
    c::CompileOptions options;
    /// Sources made in memory, compiled after the project's. Name them ":/sm64/generated/NAME.c".
    std::map<FileId, std::string> generated;
    /// False leaves every undefined address to the caller. Otherwise only those are let through, as 0, that
    /// the preview does not follow: geo layouts, display lists, segments, and the functions of a level
    /// script.
    bool requireDefinitions = true;
    /// The checkout's sources of behaviour scripts, so that those which are reached are among the arrays.
    ScannedFiles checkoutScripts;
};

/// One of the arrays in the program.
struct LinkedArray {
    /// `Command::offset` counts elements from `address`.
    const DataArray* source = nullptr;
    c::Address address = 0;
    std::uint32_t bytes = 0;
    /// Not the user's: from the library, or generated.
    bool isBuiltIn = false;
};

struct Compiled {
    std::shared_ptr<const c::Program> program;
    /// In the order of the files, then of the text. Of the library's, those that something reaches.
    std::vector<LinkedArray> arrays;
    /// By `Global::key` and offset.
    std::map<std::pair<std::string, std::uint32_t>, c::DataAddress> addresses;
    /// Owns what `arrays` point to.
    ScannedFiles scanned;

    /// The array that holds this address, and the command that starts at it. Null if there is none.
    const LinkedArray* arrayAt(c::Address address) const;
    const Command* commandAt(c::Address address) const;
};

/// Empty after an error, or if it was stopped. `scanned` saves reading files again that have not changed.
std::optional<Compiled> compileSources(const Project& project, const FileReader& files,
                                       CompileRequest request, Diagnostics& diagnostics,
                                       const ScannedFiles& scanned = {});

} // namespace diorama::sm64
