#include "core/base/text_file.h"
#include "plugins/srb2/lua/parser.h"
#include "plugins/srb2/lua/vm/routine_compiler.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace diorama::srb2::lua {
namespace {

using Form = Expression::Kind;
using Step = Statement::Kind;

/// The game's own limits.
constexpr int mostRegisters = 250;
constexpr std::size_t mostLocals = 200, mostCaptures = 60;

Span firstByteOf(Span span) {
    return {span.file, span.offset, 1};
}

} // namespace

tl::expected<std::uint32_t, SyntaxError> compile(FileId file, const Bytes& bytes, Program& program,
                                                 Outline& outline) {
    const Span start{file, static_cast<std::uint32_t>(byteOrderMarkLength(*bytes))};
    auto parsed = parse(std::string_view(*bytes).substr(start.offset), start);
    if (!parsed)
        return tl::unexpected(parsed.error());
    const auto& tree = outline.trees.emplace_back(std::move(*parsed));
    std::unordered_set<const Name*> captured;
    const auto pass = [&](Program& into, Outline& noted) {
        FileCompilation compilation{into, noted, captured, static_cast<std::uint32_t>(into.chunks.size())};
        auto& chunk = into.chunks.emplace_back(Chunk{file, bytes});
        for (const auto& line : lineSpans(file, *bytes))
            chunk.lineStarts.push_back(line.offset);
        return RoutineCompiler(compilation, nullptr).compile({}, true, tree, std::string(file.name()), start);
    };
    try {
        Program trial;
        Outline unused;
        pass(trial, unused);
        return pass(program, outline);
    } catch (const SyntaxError& error) {
        return tl::unexpected(error);
    }
}

std::uint32_t RoutineCompiler::compile(std::span<const Name> parameters, bool takesVarargs, const Block& body,
                                       std::string name, Span span) {
    routine_.parameters = static_cast<int>(parameters.size());
    routine_.takesVarargs = takesVarargs;
    routine_.name = std::move(name);
    routine_.span = span;
    routine_.chunk = file_.chunk;
    for (const auto& parameter : parameters)
        declare(parameter, take(parameter.span));
    for (const auto& written : body)
        statement(written);
    if (!outer_)
        emit(Op::EndOfFile, span);
    emit(Op::Return, {span.file, span.end() - (span.length > 0), 0}, 0, 1);
    closeScope(0, 0);
    auto& routines = file_.program.routines;
    routines.push_back(std::make_unique<const Routine>(std::move(routine_)));
    return static_cast<std::uint32_t>(routines.size() - 1);
}

std::size_t RoutineCompiler::emit(Op op, Span span, int a, int b, int c, std::int32_t k) {
    routine_.code.push_back(
        {op, static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b), static_cast<std::uint8_t>(c), k});
    routine_.origins.push_back({span, std::exchange(startsStatement_, false)});
    return here() - 1;
}

void RoutineCompiler::aim(std::size_t jump, std::size_t target) {
    routine_.code[jump].k = static_cast<std::int32_t>(target - jump - 1);
}

void RoutineCompiler::land(const Jumps& jumps) {
    for (const auto jump : jumps)
        aim(jump, here());
}

RoutineCompiler::Register RoutineCompiler::take(Span span, int count) {
    if (count > mostRegisters - free_)
        throw SyntaxError{span, "this needs too many values at once; split it"};
    routine_.registers = std::max(routine_.registers, free_ + count);
    return std::exchange(free_, free_ + count);
}

std::int32_t RoutineCompiler::stringNumber(const std::string& text) {
    auto& program = file_.program;
    const auto [known, isNew] = program.stringNumbers.try_emplace(text, std::ssize(program.strings));
    if (isNew)
        program.strings.push_back(text);
    return known->second;
}

void RoutineCompiler::declare(const Name& name, Register place, const Expression* initialiser) {
    if (locals_.size() == mostLocals)
        throw SyntaxError{name.span, fmt::format("a function or a file has at most {} locals", mostLocals)};
    const bool isCell = file_.captured.contains(&name);
    if (isCell)
        emit(Op::NewCell, name.span, place);
    locals_.push_back({&name, place, isCell, initialiser, routine_.locals.size()});
    routine_.locals.push_back(
        {name.text, static_cast<std::uint8_t>(place), static_cast<std::uint32_t>(here())});
}

void RoutineCompiler::closeScope(std::size_t locals, Register free) {
    for (; locals_.size() > locals; locals_.pop_back())
        routine_.locals[locals_.back().listed].end = static_cast<std::uint32_t>(here());
    free_ = free;
}

