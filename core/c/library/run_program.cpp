#include "core/c/library/run_program.h"

#include "core/c/library/natives.h"
#include "core/c/library/standard_library.h"
#include "core/c/vm/objects.h"
#include "core/c/vm/traps.h"

namespace diorama::c {
namespace {

/// Each has steps of its own, and may add another.
constexpr int mostExitHandlers = 1000;
/// Holds `roomyMemory`, with the registers and the heap's records for it.
constexpr std::size_t arenaBytes = 610 << 20;

/// An `argv` that holds only the program's name.
Address makeArguments(Machine& machine, std::string_view name) {
    constexpr Address listBytes = 2 * sizeof(Address);
    const auto list = machine.heap().allocate(listBytes + static_cast<std::uint32_t>(name.size()) + 1);
    machine.memory().write<Address>(list, list + listBytes);
    machine.memory().writeBytes(list + listBytes, name);
    return list;
}

/// As if `exit` had been called with the result of `main`.
Outcome runExitHandlers(Machine& machine, Outcome outcome, const RunSettings& settings) {
    auto& state = library::stateOf(machine);
    for (int count = 0; outcome.kind == Outcome::Kind::Returned && state.exitHandlerCount != 0; ++count) {
        const auto handler = state.exitHandlers[--state.exitHandlerCount];
        auto end = count < mostExitHandlers
                       ? machine.callAddress(handler, {}, settings)
                       : trapHere(machine, fmt::format("still calling atexit after {} exit handlers", count));
        if (end.kind != Outcome::Kind::Returned)
            return end;
    }
    return outcome;
}

} // namespace

std::optional<int> runProgram(const std::vector<FileId>& sources, const FileReader& files,
                              const RunOptions& options, Diagnostics& diagnostics) {
    CompileOptions compileOptions{.preprocess = options.preprocess, .memory = roomyMemory};
    addStandardLibrary(compileOptions);
    const auto program = compile(sources, files, compileOptions, diagnostics);
    if (!program)
        return std::nullopt;
    const auto firstFile = sources.empty() ? FileId() : sources.front();
    const auto entry = program->findFunction("main");
    if (!entry || program->functions[*entry].length == 0) {
        diagnostics.error({firstFile}, "the program has no function 'main'");
        return std::nullopt;
    }

    Arena arena(arenaBytes);
    Machine machine(*program, arena, Machine::create(*program, arena));
    const RunSettings settings{
        .maxSteps = options.maxSteps, .output = options.output, .errors = options.errors};
    const std::array arguments{Value::of(1), Value::of(makeArguments(machine, firstFile.name()))};
    auto outcome = constructStatics(machine, settings);
    if (outcome.kind == Outcome::Kind::Returned)
        outcome = runExitHandlers(machine, machine.start(*entry, arguments, settings), settings);
    if (outcome.kind != Outcome::Kind::Trapped)
        return outcome.value.as<std::int32_t>();
    if (!outcome.trap.span.file)
        outcome.trap.span = program->functions[*entry].span;
    diagnostics.add(std::move(outcome.trap));
    return std::nullopt;
}

} // namespace diorama::c
