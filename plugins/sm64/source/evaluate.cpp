#include "plugins/sm64/source/evaluate.h"

#include "core/c/preprocess/literals.h"
#include "plugins/sm64/source/tables.h"
#include "plugins/sm64/source/token_lists.h"

#include <cmath>

namespace diorama::sm64 {
namespace {

using c::Tok;

constexpr int maxDepth = 200;
/// Whole numbers up to here are exact in a double.
constexpr double largest = 9e15;

struct Number {
    double value = 0;
    bool isFloating = false;

    std::int64_t whole() const { return static_cast<std::int64_t>(value); }
};

Number integer(std::int64_t value) {
    return {static_cast<double>(value)};
}

int precedenceOf(Tok kind) {
    switch (kind) {
    case Tok::Pipe: return 1;
    case Tok::Caret: return 2;
    case Tok::Amp: return 3;
    case Tok::ShiftLeft:
    case Tok::ShiftRight: return 4;
    case Tok::Plus:
    case Tok::Minus: return 5;
    case Tok::Star:
    case Tok::Slash:
    case Tok::Percent: return 6;
    default: return 0;
    }
}

Number combine(Tok op, Number left, Number right) {
    const bool isFloating = left.isFloating || right.isFloating;
    const auto shift = right.whole() & 31;
    switch (op) {
    case Tok::Pipe: return integer(left.whole() | right.whole());
    case Tok::Caret: return integer(left.whole() ^ right.whole());
    case Tok::Amp: return integer(left.whole() & right.whole());
    case Tok::ShiftLeft: return {std::ldexp(left.value, static_cast<int>(shift))};
    case Tok::ShiftRight: return integer(left.whole() >> shift);
    case Tok::Plus: return {left.value + right.value, isFloating};
    case Tok::Minus: return {left.value - right.value, isFloating};
    case Tok::Star: return {left.value * right.value, isFloating};
    case Tok::Slash:
        return {isFloating ? left.value / right.value : std::trunc(left.value / right.value), isFloating};
    default: return {std::fmod(left.value, right.value)};
    }
}

std::optional<Number> cast(std::string_view type, Number number) {
    const auto whole = number.whole();
    const std::map<std::string_view, std::int64_t> results{
        {"s8", static_cast<std::int8_t>(whole)},   {"u8", static_cast<std::uint8_t>(whole)},
        {"s16", static_cast<std::int16_t>(whole)}, {"u16", static_cast<std::uint16_t>(whole)},
        {"s32", static_cast<std::int32_t>(whole)}, {"u32", static_cast<std::uint32_t>(whole)},
        {"int", static_cast<std::int32_t>(whole)}};
    if (const auto found = results.find(type); found != results.end())
        return integer(found->second);
    return type == "f32" ? std::optional(Number{number.value, true}) : std::nullopt;
}

class Evaluator {
public:
    Evaluator(std::span<const c::Token> tokens, const Enumerators& enumerators)
        : rest_(tokens), enumerators_(enumerators) {}

    std::optional<std::int64_t> whole() {
        const auto number = binary(1, 0);
        return number && rest_.empty() ? std::optional(number->whole()) : std::nullopt;
    }

private:
    Tok kind(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead].kind : Tok::End; }

    const c::Token& take() {
        const auto& token = rest_.front();
        rest_ = rest_.subspan(1);
        return token;
    }

    static std::optional<Number> inRange(Number number) {
        return std::abs(number.value) < largest ? std::optional(number) : std::nullopt;
    }

    std::optional<Number> binary(int lowest, int depth) {
        auto left = unary(depth);
        while (left && precedenceOf(kind()) >= lowest) {
            const auto op = take().kind;
            const auto right = binary(precedenceOf(op) + 1, depth);
            left = right ? inRange(combine(op, *left, *right)) : std::nullopt;
        }
        return left;
    }

    std::optional<Number> parenthesised(int depth) {
        if (kind(1) == Tok::RightParen && cast(rest_[0].text, {})) {
            const auto type = take().text;
            take();
            const auto operand = unary(depth);
            return operand ? cast(type, *operand) : std::nullopt;
        }
        const auto inner = binary(1, depth);
        if (kind() != Tok::RightParen)
            return std::nullopt;
        take();
        return inner;
    }

    std::optional<Number> named(std::string_view name) const {
        const auto own = enumerators_.find(name);
        const auto value = own != enumerators_.end() ? own->second : findConstant(name);
        return value ? std::optional(integer(*value)) : std::nullopt;
    }

    static std::optional<Number> literal(const c::Token& token) {
        Diagnostics problems;
        const auto number = c::readNumber(token, problems);
        if (problems.hasErrors())
            return std::nullopt;
        return inRange(
            {number.isFloating ? number.floating : static_cast<double>(number.integer), number.isFloating});
    }

    std::optional<Number> unary(int depth) {
        if (rest_.empty() || depth > maxDepth)
            return std::nullopt;
        const auto& token = take();
        if (token.kind == Tok::Number)
            return literal(token);
        if (token.kind == Tok::Identifier)
            return named(token.text);
        if (token.kind == Tok::LeftParen)
            return parenthesised(depth + 1);
        const auto operand = unary(depth + 1);
        if (!operand || token.kind == Tok::Plus)
            return operand;
        if (token.kind == Tok::Minus)
            return Number{-operand->value, operand->isFloating};
        return token.kind == Tok::Tilde ? std::optional(integer(~operand->whole())) : std::nullopt;
    }

    std::span<const c::Token> rest_;
    const Enumerators& enumerators_;
};

} // namespace

std::optional<std::int64_t> evaluate(std::span<const c::Token> tokens, const Enumerators& enumerators) {
    return Evaluator(tokens, enumerators).whole();
}

std::vector<std::string_view> readEnumerators(std::span<const c::Token> body, Enumerators& enumerators) {
    std::vector<std::string_view> names;
    std::optional<std::int64_t> next = 0;
    for (const auto part : splitAtCommas(body)) {
        if (part.size() > 2)
            next = evaluate(part.subspan(2), enumerators);
        if (next && !part.empty())
            enumerators[names.emplace_back(part[0].text)] = (*next)++;
    }
    return names;
}

} // namespace diorama::sm64
