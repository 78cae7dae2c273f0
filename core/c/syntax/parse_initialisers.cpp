// Flattens an initialiser into the parts that it sets. Within one pair of braces, a path leads from the
// braced object down to the subobject whose turn it is; that is all that designators and omitted braces move.
#include "core/c/allowance.h"
#include "core/c/preprocess/literals.h"
#include "core/c/syntax/parser.h"

#include <algorithm>

namespace diorama::c {

class Parser::InitialiserParser {
public:
    struct Object {
        const Type* type = nullptr;
        std::uint32_t offset = 0;
        const Member* bitField = nullptr;
    };

    InitialiserParser(Parser& parser, bool isStatic)
        : parser_(parser), rules_(parser.rules_), isStatic_(isStatic) {}

    std::vector<InitialPart> parts;

    /// Gives the number of elements that it sets, if the object is an array.
    std::uint32_t parse(const Object& object) {
        if (parser_.at(Tok::LeftBrace))
            return parseBraces(object);
        const auto* value = parser_.parseAssignment();
        if (object.type->is(TypeKind::Array) && !takesWhole(*object.type, *value))
            rules_.fail(value->span, "an array's initial value must be a list in braces");
        return set(object, value);
    }

private:
    struct Step {
        Object aggregate;
        std::uint32_t index = 0;
    };
    using Path = std::vector<Step>;
    /// From "[first ... last]": the value goes to `copies` elements before the last one too.
    struct Repeat {
        std::uint32_t stride = 0;
        std::uint32_t copies = 0;
    };
    static constexpr std::size_t maxParts = 1 << 22;
    /// So many elements of a table keep their origins, whatever they are.
    static constexpr std::uint32_t elementsWithOrigins = 256;
    static constexpr std::size_t shortestRun = 16;

    static bool takesWhole(const Type& type, const Expr& value) {
        if (type.is(TypeKind::Array))
            return value.is(ExprKind::Variable) && value.symbol->text && type.base->isInteger() &&
                   type.base->size() == value.type->base->size();
        return !type.is(TypeKind::Record) || compatible(type, *value.type);
    }

    /// Passes over padding bits; false if the aggregate has no more to set.
    static bool settle(Step& step) {
        const auto& type = *step.aggregate.type;
        if (type.is(TypeKind::Array))
            return !type.count || step.index < *type.count;
        const auto& members = type.record->members;
        while (step.index < members.size() && members[step.index].bitWidth &&
               members[step.index].name.empty())
            ++step.index;
        return step.index < members.size();
    }

    /// False once the braced object itself is full.
    static bool advance(Path& path) {
        for (;; path.pop_back()) {
            auto& step = path.back();
            const auto* record = step.aggregate.type->record;
            step.index = record && record->isUnion ? static_cast<std::uint32_t>(record->members.size())
                                                   : step.index + 1;
            if (settle(step))
                return true;
            if (path.size() == 1)
                return false;
        }
    }

    Object current(const Path& path) {
        const auto& [aggregate, index] = path.back();
        if (const auto* record = aggregate.type->record) {
            const auto& member = record->members[index];
            return {member.type, aggregate.offset + member.offset, member.bitWidth ? &member : nullptr};
        }
        const auto* element = aggregate.type->base;
        if (aggregate.offset + (index + std::uint64_t{1}) * element->size() > maxObjectBytes)
            rules_.fail(parser_.peek().site, "this array is too large");
        return {element, aggregate.offset + index * element->size()};
    }

    /// Setting an aggregate again starts it afresh.
    void forget(const Object& object) {
        if (object.offset >= end_)
            return;
        Allowance::spendSteps(parts.size() / 8);
        std::erase_if(parts, [&](const InitialPart& part) {
            return part.offset - object.offset < object.type->size();
        });
    }

    void append(const InitialPart& part) {
        if (parts.size() >= maxParts)
            rules_.fail(part.value->span, "this initialiser sets more than {} values", maxParts);
        Allowance::spendBytes(2 * sizeof(InitialPart));
        parts.push_back(part);
        end_ = std::max(end_, part.offset + part.type->size());
    }

    std::uint32_t set(const Object& object, const Expr* value) {
        if (object.type->is(TypeKind::Array)) {
            const auto length = value->type->count.value_or(0);
            const auto count = object.type->count.value_or(length);
            if (count + 1 < length)
                parser_.diagnostics_.warning(value->span, "this string is too long for '{}'",
                                             describe(*object.type));
            forget(object);
            append({object.offset, parser_.types_.arrayOf(object.type->base, std::min(count, length)),
                    nullptr, value});
            return count;
        }
        // A long table of constants would otherwise make a type for each.
        if (std::exchange(lastType_, object.type) != object.type)
            lastUnqualified_ = parser_.types_.unqualified(object.type);
        value = rules_.coerce(value, lastUnqualified_, "initialisation");
        if (object.type->is(TypeKind::Record))
            forget(object);
        // A static object may start from a compound literal, as in GCC.
        if (value->is(ExprKind::Variable) && value->type->is(TypeKind::Record) &&
            value->symbol->name.empty() && value->symbol->initial) {
            for (auto part : *value->symbol->initial) {
                part.offset += object.offset;
                append(part);
            }
        } else {
            append({object.offset, object.type, object.bitField, value});
        }
        return 1;
    }

