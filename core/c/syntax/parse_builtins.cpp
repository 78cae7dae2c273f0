// The built-ins that take types, must be constants or touch the frame. The others are plain library
// functions.
#include "core/base/words.h"
#include "core/c/syntax/constants.h"
#include "core/c/syntax/parser.h"

#include <limits>

namespace diorama::c {
namespace {

constexpr std::string_view prefix = "__builtin_";
constexpr std::uint32_t variadicSlotBytes = 8;

std::optional<std::size_t> argumentCount(std::string_view name) {
    static const std::map<std::string_view, std::size_t> counts{
        {"inf", 0},        {"inff", 0},   {"huge_val", 0}, {"huge_valf", 0}, {"unreachable", 0},
        {"trap", 0},       {"nan", 1},    {"nanf", 1},     {"alloca", 1},    {"va_end", 1},
        {"constant_p", 1}, {"expect", 2}, {"va_copy", 2},  {"va_start", 2},  {"choose_expr", 3}};
    const auto found = counts.find(name);
    return found == counts.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

/// An address whose first name, if nothing declares it, is that of an array of words defined elsewhere.
const Expr* Parser::parseExternal() {
    expect(Tok::LeftParen);
    std::size_t ahead = 0;
    while (at(Tok::Amp, ahead) || at(Tok::LeftParen, ahead))
        ++ahead;
    if (const auto& name = peek(ahead); name.kind == Tok::Identifier && !names_.find(name.name).exists()) {
        const auto* word = types_.qualified(types_.word(false), {.isConst = true});
        declareLinked({.storage = Tok::Extern}, {&name, name.site, types_.arrayOf(word, std::nullopt)})
            ->isImplicit = true;
    }
    const auto* address = parseAssignment();
    expect(Tok::RightParen);
    return address;
}

const Expr* Parser::parseOffsetof(Span span) {
    expect(Tok::LeftParen);
    const auto* object =
        rules_.dereference(rules_.constant(types_.pointerTo(parseTypeName()), 0, span), span);
    expect(Tok::Comma);
    const auto& name = expect(Tok::Identifier);
    const auto* member = parsePostfix(rules_.member(object, name.text, name.site));
    expect(Tok::RightParen);
    return rules_.convert(rules_.addressOf(member, span), types_.word(false));
}

const Expr* Parser::parseVariadicArgument(Span span) {
    expect(Tok::LeftParen);
    const auto* list = parseAssignment();
    expect(Tok::Comma);
    const auto* type = parseTypeName();
    expect(Tok::RightParen);
    if (!list->type->isPointer() || !type->isComplete())
        rules_.fail(span, "'va_arg' needs a 'va_list' and a complete type");
    const auto* step = rules_.constant(types_.word(true), roundUp(type->size(), variadicSlotBytes), span);
    const auto* slot = rules_.update(ExprKind::PostUpdate, Operator::Add, list, step, span);
    return rules_.dereference(rules_.convert(slot, types_.pointerTo(type)), span);
}

const Expr* Parser::builtinCall(std::string_view name, const std::vector<const Expr*>& arguments, Span span) {
    const auto* nothing = types_.voidType();
    if (name == "unreachable" || name == "trap")
        return rules_.make(
            {.kind = ExprKind::Trap,
             .type = nothing,
             .span = span,
             .message = name == "trap"
                            ? "reached '__builtin_trap'"
                            : "reached code that '__builtin_unreachable' marked as never reached"});
    if (name == "alloca")
        return rules_.make({ExprKind::Allocate, types_.pointerTo(nothing), span,
                            rules_.coerce(arguments[0], types_.word(false), "'alloca'")});
    if (name == "va_start") {
        if (!function_.body || !function_.body->variadicArguments)
            rules_.fail(span, "'va_start' needs a function that takes '...'");
        return rules_.assign(arguments[0], rules_.variable(function_.body->variadicArguments, span), span);
    }
    if (name == "va_copy")
        return rules_.assign(arguments[0], arguments[1], span);
    if (name == "va_end")
        return rules_.cast(arguments[0], nothing, span);
    if (name == "constant_p")
        return rules_.constant(types_.intType(), arguments[0]->isConstant() ? 1 : 0, span);
    if (name == "expect")
        return rules_.cast(arguments[0], types_.arithmetic(Rank::Long), span);
    if (name == "choose_expr") {
        if (!arguments[0]->isConstant())
            rules_.fail(arguments[0]->span, "expected a constant integer");
        return arguments[isTrue(*arguments[0]) ? 1 : 2];
    }
    using Limits = std::numeric_limits<double>;
    const auto value = name.starts_with("nan") ? Limits::quiet_NaN() : Limits::infinity();
    const bool isFloat = name.ends_with('f') && name != "inf";
    return rules_.constant(types_.arithmetic(isFloat ? Rank::Float : Rank::Double),
                           std::bit_cast<std::uint64_t>(value), span);
}

const Expr* Parser::parseBuiltin() {
    const auto text = peek().text;
    const auto span = peek().site;
    if (function_.symbol && (text == "__func__" || text == "__FUNCTION__" || text == "__PRETTY_FUNCTION__"))
        return stringLiteral(std::string(function_.symbol->name), types_.plainChar(), take().site);
    const auto name = text.starts_with(prefix) ? text.substr(prefix.size()) : "";
    const auto expected = argumentCount(name);
    if (!expected && name != "offsetof" && name != "va_arg" && name != "types_compatible_p" &&
        name != "external")
        return nullptr;
    take();
    if (name == "external")
        return parseExternal();
    if (expected) {
        const auto arguments = parseArguments();
        if (arguments.size() != *expected)
            rules_.fail(span, "'{}' takes {}, not {}", text,
                        counted(static_cast<std::int64_t>(*expected), "argument"), arguments.size());
        return builtinCall(name, arguments, span);
    }
    if (name != "types_compatible_p")
        return name == "offsetof" ? parseOffsetof(span) : parseVariadicArgument(span);
    expect(Tok::LeftParen);
    const auto* left = parseTypeName();
    expect(Tok::Comma);
    const auto* right = parseTypeName();
    expect(Tok::RightParen);
    return rules_.constant(types_.intType(), compatible(*left, *right) ? 1 : 0, span);
}

} // namespace diorama::c
