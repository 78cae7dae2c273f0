#include "plugins/sm64/runtime/debugging.h"

#include "core/c/debug/inspector.h"
#include "core/level/values.h"
#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/runtime/opcodes.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

constexpr std::uint32_t wordBytes = 4;

/// In a script, `oPosX` is the number of a slot. A watch wants it as C means it.
FileId fileOfFunctions(const c::Program& program) {
    for (const auto& function : program.functions)
        if (function.length != 0 && function.span.file && !function.span.file.isBuiltIn())
            return function.span.file;
    return {};
}

} // namespace

std::optional<std::uint32_t> DebuggedTurn::object() const {
    const auto slot = slotAt(object_);
    return slot == noSlot ? std::nullopt : std::optional(host_.world.pool.slots[slot].id);
}

void DebuggedTurn::reach() const {
    const auto* script = host_.build.scripts.at(command_);
    const auto* command = host_.build.commandAround(command_);
    if (!script || !command)
        return;
    const auto opcode = opcodeOf(host_.memory.peek<std::uint32_t>(command_));
    const bool isDelay = opcode == Opcode::Delay || opcode == Opcode::DelayVar;
    if (isDelay && host_.memory.view(object_).bhvDelayTimer != 0)
        return;
    auto lines = command->span;
    if (const auto name = script->source->span; command_ == script->address && name.file == lines.file)
        lines = {lines.file, name.offset, lines.end() - name.offset};
    scope_.reach(lines);
}

std::vector<c::Address> DebuggedTurn::commands() const {
    std::vector<c::Address> found{command_};
    const auto& object = host_.memory.view(object_);
    // The stack also holds the starts and the counts of loops.
    for (auto index = std::min<std::size_t>(object.bhvStackIndex, object.bhvStack.size()); index-- > 0;) {
        const auto call = object.bhvStack[index] - wordsIn(Opcode::Call) * wordBytes;
        if (host_.build.scripts.at(call) && host_.build.compiled.commandAt(call) &&
            opcodeOf(host_.memory.peek<std::uint32_t>(call)) == Opcode::Call)
            found.push_back(call);
    }
    return found;
}

int DebuggedTurn::depth() const {
    return static_cast<int>(std::ranges::count_if(
        commands(), [&](c::Address command) { return scope_.lineOf(host_.build.spanAt(command)) != 0; }));
}

void DebuggedTurn::describe(const std::shared_ptr<const StoppedWorld>& world,
                            std::vector<StackFrame>& stack) const {
    const auto& build = host_.build;
    const c::Inspector inspector(world, host_.machine);
    const auto file = fileOfFunctions(build.program());
    for (const auto address : commands()) {
        const auto* script = build.scripts.at(address);
        const auto* command = build.commandAround(address);
        if (!script || !command)
            continue;
        StackFrame frame{fmt::format("{}: {}", script->source->name, command->name), command->span};
        for (const auto& argument : command->arguments)
            if (const auto id = object(); id && build.fields.find(argument.name))
                frame.locals.push_back(
                    {argument.name, formatValue(world->runtime->field(world->arena, *id, argument.name))});
        frame.locals.push_back(inspector.evaluate("gCurrentObject", file));
        frame.evaluate = [inspector, file](std::string_view watch) {
            return inspector.evaluate(watch, file);
        };
        stack.push_back(std::move(frame));
    }
}

} // namespace diorama::sm64
