#include "core/c/codegen/emitter.h"

#include "core/c/allowance.h"

#include <algorithm>
#include <limits>
#include <span>

namespace diorama::c {

namespace {

/// So that a run's steps bound its instructions, however long the body of a loop is.
constexpr std::uint32_t instructionsPerStep = 256;

} // namespace

Emitter::Emitter(Program& program, DebugInfo& debugInfo, Label labelCount)
    : program_(program), debugInfo_(debugInfo), firstStatement_(debugInfo.statements.size()), entry_(next()),
      labels_(labelCount) {}

void Emitter::add(const Instruction& instruction, std::string_view note) {
    if (!note.empty())
        program_.notes.emplace(next(), note);
    program_.code.push_back(instruction);
    program_.spans.push_back(span_);
    Allowance::reach(span_);
    // With its jump, its literal or its statement, and the room that their lists keep spare.
    Allowance::spendBytes(128);
    const bool goesOn = instruction.op != Op::Jump && instruction.op != Op::Switch;
    if (!goesOn || (next() - entry_) % instructionsPerStep != 0)
        return;
    // Only a backward jump takes a step.
    const auto ahead = newLabel(), back = newLabel(), past = newLabel();
    jump({Op::Jump}, ahead);
    mark(back);
    jump({Op::Jump}, past);
    mark(ahead);
    jump({Op::Jump}, back);
    mark(past);
}

void Emitter::jump(const Instruction& instruction, Label target) {
    jumps_.emplace_hint(jumps_.end(), next(), target);
    add(instruction);
}

Label Emitter::newLabel() {
    labels_.emplace_back();
    return static_cast<Label>(labels_.size() - 1);
}

void Emitter::mark(Label label) {
    labels_[label] = next();
}

Register Emitter::push(bool holdsVariable) {
    if (holdsVariable_.size() >= std::numeric_limits<Register>::max())
        throw FunctionTooLarge{};
    holdsVariable_.push_back(holdsVariable);
    mostRegisters_ = std::max(mostRegisters_, holdsVariable_.size());
    return static_cast<Register>(holdsVariable_.size() - 1);
}

std::int32_t Emitter::reserveFrame(std::uint64_t bytes) {
    const auto end = roundUp(frame_ + bytes, 8);
    if (end > maxObjectBytes)
        throw FunctionTooLarge{};
    mostFrame_ = std::max(mostFrame_, static_cast<std::uint32_t>(end));
    return static_cast<std::int32_t>(std::exchange(frame_, static_cast<std::uint32_t>(end)));
}

void Emitter::startStatement(Span span) {
    auto& statements = debugInfo_.statements;
    // The one before had no code.
    if (!statements.empty() && statements.back().instruction == next())
        statements.pop_back();
    statements.push_back({next(), span});
}

bool Emitter::isAfterStatements(Span span) const {
    return debugInfo_.statements.size() == firstStatement_ || debugInfo_.statements.back().span < span;
}

void Emitter::addLocal(DebugInfo::Local local) {
    local.begin = next();
    local.end = std::numeric_limits<std::uint32_t>::max();
    debugInfo_.locals.push_back(std::move(local));
}

void Emitter::endLocals(std::size_t keep) {
    for (auto& local : std::span(debugInfo_.locals).subspan(keep))
        local.end = std::min(local.end, next());
}

void Emitter::finishStatements(const Function& function) {
    const auto statements = std::span(debugInfo_.statements).subspan(firstStatement_);
    std::vector<Span> inText{function.span};
    for (const auto& statement : statements)
        inText.push_back(statement.span);
    std::ranges::sort(inText);
    debugInfo_.startsStatement.resize(next());
    for (auto& statement : statements) {
        const auto own = std::ranges::lower_bound(inText, statement.span);
        const auto before = own != inText.begin() && own[-1].file == own->file ? own[-1] : *own;
        statement.follows = before.offset;
        statement.isFirst = before == function.span;
        debugInfo_.startsStatement[statement.instruction] = true;
    }
}

/// A jump to a forward jump goes straight on. One backward stays, as the place where a loop spends its fuel.
std::uint32_t Emitter::destination(Label label) const {
    // A label that was never marked stands in code that a constant condition dropped.
    auto place = std::max(labels_[label], entry_);
    for (int hops = 0; hops < 8 && program_.code[place].op == Op::Jump; ++hops) {
        const auto onward = labels_[jumps_.at(place)];
        if (onward <= place)
            break;
        place = onward;
    }
    return place;
}

void Emitter::finish(Function& function) {
    for (const auto& [from, label] : jumps_) {
        const bool isBackward = labels_[label] <= from;
        const auto to = isBackward ? std::max(labels_[label], entry_) : destination(label);
        program_.code[from].extra = static_cast<std::int32_t>(to - from);
    }
    finishStatements(function);
    function.entry = entry_;
    function.length = next() - entry_;
    function.registers = static_cast<std::uint32_t>(mostRegisters_);
    function.frameBytes = mostFrame_;
}

} // namespace diorama::c
