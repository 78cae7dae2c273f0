// Finds a function template's arguments by laying its parameters' types over those of a call.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {

bool CppParser::isDependent(const Type& type) const {
    if (const auto* self = classOf(type))
        return self->isDependent;
    return type.variableBytes || (type.base && isDependent(*type.base)) ||
           std::ranges::any_of(type.parameters, [&](const Type* each) { return isDependent(*each); });
}

bool CppParser::isDependent(const TemplateArgument& argument) const {
    return argument.type ? isDependent(*argument.type) : !argument.value->isConstant();
}

bool CppParser::unifyValue(const Symbol* placeholder, const Expr* actual, Deduction& deduction) {
    for (auto at = deduction.written; at < std::min(deduction.arguments.size(), placeholders_.size()); ++at) {
        if (placeholders_[at].second != placeholder)
            continue;
        const auto* earlier = std::exchange(deduction.arguments[at].value, actual);
        return !earlier || earlier->bits == actual->bits;
    }
    return true;
}

/// What does not depend on a parameter passes here, and is checked once the instance is made.
bool CppParser::unify(const Type* pattern, const Type* actual, Deduction& deduction) {
    if (!isDependent(*pattern))
        return true;
    const auto* self = classOf(*pattern);
    if (self && self->placeholder) {
        if (*self->placeholder < deduction.written || *self->placeholder >= deduction.arguments.size())
            return true;
        const auto had = actual->qualifiers;
        const Qualifiers left{had.isConst && !pattern->qualifiers.isConst,
                              had.isVolatile && !pattern->qualifiers.isVolatile};
        actual = types_.qualified(types_.unqualified(actual), left);
        const auto* earlier = std::exchange(deduction.arguments[*self->placeholder].type, actual);
        return !earlier || (sameType(*earlier, *actual) && earlier->qualifiers == actual->qualifiers);
    }
    if (self && !self->origin)
        return true;
    if (self) {
        const auto* other = classOf(*actual);
        if (other && other->origin != self->origin)
            completed(*actual);
        while (other && other->origin != self->origin)
            other = other->base;
        return other &&
               std::ranges::equal(self->arguments, other->arguments, [&](const auto& a, const auto& b) {
                   return a.type ? unify(a.type, b.type, deduction)
                                 : unifyValue(a.value->symbol, b.value, deduction);
               });
    }
    if (pattern->kind != actual->kind || pattern->pointerKind != actual->pointerKind)
        return false;
    if (pattern->variableBytes &&
        !unifyValue(pattern->variableBytes, number(actual->count.value_or(0), {}), deduction))
        return false;
    return unify(pattern->base, actual->base, deduction) &&
           std::ranges::equal(pattern->parameters, actual->parameters,
                              [&](const Type* a, const Type* b) { return unify(a, b, deduction); });
}

bool CppParser::deduceFrom(const Type* parameter, const Type* argument, Deduction& deduction) {
    if (argument == listType_ || argument == pendingType_)
        return true;
    argument = withoutReference(argument);
    if (parameter->isReference())
        return unify(parameter->base, argument, deduction);
    return unify(parameter, decayed(argument), deduction);
}

/// Null if the arguments do not fit.
Overload* CppParser::deduce(Template& pattern, const Name& name, const std::vector<const Type*>& arguments) {
    Deduction deduction{name.arguments.value_or(TemplateArguments{})};
    deduction.written = deduction.arguments.size();
    if (deduction.written > pattern.declaration.parameters.size())
        return nullptr;
    deduction.arguments.resize(pattern.declaration.parameters.size());
    const auto& parameters = pattern.pattern->parameters;
    for (std::size_t at = 0; at < std::min(parameters.size(), arguments.size()); ++at)
        if (!deduceFrom(parameters[at].type, arguments[at], deduction))
            return nullptr;
    if (!completeArguments(pattern.declaration, deduction.arguments))
        return nullptr;
    return instantiate(pattern, deduction.arguments, name.span);
}

/// Of two instances: whether whatever suits the left one's template suits the right one's too.
bool CppParser::isAtLeastAsSpecial(const Overload& left, const Overload& right) {
    Deduction deduction{TemplateArguments(right.arguments.size())};
    return std::ranges::equal(right.origin->pattern->parameters, left.origin->pattern->parameters,
                              [&](const FunctionParameter& general, const FunctionParameter& special) {
                                  const auto* wanted = withoutReference(general.type);
                                  const auto* given = withoutReference(special.type);
                                  return isDependent(*wanted)
                                             ? unify(wanted, types_.unqualified(given), deduction)
                                             : sameType(*wanted, *given);
                              });
}

} // namespace diorama::c::cpp
