#include "core/c/vm/machine.h"

#include "core/c/vm/runner.h"
#include "core/c/vm/setup_marks.h"
#include "core/c/vm/traps.h"

namespace diorama::c {
namespace {

/// Windows overlap, so a call takes only as many registers as its caller has in use.
constexpr std::size_t registersPerCall = 32;
constexpr std::size_t spareRegisters = 4096;

void emptyStack(MachineState& state, const MemoryMap& map) {
    const auto top = std::max(map.stackStart(), map.romStart() / 16 * 16);
    state.cursor = {.frame = top, .stack = top};
    state.depth = 0;
    state.freeRegister = 0;
    state.suspended = false;
}

} // namespace

Arena::Offset Machine::create(const Program& program, Arena& arena, MachineOptions options) {
    const auto& map = program.memory;
    const std::size_t memoryBytes = map.end() - map.base;
    const auto registerCount = map.maxCallDepth * registersPerCall + spareRegisters;
    const auto offset = arena.create<MachineState>();
    auto& state = arena.at<MachineState>(offset);
    // A guest address and its host address are aligned alike.
    state.memory = arena.allocate(memoryBytes + 16) + map.base % 16;
    state.registers = arena.allocate((registerCount + maxNativeArguments) * sizeof(Value));
    state.registerCount = static_cast<std::uint32_t>(registerCount);
    state.callers = arena.allocate(map.maxCallDepth * sizeof(Cursor));
    state.heapTags = arena.allocate(Heap::tagBytesFor(map));
    if (options.trackOrigins) {
        state.shadow = arena.allocate(memoryBytes * sizeof(Cell));
        SetupMarks::reserve(program, arena, state);
    }
    emptyStack(state, map);
    Memory memory(program, arena, offset);
    for (const auto& global : program.globals)
        memory.initialise(global);
    return offset;
}

Machine::Machine(const Program& program, Arena& arena, Arena::Offset offset)
    : program_(&program), arena_(&arena), state_(&arena.at<MachineState>(offset)),
      memory_(program, arena, offset) {}

Outcome Machine::start(FunctionId function, std::span<const Value> arguments, const RunSettings& settings) {
    if (state_->hostCalls != 0)
        return trapHere(*this, "the program cannot be started while it is running");
    emptyStack(*state_, program_->memory);
    return Runner(*this, settings).start(function, arguments);
}

Outcome Machine::resume(const RunSettings& settings) {
    if (!state_->suspended || state_->hostCalls != 0)
        return trapHere(*this, "the program cannot be resumed, because it is not suspended");
    return Runner(*this, settings).resume();
}

Outcome Machine::call(FunctionId function, std::span<const Value> arguments, const RunSettings& settings) {
    return Runner(*this, settings).call(function, arguments);
}

Outcome Machine::callAddress(Address function, std::span<const Value> arguments,
                             const RunSettings& settings) {
    if (const auto id = program_->functionAt(function))
        return call(*id, arguments, settings);
    return trapHere(*this, describeBadFunctionPointer(function));
}

} // namespace diorama::c
