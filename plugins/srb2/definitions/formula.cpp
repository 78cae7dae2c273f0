#include "plugins/srb2/definitions/formula.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "plugins/srb2/lua/arithmetic.h"
#include "plugins/srb2/lua/parser.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace diorama::srb2 {
namespace {

using lua::Operator;

/// Locals that double each other would otherwise make text without end, and a SOC line has a limit.
constexpr std::size_t longestFormula = 800;

/// Two minus signs in a row would start a comment.
std::string operandAfter(Operator op, const Formula& operand) {
    const bool clashes = spellingOf(op) == "-" && operand.text.starts_with('-');
    return clashes || operand.precedence <= precedenceOf(op) ? bracketed(operand).text : operand.text;
}

std::string spellLength(std::int32_t value) {
    constexpr int finestFraction = 64;
    const auto common = std::gcd(std::int64_t{value}, std::int64_t{fracunit});
    const auto count = value / common;
    if (value == 0 || fracunit / common > finestFraction || count >= 0x8000 || count < -0x8000)
        return std::to_string(value);
    return common == fracunit ? fmt::format("{}*FRACUNIT", count)
                              : fmt::format("{}*FRACUNIT/{}", count, fracunit / common);
}

std::string spellFlags(std::uint32_t bits) {
    static const auto flags = constantsStartingWith("MF_");
    std::vector<std::string> parts;
    for (const auto& [name, mask] : flags)
        if (bits & mask) {
            parts.push_back(name);
            bits &= ~mask;
        }
    if (bits != 0)
        parts.push_back(fmt::format("{:#x}", bits));
    return parts.empty() ? "0" : joinList(parts, "|");
}

} // namespace

Formula plainNumber(std::int32_t value) {
    return {value, std::to_string(value), value < 0 ? precedenceOf(Operator::Negate) : Formula::whole};
}

Formula bracketed(Formula inside) {
    return {inside.value, '(' + std::move(inside.text) + ')'};
}

bool isArithmetic(Operator op) {
    return (op >= Operator::Add && op <= Operator::Power) || op == Operator::Negate || op == Operator::BitNot;
}

Formula applyUnary(Operator op, const Formula& operand) {
    const auto result = calculate(op, operand.value, 0);
    if (operand.text.size() > longestFormula)
        return plainNumber(result);
    return {result, std::string(spellingOf(op)) + operandAfter(op, operand), precedenceOf(op)};
}

std::optional<Formula> applyBinary(Operator op, const Formula& left, const Formula& right) {
    if (dividesByZero(op, right.value))
        return std::nullopt;
    const auto value = calculate(op, left.value, right.value);
    // In SOC, `^` starts an escape.
    if (op == Operator::BitXor || op == Operator::Power ||
        left.text.size() + right.text.size() > longestFormula)
        return plainNumber(value);
    return Formula{value,
                   fmt::format("{}{}{}",
                               left.precedence < precedenceOf(op) ? bracketed(left).text : left.text,
                               spellingOf(op), operandAfter(op, right)),
                   precedenceOf(op)};
}

tl::expected<Formula, Note> evaluate(const Definitions& definitions, const lua::Expression& expression,
                                     const Resolve& resolve) {
    using Kind = lua::Expression::Kind;
    if (expression.kind == Kind::Number)
        return Formula{expression.number, expression.text};
    if (const auto known = resolve && expression.operands.empty() ? resolve(expression) : std::nullopt)
        return *known;
    if (expression.kind == Kind::Name) {
        if (const auto constant = findConstant(definitions, expression.text))
            return Formula{constant->second, constant->first};
        return tl::unexpected(Note{expression.span, whyUnknown(expression.text)});
    }
    const bool operates = expression.kind == Kind::Unary || expression.kind == Kind::Binary;
    if (expression.kind != Kind::Brackets && !(operates && isArithmetic(expression.op)))
        return tl::unexpected(Note{expression.span, "this is not arithmetic on numbers and names"});
    auto left = evaluate(definitions, expression.operands.front(), resolve);
    if (!left)
        return left;
    if (expression.kind != Kind::Binary)
        return operates ? applyUnary(expression.op, *left) : bracketed(*left);
    auto right = evaluate(definitions, expression.operands.back(), resolve);
    if (!right)
        return right;
    if (auto result = applyBinary(expression.op, *left, *right))
        return *result;
    return tl::unexpected(Note{expression.span, "this divides by zero"});
}

tl::expected<Formula, Note> evaluateSoc(const Definitions& definitions, std::string_view text, Span start) {
    if (text.find_first_of("^\\") != std::string_view::npos)
        return tl::unexpected(
            Note{start, "in SOC, '^' and '\\' start text escapes, which are not arithmetic"});
    const auto tree = lua::parseExpression(text, start);
    if (!tree)
        return tl::unexpected(Note{tree.error().span, tree.error().message});
    return evaluate(definitions, *tree);
}

std::string spell(const Definitions& definitions, Meaning meaning, std::int32_t value) {
    if (const auto* names = namesOf(definitions, meaning); names && names->find(names->name(value)) == value)
        return names->name(value);
    if (meaning == Meaning::Frame && value >= 0 && value < 26)
        return {static_cast<char>('A' + value)};
    if (meaning == Meaning::Length || (meaning == Meaning::Number && value % fracunit == 0))
        return spellLength(value);
    return meaning == Meaning::Flags ? spellFlags(value) : std::to_string(value);
}

std::string spellingOf(const Definitions& definitions, Entry entry, std::size_t key) {
    const auto* setting = findSetting(definitions, entry, key);
    return setting && !setting->formula.empty()
               ? setting->formula
               : spell(definitions, keysOf(entry.kind)[key].meaning, valueOf(definitions, entry, key));
}

std::optional<UnitCount> findUnitCount(std::string_view text) {
    const auto tree = lua::parseExpression(text, {});
    if (!tree || tree->kind != lua::Expression::Kind::Binary)
        return std::nullopt;
    for (const int side : {0, 1}) {
        const auto& count = tree->operands[side];
        const auto& other = tree->operands[1 - side];
        const auto unit = other.kind == lua::Expression::Kind::Name ? toUpper(other.text) : "";
        const bool scales = tree->op == Operator::Multiply
                                ? unit == "FRACUNIT" || unit == "FU"
                                : tree->op == Operator::ShiftLeft && side == 0 && unit == "FRACBITS";
        if (scales && count.kind == lua::Expression::Kind::Number)
            return UnitCount{count.span.offset, count.span.length};
    }
    return std::nullopt;
}

} // namespace diorama::srb2
