#include "core/c/cpp/relations.h"

#include "core/c/allowance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::c::cpp {
namespace {

bool sameWithQualifiers(const Type& left, const Type& right) {
    return left.qualifiers == right.qualifiers && sameType(left, right);
}

std::string spellArithmetic(const Type& type) {
    constexpr std::array names{"bool",      "char",  "short",  "int",        "long",
                               "long long", "float", "double", "long double"};
    std::string name = names.at(static_cast<std::size_t>(type.rank));
    if (type.isPlainChar || type.isBool() || type.isFloating())
        return name;
    if (!type.isSigned)
        return "unsigned " + name;
    return type.rank == Rank::Char ? "signed char" : name;
}

std::string spellBare(const Type& type) {
    switch (type.kind) {
    case TypeKind::Void: return "void";
    case TypeKind::Record: return type.record->linkName;
    case TypeKind::Array: return fmt::format("{}[{}]", spell(*type.base), type.count.value_or(0));
    case TypeKind::Pointer: {
        constexpr std::array marks{"*", "&", "{null}", "::*"};
        return spell(*type.base) + marks.at(static_cast<std::size_t>(type.pointerKind));
    }
    case TypeKind::Function: {
        std::string list;
        for (const auto* parameter : type.parameters)
            list += (list.empty() ? "" : ",") + spellBare(*parameter);
        return fmt::format("{}({}{})", spell(*type.base), list, type.isVariadic ? "..." : "");
    }
    default: return type.enumeration ? type.enumeration->linkName : spellArithmetic(type);
    }
}

std::string ownName(const Overload& function) {
    if (function.name == conversionName)
        return "operator " + spell(*function.result);
    return std::string(function.name == constructorName ? function.owner()->name : function.name);
}

} // namespace

bool sameType(const Type& left, const Type& right) {
    Allowance::spendSteps(1);
    if (left.kind != right.kind || left.pointerKind != right.pointerKind ||
        left.enumeration != right.enumeration)
        return false;
    switch (left.kind) {
    case TypeKind::Pointer: return sameWithQualifiers(*left.base, *right.base);
    case TypeKind::Array: return left.count == right.count && sameType(*left.base, *right.base);
    case TypeKind::Function:
        return left.isVariadic == right.isVariadic && sameType(*left.base, *right.base) &&
               std::ranges::equal(left.parameters, right.parameters,
                                  [](const Type* a, const Type* b) { return sameType(*a, *b); });
    default: return compatible(left, right);
    }
}

const Type& innermostElement(const Type& type) {
    return type.is(TypeKind::Array) ? innermostElement(*type.base) : type;
}

Qualifiers qualifiersOf(const Type& type) {
    return innermostElement(type).qualifiers;
}

bool includes(Qualifiers more, Qualifiers fewer) {
    return (more | fewer) == more;
}

std::optional<int> stepsToBase(const Type& derived, const Type& base) {
    int steps = 0;
    for (const auto* record = derived.record; record; record = record->base, ++steps)
        if (record == base.record)
            return steps;
    return std::nullopt;
}

std::uint32_t offsetOfBase(const Record& derived, const Record& base) {
    return &derived == &base ? 0 : derived.baseOffset + offsetOfBase(*derived.base, base);
}

std::string spell(const Type& type) {
    auto text = spellBare(type);
    Allowance::spendSteps(text.size() / 16);
    if (type.qualifiers.isVolatile)
        text = type.isPointer() ? text + "volatile" : "volatile " + text;
    if (type.qualifiers.isConst)
        text = type.isPointer() ? text + "const" : "const " + text;
    return text;
}

std::string spell(const TemplateArguments& arguments) {
    std::string list;
    for (const auto& [type, value] : arguments) {
        list += list.empty() ? "" : ",";
        if (type)
            list += spell(*type);
        else if (value->isConstant())
            list += std::to_string(value->integer());
        else
            list += value->symbol ? value->symbol->name : "?";
    }
    return "<" + list + ">";
}

std::string signatureOf(const Overload& function) {
    std::string list;
    for (const auto& parameter : function.parameters)
        list += (list.empty() ? "" : ",") + spellBare(*parameter.type);
    return fmt::format("{}{}({}{}){}", ownName(function), function.origin ? spell(function.arguments) : "",
                       list, function.isVariadic ? "..." : "", function.isConst ? " const" : "");
}

std::string nameOf(const Overload& function) {
    const auto owner = function.name == destructorName ? function.owner()->name : "";
    return fmt::format("{}{}{}", function.hasCLinkage ? "" : function.home->prefix, ownName(function), owner);
}

bool sameParameters(const Overload& left, const Overload& right) {
    Allowance::spendSteps(1);
    return left.isVariadic == right.isVariadic && left.isConst == right.isConst &&
           (left.name != conversionName || sameType(*left.result, *right.result)) &&
           std::ranges::equal(left.parameters, right.parameters,
                              [](const auto& a, const auto& b) { return sameType(*a.type, *b.type); });
}

bool isLvalue(const Expr& value) {
    switch (value.kind) {
    case ExprKind::Constant: return value.symbol != nullptr;
    case ExprKind::Variable:
    case ExprKind::Assign:
    case ExprKind::Update: return true;
    case ExprKind::Dereference: return !value.isTemporary;
    case ExprKind::Member: return isLvalue(*value.a);
    case ExprKind::Sequence:
    case ExprKind::Bind: return isLvalue(*value.b);
    case ExprKind::Choose: return isLvalue(*value.b) && isLvalue(*value.c);
    default: return false;
    }
}

} // namespace diorama::c::cpp