const RoutineCompiler::Local* RoutineCompiler::findLocal(std::string_view name) const {
    const auto found = std::find_if(locals_.rbegin(), locals_.rend(),
                                    [&](const Local& local) { return local.name->text == name; });
    return found == locals_.rend() ? nullptr : &*found;
}

std::optional<int> RoutineCompiler::findCapture(const std::string& name, Span span) {
    auto& captures = routine_.captures;
    if (const auto known = std::ranges::find(captures, name, &Routine::Capture::name);
        known != captures.end())
        return static_cast<int>(known - captures.begin());
    if (!outer_)
        return std::nullopt;
    const auto* local = outer_->findLocal(name);
    const auto index = local ? local->place : outer_->findCapture(name, span);
    if (!index)
        return std::nullopt;
    if (captures.size() == mostCaptures)
        throw SyntaxError{span,
                          fmt::format("a function uses at most {} locals from outside it", mostCaptures)};
    if (local)
        file_.captured.insert(local->name);
    captures.push_back({name, local != nullptr, static_cast<std::uint8_t>(*index)});
    return static_cast<int>(captures.size() - 1);
}

bool RoutineCompiler::isGlobal(const Expression& written) {
    return written.kind == Form::Name && !findLocal(written.text) && !findCapture(written.text, written.span);
}

void RoutineCompiler::block(const Block& statements) {
    const auto locals = locals_.size();
    const auto free = free_;
    for (const auto& written : statements)
        statement(written);
    closeScope(locals, free);
}

void RoutineCompiler::statement(const Statement& written) {
    const auto free = free_;
    startsStatement_ = true;
    switch (written.kind) {
    case Step::Local:
    case Step::LocalFunction: return local(written);
    case Step::Assign: assignment(written); break;
    case Step::Call: pushResults(written.values.front(), 0); break;
    case Step::Do: block(written.blocks.front()); break;
    case Step::If: branches(written); break;
    case Step::While:
    case Step::Repeat: conditionalLoop(written); break;
    case Step::NumericFor:
    case Step::GenericFor: forLoop(written); break;
    case Step::Return: finish(written); break;
    case Step::Break:
        loops_[loops_.size() - written.loops].breaks.push_back(emit(Op::Jump, written.span));
        break;
    case Step::Continue: loops_.back().continues.push_back(emit(Op::Jump, written.span)); break;
    }
    free_ = free;
}

void RoutineCompiler::local(const Statement& written) {
    const auto first = free_;
    nextName_ = written.names.front().text;
    if (written.kind == Step::LocalFunction) {
        emit(Op::Nil, written.names.front().span, take(written.span), 0, 0, 1);
        declare(written.names.front(), first);
        if (!locals_.back().isCell)
            return closure(written.values.front(), first);
        emit(Op::SetCell, written.span, pushed(written.values.front()), first);
        free_ = first + 1;
        return;
    }
    pushList(written.values, static_cast<int>(written.names.size()), written.span);
    for (std::size_t index = 0; index < written.names.size(); ++index)
        declare(written.names[index], first + static_cast<int>(index),
                index < written.values.size() ? &written.values[index] : nullptr);
}

RoutineCompiler::Target RoutineCompiler::target(const Expression& written, bool copies) {
    Target made{&written};
    if (written.kind == Form::Name)
        return made;
    const auto part = [&](const Expression& inner) {
        return copies ? Operand{pushed(inner)} : operand(inner);
    };
    made.owner = part(written.operands[0]);
    if (written.operands[1].kind != Form::String)
        made.key = part(written.operands[1]);
    return made;
}

void RoutineCompiler::store(const Target& target, Register value) {
    const auto& written = *target.written;
    const auto span = written.span;
    const auto free = free_;
    if (written.kind == Form::Index) {
        const auto owner = opened(target.owner, span);
        if (target.key)
            emit(Op::SetIndex, written.operands[0].span, value, owner, opened(*target.key, span));
        else
            emit(Op::SetField, written.operands[0].span, value, owner, 0,
                 stringNumber(written.operands[1].text));
    } else if (const auto* local = findLocal(written.text)) {
        local->isCell ? emit(Op::SetCell, span, value, local->place)
                      : emit(Op::Move, span, local->place, value);
    } else if (const auto capture = findCapture(written.text, span)) {
        emit(Op::SetCapture, span, value, 0, 0, *capture);
    } else {
        file_.outline.globals.push_back({Outline::GlobalUse::Kind::Write, written.text, span});
        emit(Op::SetGlobal, span, value, 0, 0, stringNumber(written.text));
    }
    free_ = free;
}