    void parseIndex(Path& path, std::vector<Repeat>& repeats) {
        const auto& type = *path.back().aggregate.type;
        const auto span = parser_.take().site;
        if (!type.is(TypeKind::Array))
            rules_.fail(span, "'{}' is not an array", describe(type));
        const auto first = parser_.parseIntegerConstant()->bits;
        const auto last = parser_.accept(Tok::Ellipsis) ? parser_.parseIntegerConstant()->bits : first;
        parser_.expect(Tok::RightBracket);
        if (first > last || last >= type.count.value_or(maxObjectBytes))
            rules_.fail(span, "this index is outside '{}'", describe(type));
        path.back().index = static_cast<std::uint32_t>(last);
        repeats.push_back({type.base->size(), static_cast<std::uint32_t>(last - first)});
    }

    void parseMemberName(Path& path) {
        parser_.accept(Tok::Dot);
        const auto& name = parser_.expect(Tok::Identifier);
        const auto& type = *path.back().aggregate.type;
        const auto members = type.record ? findMember(*type.record, name.text) : std::vector<const Member*>{};
        if (members.empty())
            rules_.fail(name.site, "'{}' has no member named '{}'", describe(type), name.text);
        for (const auto* member : members) {
            if (member != members.front())
                path.push_back({current(path)});
            path.back().index =
                static_cast<std::uint32_t>(member - path.back().aggregate.type->record->members.data());
        }
    }

    bool atDesignator() const { return parser_.at(Tok::Dot) || parser_.at(Tok::LeftBracket); }

    /// False, with nothing taken, if there is none.
    bool parseDesignation(Path& path, std::vector<Repeat>& repeats) {
        const bool isOldStyle = parser_.at(Tok::Identifier) && parser_.at(Tok::Colon, 1);
        if (!isOldStyle && !atDesignator())
            return false;
        path.resize(1);
        for (;; path.push_back({current(path)})) {
            if (parser_.at(Tok::LeftBracket))
                parseIndex(path, repeats);
            else
                parseMemberName(path);
            if (!atDesignator())
                break;
        }
        parser_.accept(isOldStyle ? Tok::Colon : Tok::Assign);
        return true;
    }

    void parseElement(Path& path) {
        if (parser_.at(Tok::LeftBrace)) {
            parseBraces(current(path));
            return;
        }
        const auto* value = parser_.parseAssignment();
        while (!takesWhole(*current(path).type, *value)) {
            path.push_back({current(path)});
            if (!settle(path.back()))
                return;
        }
        set(current(path), value);
    }

    /// A repeated value is computed once: its first part keeps it in a local for the others.
    const Expr* valueForCopies(InitialPart& part) {
        if (!part.value->hasEffects || !parser_.function_.block)
            return part.value;
        if (part.value->is(ExprKind::Assign) && part.value->a->is(ExprKind::Variable))
            return part.value->a;
        auto* held = rules_.temporary(parser_.types_.unqualified(part.type));
        parser_.function_.block->locals.push_back(held);
        part.value = rules_.assign(rules_.variable(held, part.value->span), part.value, part.value->span);
        return part.value->a;
    }

    void repeatFrom(std::size_t first, const std::vector<Repeat>& repeats) {
        for (const auto& repeat : repeats) {
            const auto end = parts.size();
            for (std::uint32_t copy = 1; copy <= repeat.copies && first < end; ++copy)
                for (auto at = first; at < end; ++at) {
                    auto part = parts[at];
                    part.value = valueForCopies(parts[at]);
                    part.offset -= copy * repeat.stride;
                    append(part);
                }
        }
    }

    void skipExcess() {
        parser_.diagnostics_.warning(parser_.peek().site,
                                     "this value is ignored: the object is already full");
        const auto nesting = parser_.nest();
        for (int depth = 0; depth > 0 || !(parser_.at(Tok::Comma) || parser_.at(Tok::RightBrace));) {
            if (parser_.at(Tok::End))
                parser_.failExpecting("'}'");
            const auto kind = parser_.take().kind;
            depth += static_cast<int>(kind == Tok::LeftBrace || kind == Tok::LeftParen) -
                     static_cast<int>(kind == Tok::RightBrace || kind == Tok::RightParen);
        }
    }

