// Grading a conversion, which builds nothing, and then carrying it out.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {
namespace {

/// Any base is nearer than `void*`, and that is nearer than `bool`.
constexpr int distanceToVoid = 10'000;
constexpr int distanceToBool = 20'000;

bool isNullConstant(const Expr& value) {
    const auto& type = *value.type;
    return type.pointerKind == PointerKind::Null ||
           (value.isConstant() && value.bits == 0 && type.isInteger() && !type.isBool() && !type.enumeration);
}

/// Whether `to` is `from` with more `const`, at any depth.
bool onlyAddsConst(const Type& from, const Type& to) {
    if (!includes(qualifiersOf(to), qualifiersOf(from)))
        return false;
    return sameType(from, to) || (from.isPointer() && to.isPointer() && to.qualifiers.isConst &&
                                  onlyAddsConst(*from.base, *to.base));
}

bool isPromotion(const Type& from, const Type& to) {
    if (from.isFloating())
        return from.rank == Rank::Float && to.rank == Rank::Double;
    if (from.enumeration && compatible(from, to))
        return true;
    return from.rank < Rank::Int && to.rank == Rank::Int && to.isSigned;
}

/// Stands for what the function returns.
Expr resultOf(const Overload& function) {
    return {function.result->isReference() ? ExprKind::Dereference : ExprKind::Call,
            withoutReference(function.result)};
}

} // namespace

bool CppParser::Match::beats(const Match& other) const {
    if (grade != other.grade)
        return grade < other.grade;
    if (through != other.through)
        return false;
    if (distance != other.distance)
        return distance < other.distance;
    return bindsReference == other.bindsReference && !addsConst && other.addsConst;
}

const Type* CppParser::decayed(const Type* type) {
    return types_.unqualified(parameterType(type));
}

CppParser::Match CppParser::matchPointer(const Expr& value, const Type& from, const Type& type) {
    if (isNullConstant(value))
        return {Grade::Conversion};
    if (!from.isPointer() || from.pointerKind != type.pointerKind)
        return {};
    const auto& source = *from.base;
    const auto& target = *type.base;
    if (type.pointerKind == PointerKind::Method) {
        // A member of the base is one of the derived class too.
        const auto& base = *source.parameters[0]->base;
        const auto& derived = *target.parameters[0]->base;
        completed(derived);
        auto moved = source;
        moved.parameters[0] = target.parameters[0];
        const bool fits = stepsToBase(derived, base) && offsetOfBase(*derived.record, *base.record) == 0;
        return fits && sameType(moved, target) ? Match{Grade::Conversion} : Match{};
    }
    const bool addsConst = qualifiersOf(source) != qualifiersOf(target);
    if (onlyAddsConst(source, target))
        return {Grade::Exact, 0, true};
    // Compilers still let a string lose its `const`.
    if (value.is(ExprKind::Variable) && value.symbol->text && sameType(source, target))
        return {Grade::Conversion};
    if (!includes(target.qualifiers, qualifiersOf(source)))
        return {};
    if (target.is(TypeKind::Void) && !source.is(TypeKind::Function))
        return {Grade::Conversion, distanceToVoid, addsConst};
    if (isClass(target))
        completed(source);
    const auto steps = stepsToBase(source, target);
    return steps ? Match{Grade::Conversion, *steps, addsConst} : Match{};
}

CppParser::Match CppParser::matchScalar(const Expr& value, const Type& type) {
    if (const auto* candidates = candidatesOf(value))
        return type.isPointer() && chooseByType(*candidates, type) ? Match{Grade::Exact} : Match{};
    const auto& from = *parameterType(value.type);
    if (!from.isScalar() || !type.isScalar())
        return {};
    if (sameType(from, type))
        return {Grade::Exact};
    if (type.isPointer())
        return matchPointer(value, from, type);
    if (type.enumeration || isScopedEnum(from))
        return {};
    if (from.isPointer())
        return type.isBool() && from.pointerKind != PointerKind::Null
                   ? Match{Grade::Conversion, distanceToBool}
                   : Match{};
    return {isPromotion(from, type) ? Grade::Promotion : Grade::Conversion};
}

CppParser::Match CppParser::matchList(const Expr& list, const Type* type) {
    const auto& values = list.arguments;
    auto* self = completed(*type);
    if (!self) {
        if (type->is(TypeKind::Array) || values.empty())
            return {Grade::Exact};
        return values.size() == 1 ? match(*values[0], type, true) : Match{};
    }
    if (!type->isComplete())
        return {};
    if (self->isAggregate)
        return {Grade::User};
    auto constructors = membersNamed(*self, constructorName, list.span);
    constructors.allowsUserConversions = values.size() != 1 || !isList(*values[0]);
    auto* best = choose(constructors, values).best;
    return best ? Match{.grade = Grade::User, .through = best} : Match{};
}

