#include "core/c/debug/watch.h"

#include "core/c/preprocess/lexer.h"
#include "core/c/syntax/type.h"

#include <charconv>
#include <cstdlib>
#include <utility>

namespace diorama::c {
namespace {

constexpr int mostOperands = 100;

const Types& numberTypes() {
    static const Types types{DataModel{}};
    return types;
}

Datum wholeNumber(std::uint64_t bits) {
    return {.type = numberTypes().arithmetic(Rank::LongLong), .bits = bits};
}

Datum realNumber(double number) {
    return {.type = numberTypes().arithmetic(Rank::Double), .bits = std::bit_cast<std::uint64_t>(number)};
}

/// 0 for what is no binary operator.
int precedenceOf(Tok kind) {
    switch (kind) {
    case Tok::Pipe: return 1;
    case Tok::Amp: return 2;
    case Tok::ShiftLeft:
    case Tok::ShiftRight: return 3;
    case Tok::Plus:
    case Tok::Minus: return 4;
    case Tok::Star:
    case Tok::Slash: return 5;
    default: return 0;
    }
}

template <class Number>
Number calculate(Tok op, Number left, Number right) {
    return op == Tok::Plus ? left + right : op == Tok::Minus ? left - right : left * right;
}

/// Throws a `Fault` at whatever it cannot do.
class WatchReader {
public:
    WatchReader(std::string_view text, const Inspector& inspector, const LookUp& lookUp)
        : lexer_(text, unit_), inspector_(inspector), lookUp_(lookUp), next_(lexer_.next()) {}

    Datum readAll() {
        const auto datum = readExpression();
        if (next_.kind != Tok::End)
            refuse();
        return datum;
    }

private:
    Token take() { return std::exchange(next_, lexer_.next()); }
    bool accept(Tok kind) { return next_.kind == kind && (take(), true); }
    Token expect(Tok kind) {
        if (next_.kind != kind)
            refuse();
        return take();
    }
    [[noreturn]] void refuse() const {
        throw Fault(next_.kind == Tok::End ? "the expression is not complete"
                                           : fmt::format("a watch cannot have '{}' here", next_.text));
    }

    std::int64_t integerOf(const Datum& datum) const {
        if (!datum.type->isInteger())
            throw Fault(fmt::format("'{}' is not a whole number", describe(*datum.type)));
        return static_cast<std::int64_t>(inspector_.load(datum));
    }
    double realOf(const Datum& datum) const {
        return datum.type->isFloating() ? std::bit_cast<double>(inspector_.load(datum))
                                        : static_cast<double>(integerOf(datum));
    }

    Datum combine(Tok op, const Datum& left, const Datum& right) const {
        if ((left.type->isFloating() || right.type->isFloating()) &&
            precedenceOf(op) >= precedenceOf(Tok::Plus))
            return realNumber(op == Tok::Slash ? realOf(left) / realOf(right)
                                               : calculate(op, realOf(left), realOf(right)));
        const auto first = integerOf(left), second = integerOf(right);
        const auto bits = static_cast<std::uint64_t>(first);
        switch (op) {
        case Tok::Pipe: return wholeNumber(first | second);
        case Tok::Amp: return wholeNumber(first & second);
        case Tok::ShiftLeft: return wholeNumber(bits << (second & 63));
        case Tok::ShiftRight: return wholeNumber(first >> (second & 63));
        case Tok::Slash:
            if (second == 0)
                throw Fault("division by zero");
            return wholeNumber(second == -1 ? 0 - bits : first / second);
        default: return wholeNumber(calculate<std::uint64_t>(op, bits, second));
        }
    }

    Datum readExpression(int weakest = 1) {
        auto left = readUnary();
        while (precedenceOf(next_.kind) >= weakest) {
            const auto op = take().kind;
            left = combine(op, left, readExpression(precedenceOf(op) + 1));
        }
        return left;
    }

    Datum readUnary() {
        if (++operands_ > mostOperands)
            throw Fault("the expression is too long");
        if (accept(Tok::Star))
            return follow(readUnary());
        if (accept(Tok::Minus))
            return combine(Tok::Minus, wholeNumber(0), readUnary());
        for (auto datum = readPrimary();;) {
            if (datum.type->isReference())
                datum = inspector_.target(datum);
            if (accept(Tok::Dot) || accept(Tok::Arrow))
                datum = readMember(datum.type->isPointer() ? follow(datum) : datum);
            else if (accept(Tok::LeftBracket))
                datum = readElement(datum);
            else
                return datum;
        }
    }

    Datum follow(const Datum& pointer) const {
        if (!pointer.type->isPointer() && !pointer.type->is(TypeKind::Array))
            throw Fault(fmt::format("'{}' is not a pointer or an array", describe(*pointer.type)));
        return inspector_.target(pointer);
    }

    Datum readMember(const Datum& record) {
        const auto name = expect(Tok::Identifier).text;
        if (const auto member = memberOf(record, name))
            return *member;
        throw Fault(fmt::format("'{}' has no member '{}'", describe(*record.type), name));
    }

    Datum readElement(const Datum& array) {
        auto element = follow(array);
        const auto index = integerOf(readExpression());
        expect(Tok::RightBracket);
        if (const auto count = array.type->count; count && (index < 0 || index >= *count))
            throw Fault(fmt::format("index {} is outside an array of {}", index, *count));
        if (index != 0)
            element = {array.type->base,
                       *element.address + static_cast<Address>(index) * array.type->base->size()};
        return element;
    }

    Datum readPrimary() {
        if (accept(Tok::LeftParen)) {
            const auto inner = readExpression();
            expect(Tok::RightParen);
            return inner;
        }
        if (next_.kind == Tok::Number) {
            const std::string digits(take().text);
            return digits.find('.') == std::string::npos
                       ? wholeNumber(std::strtoull(digits.c_str(), nullptr, 0))
                       : realNumber(realFrom(digits));
        }
        std::string name(expect(Tok::Identifier).text);
        while (accept(Tok::Colon)) {
            expect(Tok::Colon);
            name.append("::").append(expect(Tok::Identifier).text);
        }
        if (const auto datum = lookUp_(name))
            return *datum;
        throw Fault(fmt::format("there is no variable '{}' here", name));
    }

    static double realFrom(std::string_view digits) {
        double number = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return number;
    }

    pp::Unit unit_;
    pp::Lexer lexer_;
    const Inspector& inspector_;
    const LookUp& lookUp_;
    Token next_;
    int operands_ = 0;
};

} // namespace

tl::expected<Datum, std::string> evaluateWatch(std::string_view text, const Inspector& inspector,
                                               const LookUp& lookUp) try {
    return WatchReader(text, inspector, lookUp).readAll();
} catch (const Fault& fault) {
    return tl::unexpected<std::string>(fault.what());
} catch (const pp::Abandoned&) {
    return tl::unexpected<std::string>("this is not an expression");
}

} // namespace diorama::c
