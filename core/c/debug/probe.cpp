#include "core/c/debug/probe.h"

#include "core/c/debug/inspector.h"
#include "core/c/vm/op_families.h"

#include <algorithm>
#include <utility>

namespace diorama::c {
namespace {

/// Runaway recursion makes thousands, which nobody reads.
constexpr std::size_t mostFramesShown = 200;

} // namespace

Probe::Probe(Machine& machine, std::uint32_t floor, Debugger& debugger)
    : machine_(machine), info_(machine.program().debugInfo.get()), floor_(floor),
      cursor_(machine.state().cursor), depth_(machine.state().depth), scope_(&debugger, *this) {}

void Probe::catchUp(bool triesAgain) {
    triesAgain_ = triesAgain;
    cursor_ = machine_.state().cursor;
    depth_ = machine_.state().depth;
}

void Probe::before(const Cursor& cursor, std::uint32_t depth) {
    if (std::exchange(triesAgain_, false))
        return;
    const auto op = machine_.program().code[cursor.instruction].op;
    const bool startsStatement = info_->startsStatement[cursor.instruction];
    // The cursor is still on the instruction before, which is the one to blame.
    if (depth == depth_ && (startsStatement || isBetween(op, Op::Call, Op::Return)))
        scope_.settle();
    cursor_ = cursor;
    depth_ = depth;
    if (startsStatement)
        startStatement();
    if (op != Op::Return)
        return;
    visits_.resize(std::min<std::size_t>(visits_.size(), depth - floor_));
    if (isUsers(cursor))
        scope_.noteReturn();
}

void Probe::startStatement() {
    const auto& statement = *info_->statementAt(cursor_.instruction);
    const auto file = statement.span.file;
    const auto line = scope_.lineOf(statement.span);
    if (line == 0)
        return;
    visits_.resize(depth_ - floor_ + 1);
    const auto last = std::exchange(visits_.back(), {file, line, cursor_.instruction});
    if (last.file == file && last.line == line && last.instruction < cursor_.instruction)
        return;
    const auto first = scope_.lineOf({file, statement.follows}) + (statement.isFirst ? 0 : 1);
    scope_.reach(file, std::min(first, line), line);
}

std::vector<Cursor> Probe::cursors() const {
    const auto* callers = &machine_.arena().at<Cursor>(machine_.state().callers);
    std::vector<Cursor> found;
    for (auto level = depth_ + 1; info_ && level-- > floor_;)
        if (const auto& cursor = level == depth_ ? cursor_ : callers[level];
            cursor.instruction < machine_.program().code.size())
            found.push_back(cursor);
    return found;
}

bool Probe::isUsers(const Cursor& cursor) const {
    const auto* statement = info_->statementAt(cursor.instruction);
    return statement && scope_.lineOf(statement->span) != 0;
}

int Probe::depth() const {
    return static_cast<int>(std::ranges::count_if(cursors(), [&](const auto& at) { return isUsers(at); }));
}

// In C++, one object's code calls another's without the engine between them.
std::optional<std::uint32_t> Probe::object() const {
    if (machine_.program().classes.empty())
        return std::nullopt;
    const auto* registers = &machine_.arena().at<Value>(machine_.state().registers);
    for (const auto& cursor : cursors()) {
        const auto self = std::ranges::find_if(info_->locals, [&](const DebugInfo::Local& local) {
            return local.begin <= cursor.instruction && cursor.instruction < local.end &&
                   local.name == "this";
        });
        if (self == info_->locals.end() || !self->held || !isUsers(cursor))
            continue;
        if (const auto id = scope_.objectAt(registers[cursor.window + *self->held].as<Address>()))
            return id;
    }
    return std::nullopt;
}

void Probe::describe(const std::shared_ptr<const StoppedWorld>& world, std::vector<StackFrame>& stack) const {
    const Inspector inspector(world, machine_);
    for (const auto& cursor : cursors())
        if (stack.size() < mostFramesShown)
            stack.push_back(inspector.frameAt(cursor));
}

} // namespace diorama::c
