#include "exporters/wla/expression.h"

#include "core/base/text.h"
#include "exporters/wla/lines.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace diorama::wla {
namespace {

constexpr std::size_t longestExpression = 500;

struct Operator {
    std::string_view text;
    int binding;
};
constexpr std::array<Operator, 8> operators{
    {{"|", 1}, {"&", 2}, {"<<", 3}, {">>", 3}, {"+", 4}, {"-", 4}, {"*", 5}, {"/", 5}}};

struct Problem {
    std::string text;
};

class Evaluator {
public:
    Evaluator(std::string_view text, const Names& names) : whole_(text), rest_(text), names_(names) {}

    Number run() {
        if (whole_.size() > longestExpression)
            refuse();
        const auto result = binary(0);
        if (!trim(rest_).empty())
            refuse();
        return result;
    }

private:
    [[noreturn]] void refuse() const {
        throw Problem{fmt::format("cannot read '{}' as a number", whole_.substr(0, 40))};
    }

    bool accept(std::string_view text) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(text))
            return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    Number binary(int weakest) {
        auto left = unary();
        for (;;) {
            const auto* found = std::ranges::find_if(operators, [&](const Operator& known) {
                return known.binding > weakest && accept(known.text);
            });
            if (found == operators.end())
                return left;
            const auto right = binary(found->binding);
            left = {apply(found->text[0], left.value, right.value),
                    found->binding == 4 && left.isAddress != right.isAddress};
        }
    }

    static std::uint32_t apply(char sign, std::uint32_t left, std::uint32_t right) {
        switch (sign) {
        case '|': return left | right;
        case '&': return left & right;
        case '<': return left << right % 32;
        case '>': return left >> right % 32;
        case '+': return left + right;
        case '-': return left - right;
        case '*': return left * right;
        default:
            if (right == 0)
                throw Problem{"this divides by zero"};
            return left / right;
        }
    }

    Number unary() {
        if (accept("-"))
            return {0 - unary().value};
        if (accept("~"))
            return {~unary().value};
        for (const auto& [sign, shift] : {std::pair{"<", 0}, std::pair{">", 8}, std::pair{":", 16}})
            if (accept(sign))
                return {unary().value >> shift & 0xFF};
        if (!accept("("))
            return word();
        const auto inner = binary(0);
        if (!accept(")"))
            refuse();
        return inner;
    }

    Number word() {
        const int base = accept("$") || accept("0x") ? 16 : accept("%") ? 2 : 10;
        auto length = nameLength(rest_);
        while (rest_.substr(length).starts_with('.'))
            length += 1 + nameLength(rest_.substr(length + 1));
        auto text = rest_.substr(0, length);
        rest_.remove_prefix(length);
        // A size after the operand only chooses how the instruction is encoded.
        if (const auto size = toLower(text.substr(std::max<std::size_t>(length, 2) - 2));
            size == ".b" || size == ".w" || size == ".l")
            text.remove_suffix(2);
        if (text.empty())
            refuse();
        if (base == 10 && (text[0] < '0' || text[0] > '9')) {
            if (const auto known = names_(text))
                return *known;
            throw Problem{fmt::format("'{}' is not defined", text)};
        }
        Number number;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number.value, base);
        if (error != std::errc() || end != text.data() + text.size())
            refuse();
        return number;
    }

    std::string_view whole_;
    std::string_view rest_;
    const Names& names_;
};

} // namespace

std::optional<Number> evaluate(std::string_view text, const Names& names, std::string& problem) {
    try {
        return Evaluator(text, names).run();
    } catch (const Problem& found) {
        problem = found.text;
        return std::nullopt;
    }
}

} // namespace diorama::wla
