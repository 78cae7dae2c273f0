#include "core/c/vm/traps.h"

#include "core/c/vm/op_families.h"

namespace diorama::c {
namespace {

constexpr std::size_t maxCallerNotes = 4;

/// Up to `count` places in the user's files, from `instruction` outwards. Failing that, `instruction`'s own.
std::vector<Span> backtrace(Machine& machine, std::uint32_t depth, std::uint32_t instruction,
                            std::size_t count) {
    const auto& spans = machine.program().spans;
    const auto* callers = &machine.arena().at<Cursor>(machine.state().callers);
    const auto spanOf = [&](std::uint32_t at) { return at < spans.size() ? spans[at] : Span{}; };
    std::vector<Span> places;
    for (auto level = depth + 1; level-- > 0 && places.size() < count;) {
        const auto span = spanOf(level == depth ? instruction : callers[level].instruction);
        // Recursion repeats one call many times.
        if (span.file && !span.file.isBuiltIn() && (places.empty() || places.back() != span))
            places.push_back(span);
    }
    if (places.empty())
        places.push_back(spanOf(instruction));
    return places;
}

std::string noteAtCursor(const Wiring& wiring) {
    const auto& notes = wiring.machine->program().notes;
    const auto note = notes.find(wiring.state->cursor.instruction);
    return note != notes.end() ? note->second : "";
}

std::string describeBadIndex(const Wiring& wiring, Value index, std::int32_t length, Access access) {
    const auto name = noteAtCursor(wiring);
    const auto number = index.as<std::int32_t>();
    return fmt::format("{} {} of {} (index {}, length {})", access == Access::Read ? "read" : "write",
                       number < 0 ? "before the start" : "past the end",
                       name.empty() ? "an array" : "'" + name + "'", number, length);
}

std::string describeBadTransfer(const Wiring& wiring, const Instruction& instruction, const Value* window) {
    const auto [kind, mode, width] = transferOf(instruction.op);
    const auto access = isLoad(instruction.op) ? Access::Read : Access::Write;
    if (mode == Mode::Table && window[instruction.c].as<Address>() >= static_cast<Address>(instruction.extra))
        return describeBadIndex(wiring, window[instruction.c], instruction.extra, access);
    const auto& program = wiring.machine->program();
    const bool throughPointer = mode == Mode::At || mode == Mode::Element;
    if (throughPointer && window[instruction.b].as<Address>() == 0 && wiring.base != 0)
        return describeBadAccess(program, 0, access);
    const auto address = addressOf(instruction, mode, width, window, wiring.state->cursor.frame);
    return describeBadAccess(program, address, access);
}

std::string describeBadBlock(const Wiring& wiring, const Instruction& instruction, const Value* window) {
    const auto& program = wiring.machine->program();
    const auto size = static_cast<std::uint32_t>(instruction.imm);
    if (const auto to = window[instruction.a].as<Address>(); !wiring.machine->memory().canWrite(to, size))
        return describeBadAccess(program, to, Access::Write);
    return describeBadAccess(program, window[instruction.b].as<Address>(), Access::Read);
}

std::string describeBadCall(const Wiring& wiring, const Instruction& instruction, const Value* window) {
    const auto address = instruction.op == Op::Call ? Program::addressOf(instruction.imm)
                                                    : window[instruction.b].as<Address>();
    const auto id = wiring.machine->program().functionAt(address);
    if (!id)
        return describeBadFunctionPointer(address);
    return describeOverflow(wiring, wiring.functions[*id], wiring.state->cursor.window + instruction.a);
}

} // namespace

Outcome trapHere(Machine& machine, std::string message) {
    return trapAt(machine, machine.state().depth, machine.state().cursor.instruction, std::move(message));
}

Outcome trapAt(Machine& machine, std::uint32_t depth, std::uint32_t instruction, std::string message) {
    const auto places = backtrace(machine, depth, instruction, 1 + maxCallerNotes);
    Outcome outcome{Outcome::Kind::Trapped, {}, {Severity::Error, places.front(), std::move(message)}};
    for (const auto& caller : std::span(places).subspan(1))
        outcome.trap.notes.push_back({caller, "called from here"});
    return outcome;
}

Span userSpan(Machine& machine) {
    return backtrace(machine, machine.state().depth, machine.state().cursor.instruction, 1).front();
}

std::string describeFault(const Wiring& wiring) {
    const auto& instruction = wiring.code[wiring.state->cursor.instruction];
    const auto* window = wiring.registers + wiring.state->cursor.window;
    if (isLoad(instruction.op) || isStore(instruction.op))
        return describeBadTransfer(wiring, instruction, window);
    if (isBetween(instruction.op, Op::Add32, Op::ShrU64))
        return "division by zero";
    switch (instruction.op) {
    case Op::Copy:
    case Op::Zero: return describeBadBlock(wiring, instruction, window);
    case Op::Call:
    case Op::CallPointer: return describeBadCall(wiring, instruction, window);
    case Op::CheckIndex:
        return describeBadIndex(wiring, window[instruction.b], instruction.imm,
                                instruction.extra != 0 ? Access::Write : Access::Read);
    case Op::Allocate:
        return fmt::format("stack overflow: no room for {} more bytes",
                           window[instruction.b].as<std::uint32_t>());
    default: break;
    }
    const auto note = noteAtCursor(wiring);
    return note.empty() ? "reached code that must never run" : note;
}

std::string describeOverflow(const Wiring& wiring, const Function& callee, std::uint32_t window) {
    const auto& state = *wiring.state;
    if (wiring.callers + state.depth == wiring.callersEnd)
        return fmt::format("runaway recursion: the call of '{}' is more than {} calls deep", callee.name,
                           state.depth);
    if (std::uint64_t{window} + callee.registers > state.registerCount)
        return fmt::format("runaway recursion: no room for the variables of '{}', {} calls deep", callee.name,
                           state.depth);
    if (callee.frameBytes > state.cursor.stack - wiring.stackStart)
        return fmt::format("stack overflow: no room for the {} bytes of variables of '{}', {} calls deep",
                           callee.frameBytes, callee.name, state.depth);
    return {};
}

std::string describeBadFunctionPointer(Address address) {
    if (address == 0)
        return "call through a null function pointer";
    return fmt::format("call to address 0x{:08X}, which is not a function", address);
}

} // namespace diorama::c