void RoutineCompiler::assignment(const Statement& written) {
    const auto count = written.targets.size();
    targets_.clear();
    for (const auto& each : written.targets)
        targets_.push_back(target(each, count > 1));
    const auto& first = written.targets.front();
    nextName_ = first.kind == Form::Name ? first.text : first.operands[1].text;
    const bool isSingle = count == 1 && written.values.size() == 1;
    if (const auto* local = first.kind == Form::Name ? findLocal(first.text) : nullptr;
        isSingle && local && !local->isCell)
        return into(written.values.front(), local->place);
    auto values = free_;
    if (isSingle)
        values = inRegister(written.values.front());
    else
        pushList(written.values, static_cast<int>(count), written.span);
    // The last target is stored first, which shows when storing does something.
    for (auto index = count; index-- > 0;) {
        const auto& each = targets_[index];
        const auto value = values + static_cast<int>(index);
        store(each, value);
        if (!runsOnce() || each.written->kind != Form::Index || index >= written.values.size())
            continue;
        const auto free = free_;
        const auto owner = opened(each.owner, written.span);
        const auto key = each.key ? opened(*each.key, written.span) : pushed(each.written->operands[1]);
        emit(Op::Stored, written.span, value, owner, key, static_cast<int>(file_.outline.assignments.size()));
        file_.outline.assignments.push_back({&written, index});
        free_ = free;
    }
}

void RoutineCompiler::branches(const Statement& written) {
    Jumps done;
    for (std::size_t index = 0; index < written.blocks.size(); ++index) {
        Jumps failed;
        startsStatement_ = true;
        if (index < written.values.size())
            test(written.values[index], {}, failed);
        block(written.blocks[index]);
        startsStatement_ = false;
        if (index + 1 < written.blocks.size())
            done.push_back(emit(Op::Jump, written.span));
        land(failed);
    }
    land(done);
}

void RoutineCompiler::conditionalLoop(const Statement& written) {
    const auto start = here();
    const auto locals = locals_.size();
    const auto free = free_;
    const auto& condition = written.values.front();
    loops_.emplace_back();
    Jumps done;
    if (written.kind == Step::While)
        test(condition, {}, done);
    for (const auto& inner : written.blocks.front())
        statement(inner);
    land(loops_.back().continues);
    if (written.kind == Step::Repeat) {
        startsStatement_ = true;
        test(condition, {.jumpsIf = true}, done);
    }
    aim(emit(Op::Loop, condition.span), start);
    closeScope(locals, free);
    land(done);
    land(loops_.back().breaks);
    loops_.pop_back();
}

void RoutineCompiler::forLoop(const Statement& written) {
    const auto locals = locals_.size();
    const auto first = free_;
    const auto span = written.values.front().span;
    const auto names = static_cast<int>(written.names.size());
    const bool counts = written.kind == Step::NumericFor;
    if (counts) {
        for (const auto& value : written.values)
            pushed(value);
        if (written.values.size() == 2)
            emit(Op::Number, span, take(span), 0, 0, 1);
    } else {
        pushList(written.values, 3, span);
    }
    const auto entry = emit(counts ? Op::BeginCount : Op::Jump, span, first);
    const auto start = here();
    loops_.emplace_back();
    for (const auto& name : written.names)
        declare(name, take(name.span));
    block(written.blocks.front());
    closeScope(locals, first + 3);
    land(loops_.back().continues);
    aim(entry, here());
    startsStatement_ = true;
    if (!counts) {
        take(span, std::max(names, 3));
        for (int part = 0; part < 3; ++part)
            emit(Op::Move, span, first + 3 + part, first + part);
        emit(Op::Call, span, first + 3, 3, names + 1);
    }
    aim(emit(counts ? Op::Count : Op::Iterate, span, first), start);
    land(loops_.back().breaks);
    loops_.pop_back();
}

void RoutineCompiler::finish(const Statement& written) {
    const auto first = free_;
    const auto span = firstByteOf(written.span);
    const auto only = written.values.size() == 1 ? written.values.front().kind : Form::Nil;
    if (only == Form::Call || only == Form::MethodCall) {
        pushResults(written.values.front(), all, Op::TailCall);
        emit(Op::Return, span, first, 0);
    } else if (only == Form::Name) {
        emit(Op::Return, span, inRegister(written.values.front()), 2);
    } else {
        emit(Op::Return, span, first, pushList(written.values, all, written.span) + 1);
    }
}

} // namespace diorama::srb2::lua
