// Statements become labels and jumps in the current block as they are read.
#include "core/c/allowance.h"
#include "core/c/syntax/constants.h"
#include "core/c/syntax/parser.h"

#include <algorithm>

namespace diorama::c {
namespace {

bool isBelow(std::uint64_t left, std::uint64_t right, const Type& type) {
    return foldOperator(Operator::Less, left, right, type) == 1U;
}

} // namespace

void Parser::add(Stmt statement) {
    Allowance::spendBytes(2 * sizeof(Stmt));
    function_.block->statements.push_back(std::move(statement));
}

Parser::Target Parser::newTarget() {
    return {function_.body->labelCount++, function_.savedStacks.size(), function_.liveObjects.size()};
}

void Parser::mark(Label label) {
    add({.kind = StmtKind::Mark, .label = label});
}

void Parser::jump(const Target& target, Span span) {
    if (target.liveObjects < function_.liveObjects.size())
        destroyObjects(target.liveObjects, span);
    if (target.savedStacks < function_.savedStacks.size())
        add({.kind = StmtKind::RestoreStack,
             .span = span,
             .symbol = function_.savedStacks[target.savedStacks]});
    add({.kind = StmtKind::Jump, .span = span, .label = target.label});
}

Parser::NamedLabel& Parser::namedLabel(const Token& name) {
    auto*& label = function_.labelsByName[name.name];
    if (!label)
        label = &function_.labels.emplace_back(NamedLabel{newTarget()});
    if (!label->firstMention)
        label->firstMention = &name;
    return *label;
}

void Parser::reportMissingLabels() {
    for (const auto& label : function_.labels)
        if (!label.isDefined && label.firstMention)
            diagnostics_.error(label.firstMention->site, "there is no label '{}'", label.firstMention->text);
}

Block* Parser::parseBlock() {
    return inBlock([&] { parseBlockItems(); });
}

void Parser::parseLocalLabels() {
    while (accept(Tok::LocalLabel)) {
        do
            function_.labelsByName[expect(Tok::Identifier).name] =
                &function_.labels.emplace_back(NamedLabel{newTarget()});
        while (accept(Tok::Comma));
        expectSemicolon();
    }
}

void Parser::parseBlockItems() {
    expect(Tok::LeftBrace);
    const auto outerLabels = at(Tok::LocalLabel) ? std::optional(function_.labelsByName) : std::nullopt;
    parseLocalLabels();
    const auto localLabels = outerLabels ? function_.labelsByName : decltype(function_.labelsByName){};
    Allowance::spendSteps(4 * localLabels.size());
    while (!at(Tok::RightBrace) && !at(Tok::End)) {
        const auto start = position_;
        try {
            if (at(Tok::Attribute) && peek(3).text.find("fallthrough") != std::string_view::npos) {
                Attributes ignored;
                parseAttributes(ignored);
            } else if (startsDeclaration()) {
                parseDeclaration();
            } else if (!parseLabel()) {
                parseStatement();
            }
        } catch (const Abandoned&) {
            recover(start);
        }
    }
    expect(Tok::RightBrace);
    for (const auto& [name, label] : localLabels) {
        const auto outer = outerLabels->find(name);
        function_.labelsByName[name] = outer == outerLabels->end() ? nullptr : outer->second;
    }
}

void Parser::parseCase() {
    const auto& keyword = take();
    auto* open = function_.openSwitch;
    if (!open)
        rules_.fail(keyword.site, "'{}' is not inside a switch", keyword.text);
    const auto label = newTarget().label;
    if (keyword.kind == Tok::Default) {
        if (std::exchange(open->otherwise, label))
            diagnostics_.error(keyword.site, "this switch already has a 'default'");
    } else {
        const auto low = rules_.convert(parseIntegerConstant(), open->type)->bits;
        const auto high =
            accept(Tok::Ellipsis) ? rules_.convert(parseIntegerConstant(), open->type)->bits : low;
        if (!isBelow(high, low, *open->type))
            open->cases.push_back({low, high, label, keyword.site});
    }
    expect(Tok::Colon);
    mark(label);
}

bool Parser::parseLabel() {
    if (at(Tok::Case) || at(Tok::Default)) {
        parseCase();
        return true;
    }
    if (!at(Tok::Identifier) || !at(Tok::Colon, 1))
        return false;
    const auto& name = take();
    take();
    auto& label = namedLabel(name);
    if (std::exchange(label.isDefined, true))
        diagnostics_.error(name.site, "there is already a label '{}'", name.text);
    label.target.savedStacks = function_.savedStacks.size();
    mark(label.target.label);
    Attributes ignored;
    parseAttributes(ignored);
    return true;
}

void Parser::parseStatement() {
    const auto nesting = nest();
    // A block copies both lists.
    Allowance::spendSteps((function_.savedStacks.size() + function_.liveObjects.size()) / 16);
    while (parseLabel()) {
    }
    const auto span = peek().site;
    switch (peek().kind) {
    case Tok::LeftBrace: return add({.kind = StmtKind::Nested, .span = span, .block = parseBlock()});
    case Tok::If: return parseIf();
    case Tok::While: take(); return finishLoop(parseCondition(), nullptr, span);
    case Tok::Do: return parseDo();
    case Tok::For:
        return add({.kind = StmtKind::Nested, .span = span, .block = inBlock([&] { parseFor(); })});
    case Tok::Switch: return parseSwitch();
    case Tok::Break:
    case Tok::Continue:
    case Tok::Goto: return parseJump();
    case Tok::Return: return parseReturn();
    case Tok::Asm: return parseAsm();
    case Tok::Semicolon: take(); return;
    default: add({StmtKind::Evaluate, span, parseEffect()}); expectSemicolon();
    }
}

/// A bad condition still lets the statements under it be checked.
const Expr* Parser::parseCondition() {
    const auto start = position_;
    expect(Tok::LeftParen);
    try {
        const auto* test = parseTest();
        expect(Tok::RightParen);
        return test;
    } catch (const Abandoned&) {
        position_ = start;
        for (int depth = 0; !at(Tok::End) && !at(Tok::LeftBrace) && !at(Tok::Semicolon);) {
            depth += static_cast<int>(at(Tok::LeftParen)) - static_cast<int>(at(Tok::RightParen));
            const auto span = take().site;
            if (depth == 0)
                return rules_.constant(types_.intType(), 1, span);
        }
        throw;
    }
}

void Parser::parseIf() {
    std::optional<Target> end;
    // A chain of "else if" is a list, however long, and not a nest.
    for (bool more = true; more;) {
        const auto span = take().site;
        const auto* test = parseCondition();
        const auto otherwise = newTarget();
        add({.kind = StmtKind::Jump, .span = span, .value = test, .label = otherwise.label, .when = false});
        parseStatement();
        const bool hasElse = accept(Tok::Else);
        if (hasElse) {
            if (!end)
                end = newTarget();
            jump(*end, span);
        }
        mark(otherwise.label);
        more = hasElse && at(Tok::If);
        if (hasElse && !more)
            parseStatement();
    }
    if (end)
        mark(end->label);
}

void Parser::parseLoopBody(const Target& exit, const Target& next) {
    const Restore breaks(function_.breakTarget, exit);
    const Restore continues(function_.continueTarget, next);
    parseStatement();
    mark(next.label);
}

/// The test stands after the body, so that a turn of the loop takes one jump.
void Parser::finishLoop(const Expr* test, const Expr* step, Span span) {
    const auto body = newTarget();
    const auto entry = newTarget();
    const auto exit = newTarget();
    jump(entry, span);
    mark(body.label);
    parseLoopBody(exit, newTarget());
    if (step)
        add({StmtKind::Evaluate, step->span, step});
    mark(entry.label);
    add({.kind = StmtKind::Jump, .span = span, .value = test, .label = body.label});
    mark(exit.label);
}

void Parser::parseDo() {
    take();
    const auto body = newTarget();
    const auto exit = newTarget();
    mark(body.label);
    parseLoopBody(exit, newTarget());
    const auto span = expect(Tok::While).site;
    add({.kind = StmtKind::Jump, .span = span, .value = parseCondition(), .label = body.label});
    mark(exit.label);
    expectSemicolon();
}

void Parser::parseFor() {
    const auto span = take().site;
    expect(Tok::LeftParen);
    if (startsDeclaration()) {
        parseDeclaration();
    } else {
        if (!at(Tok::Semicolon))
            add({StmtKind::Evaluate, span, parseEffect()});
        expect(Tok::Semicolon);
    }
    const auto* test = at(Tok::Semicolon) ? nullptr : parseTest();
    expect(Tok::Semicolon);
    const auto* step = at(Tok::RightParen) ? nullptr : parseEffect();
    expect(Tok::RightParen);
    finishLoop(test, step, span);
}

void Parser::parseSwitch() {
    const auto span = take().site;
    const auto* value = rules_.promote(parseCondition());
    if (!value->type->isInteger())
        rules_.fail(value->span, "a switch needs an integer, not '{}'", describe(*value->type));
    const auto exit = newTarget();
    const auto index = function_.block->statements.size();
    add({StmtKind::Switch, span, value});
    SwitchState state{value->type};
    {
        const Restore open(function_.openSwitch, &state);
        const Restore breaks(function_.breakTarget, exit);
        parseStatement();
    }
    mark(exit.label);
    std::ranges::stable_sort(
        state.cases, [&](const Case& a, const Case& b) { return isBelow(a.low, b.low, *state.type); });
    for (std::size_t at = 1; at < state.cases.size(); ++at)
        if (!isBelow(state.cases[at - 1].high, state.cases[at].low, *state.type))
            diagnostics_.error(state.cases[at].span, "this switch already has a case for {}",
                               static_cast<std::int64_t>(state.cases[at].low));
    auto& statement = function_.block->statements[index];
    statement.cases = std::move(state.cases);
    statement.label = state.otherwise.value_or(exit.label);
}

void Parser::parseJump() {
    const auto& keyword = take();
    if (keyword.kind != Tok::Goto) {
        const auto target = keyword.kind == Tok::Break ? function_.breakTarget : function_.continueTarget;
        if (!target)
            rules_.fail(keyword.site, "'{}' is not inside a loop{}", keyword.text,
                        keyword.kind == Tok::Break ? " or a switch" : "");
        jump(*target, keyword.site);
    } else if (accept(Tok::Star)) {
        const auto* address = rules_.coerce(parseExpression(), types_.pointerTo(types_.voidType()), "'goto'");
        add({StmtKind::JumpToValue, keyword.site, address});
    } else {
        // Which arrays a forward jump leaves is not yet known; an enclosing block will free them.
        const auto& label = namedLabel(expect(Tok::Identifier));
        jump(label.isDefined ? label.target : Target{label.target.label, function_.savedStacks.size()},
             keyword.site);
    }
    expectSemicolon();
}

void Parser::parseReturn() {
    const auto span = take().site;
    const auto* result = function_.symbol->type->base;
    const auto* value = at(Tok::Semicolon) ? nullptr : parseExpression();
    if (!result->is(TypeKind::Void) && value) {
        value = rules_.coerce(value, result, "'return'");
    } else if (value) {
        if (!value->type->is(TypeKind::Void))
            diagnostics_.warning(span, "'{}' returns void, so this value is ignored", function_.symbol->name);
        add({StmtKind::Evaluate, span, std::exchange(value, nullptr)});
    } else if (!result->is(TypeKind::Void)) {
        diagnostics_.warning(span, "'{}' should return a value", function_.symbol->name);
    }
    add({StmtKind::Return, span, value});
    expectSemicolon();
}

void Parser::parseAsm() {
    const auto span = take().site;
    while (accept(Tok::Volatile) || accept(Tok::Inline) || accept(Tok::Goto)) {
    }
    // An empty one is only a barrier to the optimiser.
    const bool isEmpty = peek(1).text == "\"\"" && !at(Tok::String, 2);
    skipParentheses();
    expectSemicolon();
    if (isEmpty || !function_.block)
        return;
    add({StmtKind::Evaluate, span,
         rules_.make({.kind = ExprKind::Trap,
                      .type = types_.voidType(),
                      .span = span,
                      .message = "the preview cannot run assembly; put it under #ifndef __DIORAMA__"})});
}

} // namespace diorama::c