    /// How many tokens from `ahead` on are an integer that no macro names, with its sign and its comma.
    std::size_t lengthOfBareNumber(std::size_t ahead) const {
        const std::size_t sign = parser_.at(Tok::Minus, ahead) ? 1 : 0;
        const auto& number = parser_.peek(ahead + sign);
        const bool isHexadecimal = number.text.starts_with("0x");
        const auto digits = number.text.substr(isHexadecimal ? 2 : 0);
        const auto isDigit = [&](char digit) {
            return (digit >= '0' && digit <= '9') ||
                   (isHexadecimal && (digit | 32) >= 'a' && (digit | 32) <= 'f');
        };
        const bool isBare = number.kind == Tok::Number && number.macro.empty() && !digits.empty() &&
                            digits.size() <= 8 && std::ranges::all_of(digits, isDigit);
        return isBare && parser_.at(Tok::Comma, ahead + sign + 1) ? sign + 2 : 0;
    }

    /// Collision, animations and pictures are thousands of bytes or halves, and a node for each would be
    /// most of a compile. So a run of bare numbers far into such a table becomes one string, but for its
    /// last.
    void packRun(Step& step) {
        const auto& [type, offset, bitField] = step.aggregate;
        if (!isStatic_ || step.index < elementsWithOrigins || !type->is(TypeKind::Array) ||
            !type->base->isInteger() || type->base->isBool() || type->base->size() > 2)
            return;
        const auto size = type->base->size();
        const std::size_t room = type->count.value_or((maxObjectBytes - offset) / size) - step.index;
        std::size_t count = 0;
        for (std::size_t ahead = 0, length = 0; count < room && (length = lengthOfBareNumber(ahead)) != 0;
             ahead += length)
            ++count;
        if (count < shortestRun)
            return;
        const auto span = parser_.peek().site;
        std::string bytes;
        for (; count > 1; --count) {
            const bool isNegative = parser_.accept(Tok::Minus);
            const auto magnitude = readNumber(parser_.take(), parser_.diagnostics_).integer;
            for (std::uint32_t byte = 0; byte < size; ++byte)
                bytes += static_cast<char>((isNegative ? 0 - magnitude : magnitude) >> byte * 8);
            parser_.take();
        }
        const auto packed = static_cast<std::uint32_t>(bytes.size() / size);
        Allowance::spendBytes(sizeof(Symbol) + 2 * bytes.size());
        append({offset + step.index * size, parser_.types_.arrayOf(type->base, packed), nullptr,
                parser_.stringLiteral(std::move(bytes), type->base, span)});
        step.index += packed;
    }

    std::uint32_t parseList(const Object& object) {
        Path path{{object}};
        std::uint32_t count = 0;
        for (bool hasRoom = settle(path.front()); !parser_.at(Tok::RightBrace);) {
            std::vector<Repeat> repeats;
            if (hasRoom && path.size() == 1)
                packRun(path.front());
            if (parseDesignation(path, repeats) || hasRoom) {
                const bool isRepeated = std::ranges::any_of(repeats, [](Repeat r) { return r.copies != 0; });
                if (isRepeated && current(path).type->isAggregate())
                    forget(current(path));
                const auto first = parts.size();
                parseElement(path);
                repeatFrom(first, repeats);
                count = std::max(count, path.front().index + 1);
                hasRoom = advance(path);
            } else {
                skipExcess();
            }
            if (!parser_.accept(Tok::Comma))
                break;
        }
        return count;
    }

    std::uint32_t parseBraces(const Object& object) {
        const auto nesting = parser_.nest();
        parser_.take();
        const auto& type = *object.type;
        const bool isBracedString = type.is(TypeKind::Array) && type.base->isInteger() &&
                                    parser_.at(Tok::String) && !parser_.at(Tok::LeftBracket, 1);
        std::uint32_t count = 0;
        if (type.isAggregate() && !isBracedString) {
            forget(object);
            count = parseList(object);
        } else if (parser_.at(Tok::RightBrace)) {
            set(object, rules_.constant(parser_.types_.intType(), 0, parser_.peek().site));
        } else {
            count = parse(object);
            while (parser_.accept(Tok::Comma) && !parser_.at(Tok::RightBrace))
                skipExcess();
        }
        parser_.expect(Tok::RightBrace);
        return count;
    }

    Parser& parser_;
    Semantics& rules_;
    bool isStatic_;
    std::uint32_t end_ = 0;
    const Type* lastType_ = nullptr;
    const Type* lastUnqualified_ = nullptr;
};

void Parser::parseInitialiser(Symbol* symbol) {
    const auto* type = symbol->type;
    if (!type->is(TypeKind::Array))
        requireComplete(*symbol);
    InitialiserParser initialiser(*this, !symbol->isLocal());
    const auto count = initialiser.parse({type});
    if (type->is(TypeKind::Array) && !type->count)
        symbol->type = types_.arrayOf(type->base, count);
    for (const auto& part : initialiser.parts)
        if (symbol->isLocal() && !part.bitField && part.offset + part.type->size() > symbol->type->size())
            rules_.fail(part.value->span, "only a static object can give its flexible array values");
    symbol->initial = std::move(initialiser.parts);
}

} // namespace diorama::c
