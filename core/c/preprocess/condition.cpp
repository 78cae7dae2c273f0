#include "core/c/preprocess/condition.h"

#include "core/c/preprocess/literals.h"

#include <algorithm>

namespace diorama::c::pp {
namespace {

constexpr int maxDepth = 500;

struct Value {
    std::uint64_t bits = 0;
    bool isUnsigned = false;

    std::int64_t asSigned() const { return static_cast<std::int64_t>(bits); }
    bool isNegative() const { return !isUnsigned && asSigned() < 0; }
};

Value truth(bool holds) {
    return {holds ? 1U : 0U};
}

/// 0 for what is not a binary operator.
int precedenceOf(Tok kind) {
    using enum Tok;
    switch (kind) {
    case Comma: return 1;
    case Question: return 2;
    case PipePipe: return 3;
    case AmpAmp: return 4;
    case Pipe: return 5;
    case Caret: return 6;
    case Amp: return 7;
    case EqualEqual:
    case BangEqual: return 8;
    case Less:
    case Greater:
    case LessEqual:
    case GreaterEqual: return 9;
    case ShiftLeft:
    case ShiftRight: return 10;
    case Plus:
    case Minus: return 11;
    case Star:
    case Slash:
    case Percent: return 12;
    default: return 0;
    }
}

// As in gcc, a negative count shifts the other way.
Value shift(Value value, Value count, bool isLeft) {
    const auto distance = count.isNegative() ? 0 - count.bits : count.bits;
    if (isLeft != count.isNegative())
        return {distance < 64 ? value.bits << distance : 0, value.isUnsigned};
    const auto fill = value.isNegative() ? ~std::uint64_t() : 0;
    return {distance < 64 ? ((value.bits ^ fill) >> distance) ^ fill : fill, value.isUnsigned};
}

// Works on magnitudes, so that the lowest value divided by -1 wraps.
Value divide(Value left, Value right, bool wantsRemainder) {
    left.isUnsigned = right.isUnsigned = left.isUnsigned || right.isUnsigned;
    const auto dividend = left.isNegative() ? 0 - left.bits : left.bits;
    const auto divisor = right.isNegative() ? 0 - right.bits : right.bits;
    if (divisor == 0)
        return left;
    const auto magnitude = wantsRemainder ? dividend % divisor : dividend / divisor;
    const bool isNegative = left.isNegative() != (!wantsRemainder && right.isNegative());
    return {isNegative ? 0 - magnitude : magnitude, left.isUnsigned};
}

Value apply(Tok operation, Value left, Value right) {
    using enum Tok;
    const bool isUnsigned = left.isUnsigned || right.isUnsigned;
    const auto order = isUnsigned ? left.bits <=> right.bits : left.asSigned() <=> right.asSigned();
    switch (operation) {
    case PipePipe: return truth(left.bits != 0 || right.bits != 0);
    case AmpAmp: return truth(left.bits != 0 && right.bits != 0);
    case Pipe: return {left.bits | right.bits, isUnsigned};
    case Caret: return {left.bits ^ right.bits, isUnsigned};
    case Amp: return {left.bits & right.bits, isUnsigned};
    case EqualEqual: return truth(std::is_eq(order));
    case BangEqual: return truth(std::is_neq(order));
    case Less: return truth(std::is_lt(order));
    case Greater: return truth(std::is_gt(order));
    case LessEqual: return truth(std::is_lteq(order));
    case GreaterEqual: return truth(std::is_gteq(order));
    case ShiftLeft:
    case ShiftRight: return shift(left, right, operation == ShiftLeft);
    case Plus: return {left.bits + right.bits, isUnsigned};
    case Minus: return {left.bits - right.bits, isUnsigned};
    case Star: return {left.bits * right.bits, isUnsigned};
    case Slash:
    case Percent: return divide(left, right, operation == Percent);
    default: return right;
    }
}

/// After its first error it sees only the end of the line, and so unwinds. `isLive` is false in an operand
/// that short-circuiting leaves out.
class Evaluator {
public:
    explicit Evaluator(const ConditionContext& context) : context_(context) {}

    bool evaluate(std::string_view directive) {
        advance();
        if (token_.kind == Tok::End)
            fail(token_.site, fmt::format("#{} with no expression", directive));
        const auto value = binary(1, true);
        if (token_.kind == Tok::RightParen)
            fail(token_.site, "missing '(' in expression");
        else if (token_.kind != Tok::End)
            fail(token_.site, fmt::format("missing binary operator before token '{}'", token_.text));
        return !hasFailed_ && value.bits != 0;
    }

private:
    void advance() { token_ = hasFailed_ ? PpToken() : context_.expander.next(); }

    Value fail(Span span, std::string_view message) {
        if (!hasFailed_)
            context_.unit.diagnostics.error(span, "{}", message);
        hasFailed_ = true;
        token_ = {};
        return {};
    }

    void expect(Tok kind, std::string_view otherwise) {
        if (token_.kind != kind)
            fail(token_.site, otherwise);
        advance();
    }

