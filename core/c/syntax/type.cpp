#include "core/c/syntax/type.h"

#include "core/c/allowance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::c {
namespace {

std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    return (hash ^ value) * 0x100000001B3 + 0x9E3779B97F4A7C15;
}

bool compatibleWithQualifiers(const Type& left, const Type& right) {
    return left.qualifiers == right.qualifiers && compatible(left, right);
}

bool compatibleParameters(const Type& left, const Type& right) {
    if (!left.hasPrototype || !right.hasPrototype)
        return !left.isVariadic && !right.isVariadic;
    return left.isVariadic == right.isVariadic &&
           std::ranges::equal(left.parameters, right.parameters,
                              [](const Type* a, const Type* b) { return compatible(*a, *b); });
}

std::string describeParameters(const Type& function) {
    std::string list;
    for (const auto* parameter : function.parameters)
        list += (list.empty() ? "" : ", ") + describe(*parameter);
    if (function.isVariadic)
        list += ", ...";
    return list.empty() && function.hasPrototype ? "void" : list;
}

std::string describeAround(const Type& type, const std::string& inner) {
    const auto qualifiers = fmt::format("{}{}", type.qualifiers.isConst ? "const " : "",
                                        type.qualifiers.isVolatile ? "volatile " : "");
    if (!type.name.empty())
        return qualifiers + type.name + (inner.empty() ? "" : " ") + inner;
    if (type.isPointer())
        return describeAround(*type.base, (type.isReference() ? "&" : "*") + qualifiers + inner);
    const auto grouped = inner.starts_with('*') || inner.starts_with('&') ? "(" + inner + ")" : inner;
    if (type.is(TypeKind::Function))
        return describeAround(*type.base, fmt::format("{}({})", grouped, describeParameters(type)));
    return describeAround(*type.base,
                          fmt::format("{}[{}]", grouped, type.count ? std::to_string(*type.count) : ""));
}

std::uint32_t alignmentIn(const Member& member, const Packing& packing) {
    const auto natural = packing.packed || member.packed ? 1 : member.type->alignment();
    const auto asked = std::max(natural, member.alignment);
    return packing.maxAlignment != 0 ? std::min(asked, packing.maxAlignment) : asked;
}

/// A bit-field may not span more units of its type's alignment than the type itself does.
std::uint64_t startOfBitField(std::uint64_t bit, const Member& member, const Packing& packing) {
    const std::uint64_t unit = member.type->alignment() * std::uint64_t{8};
    if (member.bitWidth == 0U)
        return roundUp(bit, unit);
    if (member.alignment != 0)
        bit = roundUp(bit, member.alignment * std::uint64_t{8});
    if (packing.packed || member.packed || packing.maxAlignment != 0)
        return bit;
    return bit % unit + *member.bitWidth > member.type->size() * std::uint64_t{8} ? roundUp(bit, unit) : bit;
}

} // namespace

bool Type::isComplete() const {
    if (is(TypeKind::Array))
        return count || variableBytes;
    return is(TypeKind::Record) ? record->isComplete : isScalar();
}

std::uint32_t Type::size() const {
    if (is(TypeKind::Array))
        return count.value_or(0) * base->size();
    return is(TypeKind::Record) ? record->size : std::max(scalarBytes, 1U);
}

std::uint32_t Type::alignment() const {
    if (ownAlignment != 0)
        return ownAlignment;
    if (is(TypeKind::Array))
        return base->alignment();
    return is(TypeKind::Record) ? record->alignment : 1;
}

bool compatible(const Type& left, const Type& right) {
    Allowance::spendSteps(1);
    if (&left == &right)
        return true;
    if (left.kind != right.kind)
        return false;
    switch (left.kind) {
    case TypeKind::Void: return true;
    case TypeKind::Integer:
    case TypeKind::Floating:
        return left.rank == right.rank && left.isSigned == right.isSigned &&
               left.isPlainChar == right.isPlainChar;
    case TypeKind::Pointer: return compatibleWithQualifiers(*left.base, *right.base);
    case TypeKind::Array:
        return (!left.count || !right.count || left.count == right.count) &&
               compatible(*left.base, *right.base);
    case TypeKind::Function: return compatible(*left.base, *right.base) && compatibleParameters(left, right);
    case TypeKind::Record: return left.record == right.record;
    }
    return false;
}

std::string describe(const Type& type) {
    return describeAround(type, "");
}

std::uint64_t layoutOf(const Type& type) {
    if (type.is(TypeKind::Record))
        return type.record->layout;
    if (type.is(TypeKind::Array))
        return mix(layoutOf(*type.base), type.count.value_or(0));
    return mix(mix(static_cast<std::uint64_t>(type.kind), type.scalarBytes), type.isSigned ? 1 : 0);
}

