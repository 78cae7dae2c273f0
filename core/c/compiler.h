#pragma once

#include "core/c/preprocess/preprocessor.h"
#include "core/c/program.h"

#include <stop_token>

namespace diorama::c {

struct CheckoutOptions;

/// Read-only bytes from outside C, such as an assembler section. Each label is a symbol for an offset.
struct HostData {
    struct Label {
        std::string name;
        std::uint32_t offset = 0;
        Span span;
    };
    std::string name;
    std::string bytes;
    std::vector<Label> labels;
};

/// An address in a global's initial data.
struct DataAddress {
    /// The `Global::key` of the data, and where in it the address stands.
    std::string holder;
    std::uint32_t offset = 0;
    /// The key of what it points into, and how many bytes in.
    std::string target;
    std::uint32_t addend = 0;
    bool isDefined = true;
    Span span;
};

struct CompileOptions {
    PreprocessOptions preprocess;
    MemoryMap memory;
    /// What the user's sources define wins over these.
    Natives natives;
    std::vector<HostData> hostData;
    /// Variables that the engine lays out itself, in `MemoryMap::reservedBytes`.
    std::map<std::string, Address, std::less<>> fixedSymbols;
    /// Guest code of ours. Its definitions yield to the user's, and only those that are reached are kept.
    std::vector<FileId> librarySources;
    /// Advice to add when the named symbol is undefined.
    std::map<std::string, std::string, std::less<>> undefinedHints;
    /// False makes an undefined function a warning, and a trap if it is called.
    bool requireFunctions = true;
    /// True makes it an error, not a warning, to pass a function where one of another type is expected.
    bool strictCallbacks = false;
    std::vector<std::string> watchedCalls;
    /// The program that is running, whose ids and addresses are kept for hot reload.
    const Program* previous = nullptr;
    std::stop_token stop;
    /// By source: what is read before it, after `PreprocessOptions::prelude`.
    std::map<FileId, std::vector<FileId>> preludes;
    /// Each source sees what the others define and do not keep static, with no declaration.
    bool shareDeclarations = false;
    /// Hears of every address in initial data, perhaps twice. With this set, one that nobody defines is 0
    /// or a gap, and whether that is an error is for the listener to say.
    std::function<void(DataAddress)> onDataAddress;
    /// The host can construct the user's C++ classes that derive from these: see `findFactory`.
    std::vector<std::string> factoryBases;
    /// Null unless the sources are part of a checkout. See "core/c/checkout/checkout_options.h".
    std::shared_ptr<const CheckoutOptions> checkout;
};

/// Whether the file is compiled as C++.
bool isCppSource(FileId file);

/// Null if there was an error, or if it was stopped.
std::shared_ptr<const Program> compile(const std::vector<FileId>& sources, const FileReader& files,
                                       const CompileOptions& options, Diagnostics& diagnostics);

} // namespace diorama::c