    void descend() {
        if (++depth_ > maxDepth)
            fail(token_.site, "#if expression is nested too deeply");
    }

    Value binary(int lowest, bool isLive) {
        descend();
        auto left = unary(isLive);
        while (precedenceOf(token_.kind) >= lowest) {
            const auto operation = token_;
            advance();
            left = operation.kind == Tok::Question ? choice(left.bits != 0, isLive)
                                                   : combine(left, operation, isLive);
        }
        --depth_;
        return left;
    }

    Value combine(Value left, const PpToken& operation, bool isLive) {
        const bool isDecided = operation.kind == (left.bits != 0 ? Tok::PipePipe : Tok::AmpAmp);
        const auto right = binary(precedenceOf(operation.kind) + 1, isLive && !isDecided);
        if (isLive && right.bits == 0 && (operation.kind == Tok::Slash || operation.kind == Tok::Percent))
            return fail(operation.site, "division by zero in #if");
        return apply(operation.kind, left, right);
    }

    Value choice(bool holds, bool isLive) {
        const auto first = binary(1, isLive && holds);
        expect(Tok::Colon, "'?' without following ':'");
        const auto second = binary(precedenceOf(Tok::Question), isLive && !holds);
        return {holds ? first.bits : second.bits, first.isUnsigned || second.isUnsigned};
    }

    Value unary(bool isLive) {
        const auto kind = token_.kind;
        if (kind != Tok::Plus && kind != Tok::Minus && kind != Tok::Tilde && kind != Tok::Bang)
            return primary(isLive);
        advance();
        descend();
        auto value = unary(isLive);
        --depth_;
        if (kind == Tok::Minus)
            value.bits = 0 - value.bits;
        if (kind == Tok::Tilde)
            value.bits = ~value.bits;
        return kind == Tok::Bang ? truth(value.bits == 0) : value;
    }

    Value primary(bool isLive) {
        if (token_.kind == Tok::LeftParen) {
            advance();
            const auto inner = binary(1, isLive);
            expect(Tok::RightParen, "missing ')' in expression");
            return inner;
        }
        const auto value = operand();
        advance();
        return value;
    }

    Value operand() {
        switch (token_.kind) {
        case Tok::Number: return number();
        case Tok::Character:
            return {
                static_cast<std::uint64_t>(readCharacter(token_, context_.model, context_.unit.diagnostics))};
        case Tok::Identifier: return word();
        case Tok::End: return fail(token_.site, "expected a value before the end of the #if expression");
        default:
            return fail(token_.site,
                        fmt::format("token '{}' is not valid here in an #if expression", token_.text));
        }
    }

    Value number() {
        const auto literal = readNumber(token_, context_.unit.diagnostics);
        if (literal.isFloating)
            return fail(token_.site, "floating constant in preprocessor expression");
        return {literal.integer, literal.hasUnsignedSuffix || literal.integer >> 63 != 0};
    }

    Value word() {
        if (token_.text == "defined")
            return defined();
        const auto* macro = context_.unit.names[token_.name].macro;
        if (macro && (macro->kind == Macro::Kind::HasInclude || macro->kind == Macro::Kind::HasIncludeNext))
            return hasInclude(macro->kind == Macro::Kind::HasIncludeNext);
        return {};
    }

    Value defined() {
        auto name = context_.expander.nextUnexpanded();
        const bool isEnclosed = name.kind == Tok::LeftParen;
        if (isEnclosed)
            name = context_.expander.nextUnexpanded();
        if (name.kind != Tok::Identifier)
            return fail(token_.site, "operator 'defined' requires an identifier");
        if (isEnclosed && context_.expander.nextUnexpanded().kind != Tok::RightParen)
            return fail(token_.site, "missing ')' after 'defined'");
        return truth(context_.unit.names[name.name].macro != nullptr);
    }

    Value hasInclude(bool isNext) {
        auto& expander = context_.expander;
        std::vector<PpToken> tokens;
        auto last = expander.next();
        const bool isOpen = last.kind == Tok::LeftParen;
        while (isOpen && last.kind != Tok::RightParen && last.kind != Tok::End)
            last = tokens.emplace_back(tokens.empty() ? expander.next() : expander.nextUnexpanded());
        const auto header = readHeaderName(tokens);
        if (!header || last.kind != Tok::RightParen)
            return fail(token_.site, fmt::format("{} expects (\"FILENAME\") or (<FILENAME>)", token_.text));
        return truth(context_.headers.find(*header, context_.currentFile, isNext).file != nullptr);
    }

    const ConditionContext& context_;
    PpToken token_;
    int depth_ = 0;
    bool hasFailed_ = false;
};

} // namespace

bool evaluateCondition(const PpToken& directive, std::span<const PpToken> tokens,
                       const ConditionContext& context) {
    context.expander.beginList(tokens, directive.site);
    const bool holds = Evaluator(context).evaluate(directive.text);
    context.expander.endList();
    return holds;
}

} // namespace diorama::c::pp
