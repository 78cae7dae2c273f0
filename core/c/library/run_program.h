#pragma once

#include "core/c/preprocess/preprocessor.h"
#include "core/c/vm/machine.h"

namespace diorama::c {

/// What `runProgram` gives a program.
constexpr MemoryMap roomyMemory{.globalBytes = 64 << 20,
                                .heapBytes = 256 << 20,
                                .stackBytes = 8 << 20,
                                .romBytes = 16 << 20,
                                .maxCallDepth = 500'000};

struct RunOptions {
    PreprocessOptions preprocess;
    std::uint64_t maxSteps = 2'000'000'000;
    /// Without a sink the text is dropped.
    TextSink output;
    TextSink errors;
};

/// Compiles an ordinary C program with the standard library, and runs it. Returns what `main` returned or
/// `exit` was given; or nothing, with an error in `diagnostics`, if it did not compile or it trapped.
std::optional<int> runProgram(const std::vector<FileId>& sources, const FileReader& files,
                              const RunOptions& options, Diagnostics& diagnostics);

} // namespace diorama::c
