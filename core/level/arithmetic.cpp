#include "core/level/arithmetic.h"

#include "core/base/characters.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <cmath>

namespace diorama {
namespace {

bool isWhole(double number) {
    return std::abs(number) < 0x1p63 && number == std::trunc(number);
}

/// After the first error, every rule gives up at once.
class Evaluator {
public:
    Evaluator(std::string_view text, std::span<const NamedValue> names, Division division)
        : rest_(text), names_(names), division_(division) {}

    tl::expected<double, std::string> evaluate() {
        const double result = bits();
        if (!trim(rest_).empty())
            fail(fmt::format("'{}' was not expected", trim(rest_)));
        if (!std::isfinite(result))
            fail("the result is too large");
        if (!error_.empty())
            return tl::unexpected(error_);
        return result;
    }

private:
    double fail(std::string reason) {
        if (error_.empty())
            error_ = std::move(reason);
        rest_ = {};
        return 0;
    }

    bool take(char symbol) {
        rest_ = trim(rest_);
        const bool found = rest_.starts_with(symbol);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    double bits() {
        double left = sum();
        while (take('|')) {
            const double right = sum();
            if (!isWhole(left) || !isWhole(right))
                return fail("| needs whole numbers");
            left = static_cast<double>(static_cast<std::int64_t>(left) | static_cast<std::int64_t>(right));
        }
        return left;
    }

    double sum() {
        for (double left = product();;) {
            if (take('+'))
                left += product();
            else if (take('-'))
                left -= product();
            else
                return left;
        }
    }

    double product() {
        for (double left = operand();;) {
            if (take('*'))
                left *= operand();
            else if (take('/'))
                left = quotient(left, operand());
            else
                return left;
        }
    }

    double quotient(double left, double right) {
        if (right == 0)
            return fail("it divides by zero");
        const bool truncate = division_ == Division::Truncating && isWhole(left) && isWhole(right);
        return truncate ? std::trunc(left / right) : left / right;
    }

    double operand() {
        constexpr int deepest = 100;
        if (++depth_ > deepest)
            return fail("it is nested too deeply");
        const double value = take('-')   ? -operand()
                             : take('+') ? operand()
                             : take('(') ? bracketed()
                                         : word();
        --depth_;
        return value;
    }

    double bracketed() {
        const double value = bits();
        return take(')') ? value : fail("a ')' is missing");
    }

    double word() {
        constexpr std::string_view delimiters = "+-*/|() \t";
        auto text = rest_.substr(0, rest_.find_first_of(delimiters));
        if (text.empty())
            return fail("a number is missing");
        // The sign in 1e-3 belongs to the number.
        if (isDigit(text.front()) && toLower(text).ends_with('e') && !parseInteger(text))
            text = rest_.substr(0, rest_.find_first_of(delimiters, text.size() + 1));
        rest_.remove_prefix(text.size());
        if (const auto number = parseReal(text))
            return *number;
        std::string known;
        for (const auto& named : names_) {
            if (equalsIgnoringCase(named.name, text))
                return static_cast<double>(named.value);
            known += (known.empty() ? " or one of " : ", ") + named.name;
        }
        return fail(fmt::format("'{}' is not a number{}", text, known));
    }

    std::string_view rest_;
    std::span<const NamedValue> names_;
    Division division_;
    std::string error_;
    int depth_ = 0;
};

} // namespace

tl::expected<double, std::string> evaluateArithmetic(std::string_view text, std::span<const NamedValue> names,
                                                     Division division) {
    return Evaluator(text, names, division).evaluate();
}

} // namespace diorama
