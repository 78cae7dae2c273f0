// Turns an initialiser into steps: stores, and calls of constructors. A place here never has effects.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {
namespace {

bool isTextFor(const Type& array, const Expr& value) {
    return array.is(TypeKind::Array) && value.is(ExprKind::Variable) && value.symbol->text &&
           array.base->isInteger() && array.base->size() == value.type->base->size();
}

} // namespace

const Expr* CppParser::parseBraces() {
    const auto nesting = nest();
    const Restore inBraces(inTemplateArguments_, false);
    Expr list{
        .kind = ExprKind::Trap, .type = listType_, .span = take().site, .message = "this list is not used"};
    while (!at(Tok::RightBrace)) {
        if (at(Tok::Dot))
            refuse(peek().site, "designated initialisers");
        list.arguments.push_back(parseAssignment());
        if (!accept(Tok::Comma))
            break;
    }
    expect(Tok::RightBrace);
    return rules_.make(std::move(list));
}

const Expr* CppParser::initialised(const Expr* place, const Initialiser& initialiser) {
    Values steps;
    initialise(place, initialiser, steps);
    return inOrder(steps, initialiser.span);
}

const Expr* CppParser::temporaryOf(const Type* type, const Initialiser& initialiser) {
    requireCompleteType(*type, initialiser.span);
    return makeTemporary(type, initialiser.span,
                         [&](const Expr* place) { return initialised(place, initialiser); });
}

void CppParser::construct(const Expr* place, Class& self, const Initialiser& initialiser, Values& steps) {
    const auto span = initialiser.span;
    // Converting an argument may construct another object, and so on.
    const Restore deeper(nesting_, nesting_ + maxNesting / 200);
    const auto nesting = nest();
    auto values = initialiser.values;
    const auto pure = std::ranges::find_if(self.virtuals, [](const Overload* each) { return each->isPure; });
    if (pure != self.virtuals.end() && !initialiser.isForBase)
        rules_.fail(span, "'{}' is abstract: it does not define '{}'", self.type->name, signatureOf(**pure));
    const bool isCopy = initialiser.style == Initialiser::Style::Copy && values.size() == 1;
    if (isCopy && values[0]->type->record != self.record) {
        const auto fit = match(*values[0], self.type, true);
        if (!fit)
            failConverting(*values[0], *self.type, "initialisation");
        if (fit.through && fit.through->name == conversionName)
            values[0] = callFunction(*fit.through, values[0], {}, span);
    }
    // A temporary is built where it is wanted, and not copied there.
    if (const auto* value = values.size() == 1 ? values[0] : nullptr;
        value && value->isTemporary && value->symbol && value->type->record == self.record &&
        !initialiser.isForBase) {
        adoptTemporary(value->symbol);
        auto& locals = function_.block->locals;
        if (const auto own = std::find(locals.rbegin(), locals.rend(), value->symbol); own != locals.rend())
            locals.erase(std::next(own).base());
        value->symbol->isIndirect = true;
        return steps.push_back(rules_.make({.kind = ExprKind::Bind,
                                            .type = value->a->type,
                                            .span = span,
                                            .a = addressOfObject(place),
                                            .b = value->a,
                                            .symbol = value->symbol}));
    }
    auto constructors = membersNamed(self, constructorName, span);
    constructors.allowsExplicit = !isCopy;
    auto& constructor = chooseOrFail(constructors, values);
    if (constructor.isDefaulted && values.empty()) {
        if (initialiser.style != Initialiser::Style::None && !self.isEmpty)
            steps.push_back(rules_.make({ExprKind::Clear, types_.voidType(), span, place}));
        if (self.needsOnlyItsTable && !self.virtuals.empty())
            steps.push_back(setTable(place, self));
        if (self.needsOnlyItsTable)
            return;
    } else if (constructor.isDefaulted && self.isPlainToCopy) {
        const auto* original =
            objectAt(convertTo(values[0], constructor.parameters[0].type, "initialisation"));
        return steps.push_back(self.isEmpty ? original : store(place, original));
    }
    steps.push_back(callFunction(constructor, place, std::move(values), span));
}

std::uint32_t CppParser::initialiseArray(const Expr* place, const Initialiser& initialiser, Values& steps) {
    const auto& type = *place->type;
    const auto span = initialiser.span;
    const auto* value = initialiser.values.empty() ? nullptr : initialiser.values[0];
    const auto* clear = rules_.make({ExprKind::Clear, types_.voidType(), span, place});
    if (value && isTextFor(type, *value)) {
        const auto length = value->type->count.value_or(0);
        if (type.count.value_or(length) < length)
            rules_.fail(value->span, "this string is too long for '{}'", describe(type));
        if (type.count > length)
            steps.push_back(clear);
        steps.push_back(rules_.make({ExprKind::Assign, value->type, span, place, value}));
        return length;
    }
    // Only an implicit copy constructor copies an array.
    if (value && (!sameType(type, *value->type) || initialiser.style != Initialiser::Style::Direct))
        rules_.fail(value->span, "an array's initial value must be a list in braces");
    const auto* element = classOf(innermostElement(type));
    if (element && !(value ? element->isPlainToCopy : element->isPlainToCreate)) {
        steps.push_back(forEachIndex(number(type.count.value_or(0), span), false, [&](const Expr* index) {
            return initialised(elementAt(place, index),
                               {initialiser.style, value ? Values{elementAt(value, index)} : Values{}, span});
        }));
    } else if (value || initialiser.style != Initialiser::Style::None) {
        steps.push_back(value ? store(place, value) : clear);
    }
    return type.count.value_or(0);
}

