// `new` and `delete`.
#include "core/c/cpp/parser.h"

namespace diorama::c::cpp {
namespace {

/// An array whose elements need destroying keeps their number in so many bytes before them.
constexpr std::int64_t countBytes = 8;
constexpr std::uint32_t largestRequest = 0x7FFFFFF0;

} // namespace

/// A class's own operator comes before the global one.
const Expr* CppParser::callAllocator(std::string_view name, const Type& type, Values arguments, Span span) {
    if (auto* self = classOf(innermostElement(type))) {
        if (const auto own = membersNamed(*self, name, span); !own.overloads.empty()) {
            auto& function = chooseOrFail(own, arguments);
            return callFunction(function, nullptr, std::move(arguments), span);
        }
    }
    return callGlobal(name, std::move(arguments), span);
}

const Expr* CppParser::newObject(const Type* type, Values placement, const Initialiser& initialiser) {
    const auto span = initialiser.span;
    requireCompleteType(*type, span);
    placement.insert(placement.begin(), rules_.sizeOf(type, span));
    const auto* block = callAllocator("operator new", *type, std::move(placement), span);
    return holding(rules_.convert(block, types_.pointerTo(type)), [&](const Expr* address) {
        return rules_.sequence(initialised(objectAt(address), initialiser), address);
    });
}

const Expr* CppParser::newArray(const Type* element, const Expr* count, Values placement,
                                const Initialiser& initialiser) {
    const auto span = initialiser.span;
    requireCompleteType(*element, span);
    const bool isListed = !initialiser.values.empty() && !initialiser.values[0]->arguments.empty();
    if (isListed && !count->isConstant())
        refuse(span, "a list of values for a 'new' array whose size is not constant");
    const auto* pointer = types_.pointerTo(element);
    const auto* word = types_.word(false);
    const auto spare = needsDestroying(*element) ? countBytes : 0;
    const auto fill = [&](const Expr* first, const Expr* held) {
        if (isListed) {
            const auto* whole =
                types_.pointerTo(types_.arrayOf(element, static_cast<std::uint32_t>(count->bits)));
            return initialised(objectAt(rules_.convert(first, whole)), initialiser);
        }
        const auto* self = classOf(innermostElement(*element));
        if (initialiser.style == Initialiser::Style::None && (!self || self->isPlainToCreate))
            return inOrder({}, span);
        return forEachIndex(held, false, [&](const Expr* index) {
            return initialised(elementAt(first, index), {initialiser.style, {}, span});
        });
    };
    return holding(convertTo(count, word, "the size of an array"), [&](const Expr* held) {
        // A size that would wrap round must still be too large.
        const auto* most = rules_.constant(word, largestRequest / std::max(element->size(), 1U), span);
        const auto* asked = rules_.choose(rules_.binary(Operator::Less, held, most, span), held, most, span);
        const auto* bytes = rules_.binary(Operator::Multiply, asked, rules_.sizeOf(element, span), span);
        placement.insert(placement.begin(), rules_.binary(Operator::Add, bytes, number(spare, span), span));
        const auto* block = callAllocator("operator new[]", *element, std::move(placement), span);
        return holding(movePointer(block, pointer, spare), [&](const Expr* first) {
            Values steps{fill(first, held)};
            if (spare != 0)
                steps.push_back(store(objectAt(movePointer(first, types_.pointerTo(word), -spare)), held));
            return rules_.sequence(inOrder(steps, span), first);
        });
    });
}

const Expr* CppParser::parseNew() {
    const auto span = take().site;
    auto placement = at(Tok::LeftParen) && !startsTypeName(1) ? parseValues() : Values{};
    const bool isInParentheses = accept(Tok::LeftParen);
    const auto* type = isInParentheses ? parseTypeName() : parseTypeWithPointers();
    if (isInParentheses)
        expect(Tok::RightParen);
    std::vector<Layer> sizes;
    while (at(Tok::LeftBracket))
        sizes.push_back({parseArraySuffix()});
    for (; sizes.size() > 1; sizes.pop_back())
        type = applyLayer(type, sizes.back());
    const auto initialiser = at(Tok::Assign) ? Initialiser{.span = span} : parseInitialValue(span);
    if (sizes.empty() && type->is(TypeKind::Array))
        return newArray(type->base, number(type->count.value_or(0), span), std::move(placement), initialiser);
    if (sizes.empty())
        return newObject(type, std::move(placement), initialiser);
    if (!sizes[0].count)
        rules_.fail(span, "a 'new' array needs its size");
    return newArray(type, sizes[0].count, std::move(placement), initialiser);
}

const Expr* CppParser::parseDelete() {
    const auto span = take().site;
    const bool isArray = accept(Tok::LeftBracket);
    if (isArray)
        expect(Tok::RightBracket);
    const auto* pointer = rules_.rvalue(toScalar(parsePrefixed()));
    if (!pointer->type->isPointer())
        rules_.fail(span, "'delete' needs a pointer, not '{}'", describe(*pointer->type));
    const auto& type = *pointer->type->base;
    completed(type);
    return holding(pointer, [&](const Expr* held) {
        Values steps;
        const auto* block = held;
        if (needsDestroying(type) && isArray) {
            block = movePointer(held, types_.pointerTo(types_.word(false)), -countBytes);
            steps.push_back(forEachIndex(objectAt(block), true, [&](const Expr* index) {
                return destroy(elementAt(held, index), span);
            }));
        } else if (needsDestroying(type) && isClass(type)) {
            steps.push_back(callFunction(*classOf(type)->destructor, objectAt(held), {}, span));
        }
        steps.push_back(callAllocator(isArray ? "operator delete[]" : "operator delete", type,
                                      {rules_.convert(block, types_.pointerTo(types_.voidType()))}, span));
        return rules_.make(
            {ExprKind::Choose, types_.voidType(), span, held, inOrder(steps, span), number(0, span)});
    });
}

} // namespace diorama::c::cpp