bool layOut(Record& record, const Packing& packing) {
    std::uint64_t end = 0;
    record.alignment = std::max(packing.minAlignment, 1U);
    for (auto& member : record.members) {
        const auto alignment = alignmentIn(member, packing);
        auto bit = record.isUnion ? 0 : end;
        bit = member.bitWidth ? startOfBitField(bit, member, packing)
                              : roundUp(bit, alignment * std::uint64_t{8});
        member.offset = static_cast<std::uint32_t>(bit / 8);
        member.bitShift = bit % 8;
        end = std::max(end,
                       bit + (member.bitWidth ? *member.bitWidth : member.type->size() * std::uint64_t{8}));
        if (!member.bitWidth || !member.name.empty())
            record.alignment = std::max(record.alignment, alignment);
        record.layout =
            mix(mix(mix(record.layout, bit), layoutOf(*member.type)), member.bitWidth.value_or(0));
        record.layout = mix(record.layout, std::hash<std::string>{}(member.name));
    }
    const auto size = roundUp(roundUp(end, 8) / 8, record.alignment);
    record.isComplete = size <= maxObjectBytes;
    record.size = record.isComplete ? static_cast<std::uint32_t>(size) : 0;
    record.layout = mix(record.layout, size);
    return record.isComplete;
}

Types::Types(const DataModel& model) : model_(model), void_(add({.name = "void"})) {
    const std::array<std::pair<std::string, std::uint32_t>, 9> basics{
        {{"_Bool", 1},
         {"char", 1},
         {"short", 2},
         {"int", model.intBytes},
         {"long", 4},
         {"long long", 8},
         {"float", 4},
         {"double", 8},
         {"long double", model.longDoubleBytes}}};
    for (const auto& [name, bytes] : basics) {
        const auto rank = static_cast<Rank>(arithmetic_.size() / 2);
        const bool hasSigns = rank > Rank::Bool && rank < Rank::Float;
        Type type{.kind = rank < Rank::Float ? TypeKind::Integer : TypeKind::Floating,
                  .name = hasSigns ? "unsigned " + name : name,
                  .rank = rank,
                  .scalarBytes = bytes,
                  .ownAlignment = std::min<std::uint32_t>(bytes, model.maxAlignment)};
        arithmetic_.push_back(add(type));
        type.name = rank == Rank::Char ? "signed char" : name;
        type.isSigned = hasSigns;
        arithmetic_.push_back(add(type));
    }
    auto* plain = add(*arithmetic(Rank::Char, model.charIsSigned));
    plain->name = "char";
    plain->isPlainChar = true;
    char_ = plain;
}

const Type* Types::arithmetic(Rank rank, bool isSigned) const {
    return arithmetic_[static_cast<std::size_t>(rank) * 2 + (isSigned ? 1 : 0)];
}

const Type* Types::word(bool isSigned) const {
    return arithmetic(model_.intBytes == 4 ? Rank::Int : Rank::Long, isSigned);
}

const Type* Types::pointerTo(const Type* base) {
    return add({.kind = TypeKind::Pointer,
                .scalarBytes = 4,
                .ownAlignment = std::min<std::uint32_t>(4, model_.maxAlignment),
                .base = base});
}

const Type* Types::arrayOf(const Type* element, std::optional<std::uint32_t> count) {
    return add({.kind = TypeKind::Array, .base = element, .count = count});
}

const Type* Types::qualified(const Type* type, Qualifiers more) {
    if ((type->qualifiers | more) == type->qualifiers)
        return type;
    auto* copy = add(*type);
    if (type->is(TypeKind::Array)) {
        copy->base = qualified(type->base, more);
        copy->name.clear();
    } else {
        copy->qualifiers = type->qualifiers | more;
    }
    return copy;
}

const Type* Types::unqualified(const Type* type) {
    if (type->qualifiers == Qualifiers{})
        return type;
    auto* copy = add(*type);
    copy->qualifiers = {};
    return copy;
}

Type* Types::add(Type type) {
    Allowance::spendBytes(sizeof(Type) + type.name.size() + type.parameters.size() * sizeof(void*));
    if (type.base)
        type.depth = type.base->depth + 1;
    for (const auto* parameter : type.parameters)
        type.depth = std::max(type.depth, parameter->depth + 1);
    return &types_.emplace_back(std::move(type));
}

Record* Types::addRecord() {
    Allowance::spendBytes(sizeof(Record));
    return &records_.emplace_back();
}

} // namespace diorama::c
