// How C++ types and functions relate to each other, and how keys spell them.
#pragma once

#include "core/c/cpp/entities.h"

namespace diorama::c::cpp {

/// Ignores the outermost qualifiers. Unlike `compatible`, it tells enums and references apart.
bool sameType(const Type& left, const Type& right);
/// An array has those of its elements.
Qualifiers qualifiersOf(const Type& type);
bool includes(Qualifiers more, Qualifiers fewer);
const Type& innermostElement(const Type& type);
inline bool isClass(const Type& type) {
    return type.is(TypeKind::Record);
}
inline const Type* withoutReference(const Type* type) {
    return type->isReference() ? type->base : type;
}

/// How many steps of inheritance lead from one class to the other: 0 if they are the same.
std::optional<int> stepsToBase(const Type& derived, const Type& base);
std::uint32_t offsetOfBase(const Record& derived, const Record& base);

/// With every typedef resolved, so that all units agree.
std::string spell(const Type& type);
std::string spell(const TemplateArguments& arguments);
/// Such as "hit(const Sensor*,int) const".
std::string signatureOf(const Overload& function);
/// Such as "Actor::hit".
std::string nameOf(const Overload& function);
bool sameParameters(const Overload& left, const Overload& right);

/// Whether it names an object that outlives the expression.
bool isLvalue(const Expr& value);

} // namespace diorama::c::cpp