CppParser::Match CppParser::matchByConstructor(const Expr& value, const Type* type) {
    auto* self = completed(*type);
    if (!type->isComplete())
        return {};
    auto constructors = membersNamed(*self, constructorName, value.span);
    constructors.allowsExplicit = constructors.allowsUserConversions = false;
    auto* best = choose(constructors, {&value}).best;
    return best ? Match{.grade = Grade::User, .through = best} : Match{};
}

CppParser::Match CppParser::matchByConversion(const Expr& value, const Type* type, bool allowsExplicit) {
    Match best;
    Match bestResult;
    for (const auto* self = completed(*value.type); self; self = self->base) {
        const auto found = self->scope->names.find(conversionName);
        if (found == self->scope->names.end())
            continue;
        for (auto* function : found->second.overloads) {
            if ((function->isExplicit && !allowsExplicit) ||
                (value.type->qualifiers.isConst && !function->isConst))
                continue;
            const auto result = match(resultOf(*function), type, false);
            const bool suitsObjectBetter = best && best.through->isConst && !function->isConst;
            if (result && (result.beats(bestResult) || (suitsObjectBetter && !bestResult.beats(result)))) {
                bestResult = result;
                best = {Grade::User, static_cast<int>(result.grade), false, false, function};
            }
        }
    }
    return best;
}

CppParser::Match CppParser::matchReference(const Expr& value, const Type* target, bool allowsUser) {
    const auto wanted = qualifiersOf(*target);
    if (isClass(*target) && value.type->record != target->record)
        completed(*value.type);
    const bool isSame = sameType(*value.type, *target) && !value.type->is(TypeKind::Void);
    if (const auto steps = isSame ? 0 : stepsToBase(*value.type, *target)) {
        const bool hasAddress = isLvalue(value) && !value.isBitField();
        if (!includes(wanted, qualifiersOf(*value.type)) || (!hasAddress && !wanted.isConst))
            return {};
        return {isSame ? Grade::Exact : Grade::Conversion, *steps, wanted != qualifiersOf(*value.type), true};
    }
    if (allowsUser && isClass(*value.type))
        if (const auto converted =
                matchByConversion(value, pointerOfKind(target, PointerKind::Reference), false))
            return converted;
    return wanted.isConst ? match(value, target, allowsUser) : Match{};
}

CppParser::Match CppParser::match(const Expr& value, const Type* type, bool allowsUser) {
    const auto nesting = nest();
    if (type->isReference())
        return matchReference(value, type->base, allowsUser);
    if (isList(value))
        return allowsUser || !isClass(*type) ? matchList(value, type) : Match{};
    if (!isClass(*type) && !isClass(*value.type))
        return matchScalar(value, *type);
    completed(*value.type);
    if (const auto steps = stepsToBase(*value.type, *type))
        return {*steps == 0 ? Grade::Exact : Grade::Conversion, *steps};
    if (!allowsUser)
        return {};
    const auto constructed = isClass(*type) ? matchByConstructor(value, type) : Match{};
    return constructed ? constructed : matchByConversion(value, type, false);
}

void CppParser::failConverting(const Expr& value, const Type& type, std::string_view purpose) {
    rules_.fail(value.span, "incompatible types in {}: expected '{}' but got '{}'", purpose, describe(type),
                describe(*value.type));
}

/// With no checks, and either way between a base and a derived class.
const Expr* CppParser::convertScalar(const Expr* value, const Type* type) {
    if (const auto* candidates = candidatesOf(*value))
        return addressOfFunction(*chooseByType(*candidates, *type), value->span);
    value = rules_.rvalue(value);
    const auto& from = *value->type;
    if (from.isPointer() && type->isPointer()) {
        if (stepsToBase(*from.base, *type->base))
            return movePointer(value, type, offsetOfBase(*from.base->record, *type->base->record));
        if (stepsToBase(*type->base, *from.base))
            return movePointer(value, type,
                               -std::int64_t{offsetOfBase(*type->base->record, *from.base->record)});
    }
    return rules_.convert(value, type);
}