void CppParser::initialiseElement(const Expr* place, const Expr& list, std::size_t& next, Values& steps) {
    const auto* value = list.arguments[next];
    const auto& type = *place->type;
    const auto* self = classOf(type);
    const bool omitsBraces = self ? self->isAggregate && !self->isEmpty && !match(*value, &type, true)
                                  : type.is(TypeKind::Array) && type.size() != 0 && !isTextFor(type, *value);
    if (omitsBraces && !isList(*value)) {
        initialiseAggregate(place, list, next, steps);
        return;
    }
    ++next;
    initialise(place, {Initialiser::Style::Copy, {value}, value->span}, steps);
}

/// Takes values from `next` on, for as long as it has room.
std::uint32_t CppParser::initialiseAggregate(const Expr* place, const Expr& list, std::size_t& next,
                                             Values& steps) {
    const auto& type = *place->type;
    const Initialiser omitted{Initialiser::Style::Direct, {}, list.span};
    const auto* self = classOf(type);
    if (!self) {
        std::uint32_t count = 0;
        for (; next < list.arguments.size() && count != type.count; ++count)
            initialiseElement(elementAt(place, number(count, list.span)), list, next, steps);
        if (type.count > count) {
            const auto* rest = types_.pointerTo(types_.arrayOf(type.base, *type.count - count));
            const auto* start = rules_.binary(Operator::Add, place, number(count, list.span), list.span);
            initialise(objectAt(rules_.convert(start, rest)), omitted, steps);
        }
        return count;
    }
    if (self->record->isUnion)
        steps.push_back(rules_.make({ExprKind::Clear, types_.voidType(), list.span, place}));
    for (const auto& member : self->record->members) {
        if (member.name.empty() && member.bitWidth)
            continue;
        const auto* part = subobject(place, member);
        const auto byDefault = self->fieldInitialisers.find(member.name);
        if (next < list.arguments.size()) {
            initialiseElement(part, list, next, steps);
        } else if (byDefault != self->fieldInitialisers.end()) {
            const Detour detour(*this, byDefault->second, self->scope);
            const Restore object(this_, addressOfObject(place));
            initialise(part, parseInitialValue(member.span), steps);
        } else {
            initialise(part, omitted, steps);
        }
        if (self->record->isUnion)
            break;
    }
    return 1;
}

std::uint32_t CppParser::initialiseFromList(const Expr* place, const Expr& list, bool isForBase,
                                            Values& steps) {
    const auto& type = *place->type;
    const auto& values = list.arguments;
    auto* self = classOf(type);
    const bool isWhole =
        values.size() == 1 && (isTextFor(type, *values[0]) || stepsToBase(*values[0]->type, type));
    if (isWhole || (self ? !self->isAggregate : !type.is(TypeKind::Array))) {
        const Initialiser inner{Initialiser::Style::Direct, values, list.span, isForBase};
        return self ? (construct(place, *self, inner, steps), 1) : initialise(place, inner, steps);
    }
    std::size_t next = 0;
    const auto count = initialiseAggregate(place, list, next, steps);
    if (next < values.size())
        rules_.fail(values[next]->span, "too many values for '{}'", describe(type));
    return count;
}

std::uint32_t CppParser::initialise(const Expr* place, const Initialiser& initialiser, Values& steps) {
    const auto& type = *place->type;
    const auto& values = initialiser.values;
    auto* self = completed(type);
    if (values.size() == 1 && isList(*values[0]) && !type.isReference())
        return initialiseFromList(place, *values[0], initialiser.isForBase, steps);
    if (self) {
        construct(place, *self, initialiser, steps);
        return 1;
    }
    if (values.size() > 1)
        rules_.fail(values[1]->span, "too many values for '{}'", describe(type));
    if (type.is(TypeKind::Array))
        return initialiseArray(place, initialiser, steps);
    if (values.empty() && type.isReference())
        rules_.fail(initialiser.span, "a reference needs something to refer to");
    if (initialiser.style == Initialiser::Style::None)
        return 1;
    const auto* value = values.empty() ? rules_.convert(number(0, initialiser.span), &type) : values[0];
    if (type.isReference() && isList(*value) && value->arguments.size() == 1 &&
        match(*value->arguments[0], &type, false))
        value = value->arguments[0];
    if (initialiser.style == Initialiser::Style::Direct && isClass(*value->type) && !type.isReference())
        value = explicitCast(value, &type, Tok::StaticCast, initialiser.span);
    steps.push_back(store(place, convertTo(value, &type, "initialisation")));
    return 1;
}

} // namespace diorama::c::cpp
