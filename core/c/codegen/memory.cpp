// Addresses, loads, stores and assignments.
#include "core/c/codegen/function_compiler.h"

namespace diorama::c {
namespace {

constexpr int loadsPerMode = 6;
constexpr int storesPerMode = 5;

/// Counted from `LoadS8`, in the order of the opcode table.
int loadFamily(std::uint32_t bytes, bool isSigned) {
    if (bytes >= 4)
        return bytes == 4 ? 4 : 5;
    return (bytes == 1 ? 0 : 2) + (isSigned ? 0 : 1);
}

/// Counted from `Store8`.
int storeFamily(std::uint32_t bytes, bool isFloating) {
    if (bytes == 8)
        return 4;
    return isFloating ? 3 : std::countr_zero(bytes);
}

std::uint32_t unitBytes(const Member& bitField) {
    return std::bit_ceil((bitField.bitShift + *bitField.bitWidth + 7) / 8);
}

struct NamedArray {
    std::string_view name;
    std::uint32_t count = 0;
};

/// Only where running off the end is surely a slip: not a row of a matrix, a union's member or a struct's
/// tail.
NamedArray checkedArray(const Expr& pointer) {
    if (!pointer.is(ExprKind::AddressOf) || !pointer.a->type->is(TypeKind::Array))
        return {};
    const auto& array = *pointer.a;
    const auto count = array.type->count.value_or(0);
    if (pointer.type->base->is(TypeKind::Array) && pointer.type->base->size() == array.type->size())
        return {};
    if (array.is(ExprKind::Variable) && (array.symbol->isDefined || array.symbol->isLocal() || count > 1))
        return {array.symbol->name, count};
    if (array.is(ExprKind::Member)) {
        const auto& record = *array.a->type->record;
        if (!record.isUnion && array.member != &record.members.back())
            return {array.member->name, count};
    }
    return {};
}

} // namespace

FunctionCompiler::Place FunctionCompiler::placeOf(const Symbol& symbol, Span use) {
    if (!symbol.isLocal())
        return {.mode = Mode::Global, .offset = linker_.addressOf(symbol, use)};
    const auto& home = homes_[&symbol];
    if (home.held)
        return {.base = *home.held};
    return {.mode = Mode::Local, .offset = static_cast<std::uint32_t>(home.frameOffset)};
}

FunctionCompiler::Place FunctionCompiler::placeOf(const Expr& expr, Access access) {
    switch (expr.kind) {
    case ExprKind::Compound: initialise(*expr.symbol); [[fallthrough]];
    case ExprKind::Variable: return placeOf(*expr.symbol, expr.span);
    case ExprKind::Member: {
        auto place = placeOf(*expr.a, access);
        place.offset += expr.member->offset;
        return place;
    }
    case ExprKind::Dereference: return pointee(*expr.a, access);
    default: return {.base = value(expr)};
    }
}

FunctionCompiler::Place FunctionCompiler::pointee(const Expr& pointer, Access access) {
    if (pointer.is(ExprKind::AddressOf))
        return placeOf(*pointer.a, access);
    if (pointer.is(ExprKind::Offset))
        return element(pointer, access);
    if (pointer.is(ExprKind::Cast) && pointer.a->type->isPointer())
        return pointee(*pointer.a, Access::None);
    return {.base = value(pointer)};
}

FunctionCompiler::Place FunctionCompiler::element(const Expr& offset, Access access) {
    // In "(table + i)[j]" only the sum has to lie inside the table.
    auto place = pointee(*offset.a, offset.a->is(ExprKind::Offset) ? Access::None : access);
    const auto array = access == Access::None ? NamedArray{} : checkedArray(*offset.a);
    const auto& index = *offset.b;
    if (index.isConstant() && (array.count == 0 || index.bits < array.count)) {
        place.offset += static_cast<std::uint32_t>(index.bits * offset.bits);
        return place;
    }
    out_.at(offset.span);
    foldIndex(place);
    place.index = value(index);
    place.scale = static_cast<std::uint32_t>(offset.bits);
    place.bound = array.count;
    place.arrayName = array.name;
    place.access = access;
    return place;
}

void FunctionCompiler::checkIndex(Place& place) {
    if (place.index && place.bound != 0)
        out_.add({Op::CheckIndex, 0, *place.index, 0,
                  static_cast<std::int32_t>(std::exchange(place.bound, 0)),
                  place.access == Access::Write ? 1 : 0},
                 place.arrayName);
}

/// Leaves a place with no index.
void FunctionCompiler::foldIndex(Place& place) {
    if (!place.index)
        return;
    checkIndex(place);
    const auto index = *std::exchange(place.index, std::nullopt);
    const auto scale = static_cast<std::int32_t>(place.scale);
    const auto sum = out_.push();
    if (place.mode == Mode::Local)
        out_.add({Op::FrameAddress, sum});
    if (place.mode == Mode::Global)
        out_.add({Op::MulImm, sum, index, 0, scale});
    else
        out_.add({Op::AddScaled, sum, place.mode == Mode::Local ? sum : place.base, index, scale});
    place.mode = Mode::At;
    place.base = sum;
}

Register FunctionCompiler::addressOf(Place place, Register target) {
    if (place.index && place.mode == Mode::At && place.offset == 0) {
        checkIndex(place);
        out_.add({Op::AddScaled, target, place.base, *place.index, static_cast<std::int32_t>(place.scale)});
        return target;
    }
    foldIndex(place);
    if (place.mode == Mode::Global)
        loadConstant(target, place.offset);
    else if (place.mode == Mode::Local)
        out_.add({Op::FrameAddress, target, 0, 0, static_cast<std::int32_t>(place.offset)});
    else if (place.offset != 0)
        withImmediate(Op::Add32, false, target, place.base, place.offset);
    else
        return place.base;
    return target;
}

/// Leaves the place ready to be used again.
void FunctionCompiler::transfer(bool stores, int family, Register value, Place& place, std::uint32_t width) {
    const bool isTable = place.index && place.mode == Mode::Global && place.bound != 0 &&
                         place.scale == width && (place.access == Access::Write) == stores;
    if (!isTable && (place.scale != width || place.mode != Mode::At))
        foldIndex(place);
    if (!isTable)
        checkIndex(place);
    auto mode = place.mode;
    if (place.index)
        mode = isTable ? Mode::Table : Mode::Element;
    const auto op = opAfter(stores ? Op::Store8At : Op::LoadS8At,
                            static_cast<int>(mode) * (stores ? storesPerMode : loadsPerMode) + family);
    out_.add({op, value, place.base, place.index.value_or(0), static_cast<std::int32_t>(place.offset),
              static_cast<std::int32_t>(place.bound)},
             isTable ? place.arrayName : "");
}

void FunctionCompiler::load(Register target, Place& place, const Type& type, const Member* bitField) {
    const auto bytes = bitField ? unitBytes(*bitField) : std::min(type.size(), 8U);
    transfer(false, loadFamily(bytes, type.isSigned), target, place, bytes);
    if (!bitField)
        return;
    // Up to the top of the register and back down, which also extends the sign.
    const bool isWide = bytes == 8;
    const auto unused = (isWide ? 64 : 32) - *bitField->bitWidth;
    withImmediate(Op::Shl32, isWide, target, target, unused - bitField->bitShift);
    withImmediate(type.isSigned ? Op::ShrS32 : Op::ShrU32, isWide, target, target, unused);
    const auto widen = type.isSigned ? Op::S32To64 : Op::U32To64;
    if (isWide != type.isWide())
        out_.add({isWide ? Op::Wrap64 : widen, target, target});
}

void FunctionCompiler::store(Register source, Place& place, const Type& type, const Member* bitField) {
    if (!type.isScalar())
        return out_.add(
            {Op::Copy, addressOf(place, out_.push()), source, 0, static_cast<std::int32_t>(type.size())});
    const auto bytes = bitField ? unitBytes(*bitField) : std::min(type.size(), 8U);
    if (bitField) {
        const bool isWide = bytes == 8;
        const auto mask = ~std::uint64_t{0} >> (64 - *bitField->bitWidth) << bitField->bitShift;
        const auto bits = out_.push();
        const auto unit = out_.push();
        if (isWide != type.isWide())
            out_.add({isWide ? Op::U32To64 : Op::Wrap64, bits, std::exchange(source, bits)});
        withImmediate(Op::Shl32, isWide, bits, source, bitField->bitShift);
        withImmediate(Op::And32, isWide, bits, bits, mask);
        transfer(false, loadFamily(bytes, false), unit, place, bytes);
        withImmediate(Op::And32, isWide, unit, unit, ~mask);
        out_.add({isWide ? Op::Or64 : Op::Or32, unit, unit, bits});
        source = unit;
    }
    transfer(true, storeFamily(bytes, type.isFloating()), source, place, bytes);
}

/// A store keeps only the low bits, so a value that goes nowhere else need not be extended first.
Register FunctionCompiler::valueToStore(const Expr& expr, Register target, bool isUsed) {
    if (isUsed || !expr.type->isInteger() || expr.type->isWide())
        return value(expr, target);
    const auto* inner = expr.is(ExprKind::Cast) ? expr.a->type : nullptr;
    if (inner && inner->isInteger() && !inner->isWide() && inner->size() >= expr.type->size())
        return valueToStore(*expr.a, target, false);
    if (!expr.is(ExprKind::Binary))
        return value(expr, target);
    binary(expr, target, false);
    return target;
}

Register FunctionCompiler::assign(const Expr& expr, std::optional<Register> target) {
    if (const auto held = registerOf(*expr.a)) {
        valueInto(*expr.b, *held);
        return *held;
    }
    const auto* bitField = expr.a->isBitField() ? expr.a->member : nullptr;
    const auto spare = target ? scratch(*target) : out_.push();
    auto place = placeOf(*expr.a, Access::Write);
    const auto source = valueToStore(*expr.b, spare, target.has_value());
    out_.at(expr.span);
    store(source, place, *expr.type, bitField);
    if (!bitField || !target)
        return source;
    load(spare, place, *expr.type, bitField);
    return spare;
}

Register FunctionCompiler::update(const Expr& expr, std::optional<Register> target) {
    const bool givesOld = target && expr.is(ExprKind::PostUpdate);
    const auto spare = target ? scratch(*target) : out_.push();
    if (const auto held = registerOf(*expr.a)) {
        if (givesOld)
            move(spare, *held);
        homes_[expr.symbol] = {held};
        valueInto(*expr.b, *held);
        return givesOld ? spare : *held;
    }
    const auto* bitField = expr.a->isBitField() ? expr.a->member : nullptr;
    auto place = placeOf(*expr.a, Access::Read);
    const auto old = givesOld ? spare : out_.push();
    out_.at(expr.span);
    load(old, place, *expr.type, bitField);
    place.access = Access::Write;
    homes_[expr.symbol] = {old};
    const auto result = valueToStore(*expr.b, givesOld ? out_.push() : spare, target && !givesOld);
    out_.at(expr.span);
    store(result, place, *expr.type, bitField);
    if (givesOld)
        return old;
    if (!bitField || !target)
        return result;
    load(spare, place, *expr.type, bitField);
    return spare;
}

} // namespace diorama::c