const Expr* CppParser::bindReference(const Expr* value, const Type* target, std::string_view purpose) {
    const auto fit = matchReference(*value, target, true);
    if (!fit)
        failConverting(*value, *pointerOfKind(target, PointerKind::Reference), purpose);
    if (fit.through && fit.through->name == conversionName)
        return bindReference(callFunction(*fit.through, value, {}, value->span), target, purpose);
    if (fit.bindsReference && isClass(*target))
        return addressOfObject(toBase(value, *target));
    if (fit.bindsReference && isLvalue(*value) && !value->isBitField())
        return addressOfObject(value);
    return addressOfObject(temporaryOf(target, {Initialiser::Style::Copy, {value}, value->span}));
}

const Expr* CppParser::convertTo(const Expr* value, const Type* type, std::string_view purpose) {
    if (type->isReference())
        return bindReference(value, type->base, purpose);
    const auto fit = match(*value, type, true);
    if (!fit)
        failConverting(*value, *type, purpose);
    if (const auto* self = classOf(*type)) {
        requireCompleteType(*type, value->span);
        // The function that it is passed to copies its bytes.
        if (!self->staysInPlace() && fit.grade != Grade::User)
            return toBase(value, *type);
        return temporaryOf(type, {Initialiser::Style::Copy, {value}, value->span});
    }
    if (isList(*value))
        return value->arguments.empty() ? rules_.convert(number(0, value->span), type)
                                        : convertTo(value->arguments[0], type, purpose);
    return convertScalar(fit.through ? callFunction(*fit.through, value, {}, value->span) : value, type);
}

/// For a built-in operator, an object gives way to the one number or pointer that it converts to.
const Expr* CppParser::toScalar(const Expr* value) {
    Overload* only = nullptr;
    for (const auto* self = completed(*value->type); self && !only; self = self->base) {
        for (auto* function : self->scope->names[conversionName].overloads) {
            const bool isCallable = function->isConst || !value->type->qualifiers.isConst;
            if (function->isExplicit || !isCallable || !withoutReference(function->result)->isScalar())
                continue;
            if (only && only->isConst == function->isConst)
                rules_.fail(value->span, "'{}' converts to several types; cast it to one",
                            describe(*value->type));
            if (!only || !function->isConst)
                only = function;
        }
    }
    return only ? callFunction(*only, value, {}, value->span) : value;
}

const Expr* CppParser::toCondition(const Expr* value) {
    if (isClass(*value->type))
        if (const auto fit = matchByConversion(*value, bool_, true))
            value = callFunction(*fit.through, value, {}, value->span);
    return rules_.condition(value);
}

/// `keyword` is `Tok::End` for a cast in C's style.
const Expr* CppParser::explicitCast(const Expr* value, const Type* type, Tok keyword, Span span) {
    const bool converts = keyword == Tok::StaticCast || keyword == Tok::End;
    if (type->is(TypeKind::Void))
        return rules_.make({ExprKind::Cast, type, span, value});
    if (type->isReference()) {
        if (converts && match(*value, type, true))
            return objectAt(rules_.convert(bindReference(value, type->base, "a cast"), type));
        if (!isLvalue(*value) && !isClass(*value->type))
            rules_.fail(span, "cannot cast a value that is not stored anywhere to '{}'", describe(*type));
        return objectAt(explicitCast(addressOfObject(value), types_.pointerTo(type->base), keyword, span));
    }
    if (isClass(*type))
        return temporaryOf(type, {Initialiser::Style::Direct, {value}, span});
    if (converts && isClass(*value->type))
        if (const auto fit = matchByConversion(*value, type, true))
            value = callFunction(*fit.through, value, {}, span);
    if (candidatesOf(*value) || isList(*value))
        return convertTo(value, type, "a cast");
    value = rules_.rvalue(value);
    const auto& from = *value->type;
    const bool betweenPointers = from.isPointer() && type->isPointer();
    if (betweenPointers && converts) {
        completed(*from.base);
        completed(*type->base);
    }
    const bool areRelated =
        betweenPointers && (stepsToBase(*from.base, *type->base) || stepsToBase(*type->base, *from.base));
    if (keyword == Tok::StaticCast && (from.isPointer() || type->isPointer()) && !areRelated &&
        !matchScalar(*value, *type) &&
        !(betweenPointers && (from.base->is(TypeKind::Void) || from.pointerKind == PointerKind::Method)))
        rules_.fail(span, "'static_cast' cannot turn '{}' into '{}'", describe(from), describe(*type));
    return rules_.cast(areRelated && converts ? convertScalar(value, type) : value, type, span);
}

} // namespace diorama::c::cpp
