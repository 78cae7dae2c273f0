#pragma once

#include "core/base/span.h"
#include "core/c/data_model.h"

#include <deque>
#include <optional>
#include <vector>

namespace diorama::c {

struct Symbol;
struct Type;

struct Member {
    /// Empty for padding bits, and for a struct or union whose own members belong to the outer one.
    std::string name;
    const Type* type = nullptr;
    Span span;
    /// Set for a bit-field.
    std::optional<std::uint32_t> bitWidth;
    /// As attributes ask; 0 if they do not.
    std::uint32_t alignment = 0;
    bool packed = false;

    std::uint32_t offset = 0;
    /// Where a bit-field starts in the byte at `offset`.
    std::uint32_t bitShift = 0;
};

struct Record {
    std::string tag;
    bool isUnion = false;
    bool isComplete = false;
    std::vector<Member> members;
    std::uint32_t size = 0;
    std::uint32_t alignment = 1;
    /// Differs between records that are laid out differently.
    std::uint64_t layout = 0;

    // C++ only.
    /// With its namespaces and template arguments, and its file if it is private to one. Units that
    /// include the same class have a record each, and agree on this.
    std::string linkName;
    Span span;
    const Record* base = nullptr;
    std::uint32_t baseOffset = 0;
    /// By slot, such as "init(const Iter&)". With any, an object starts with the address of its table.
    std::vector<std::string> virtualFunctions;
};

/// C++ passes all of these as addresses.
enum class PointerKind : std::uint8_t {
    Plain,
    Reference,
    Null,   ///< the type of `nullptr`
    Method, ///< to a member function, whose first parameter is `this`
};

enum class TypeKind : std::uint8_t { Void, Integer, Floating, Pointer, Array, Function, Record };

/// In the order of the usual arithmetic conversions.
enum class Rank : std::uint8_t { Bool, Char, Short, Int, Long, LongLong, Float, Double, LongDouble };

struct Qualifiers {
    bool isConst = false;
    bool isVolatile = false;

    Qualifiers operator|(Qualifiers other) const {
        return {isConst || other.isConst, isVolatile || other.isVolatile};
    }
    bool operator==(const Qualifiers&) const = default;
};

struct Type {
    TypeKind kind = TypeKind::Void;
    Qualifiers qualifiers;
    /// A keyword, an enum's tag or a typedef's name; empty for a type that is spelt from its parts.
    std::string name;
    Rank rank = Rank::Int;
    bool isSigned = false;
    /// `char` is neither `signed char` nor `unsigned char`.
    bool isPlainChar = false;
    std::uint32_t scalarBytes = 0;
    /// 0 where it follows from the element or the record.
    std::uint32_t ownAlignment = 0;
    /// What a pointer points to, an array holds or a function returns.
    const Type* base = nullptr;
    std::optional<std::uint32_t> count;
    /// For an array whose size is known only at run time: the local that holds it, in bytes.
    Symbol* variableBytes = nullptr;
    std::vector<const Type*> parameters;
    bool hasPrototype = false;
    bool isVariadic = false;
    const Record* record = nullptr;
    /// How deep its parts nest.
    std::uint32_t depth = 0;
    PointerKind pointerKind = PointerKind::Plain;
    /// Tells a C++ enum from the integer that holds it.
    const Record* enumeration = nullptr;

    bool is(TypeKind other) const { return kind == other; }
    bool isInteger() const { return is(TypeKind::Integer); }
    bool isFloating() const { return is(TypeKind::Floating); }
    bool isPointer() const { return is(TypeKind::Pointer); }
    bool isReference() const { return pointerKind == PointerKind::Reference; }
    bool isBool() const { return isInteger() && rank == Rank::Bool; }
    bool isArithmetic() const { return isInteger() || isFloating(); }
    bool isScalar() const { return isArithmetic() || isPointer(); }
    bool isAggregate() const { return is(TypeKind::Array) || is(TypeKind::Record); }
    /// Whether a value fills a whole register.
    bool isWide() const { return scalarBytes >= 8; }
    bool isComplete() const;
    /// 1 for `void` and functions, as in GNU C.
    std::uint32_t size() const;
    std::uint32_t alignment() const;
};

/// Ignores the outermost qualifiers.
bool compatible(const Type& left, const Type& right);

/// As a C programmer would write it.
std::string describe(const Type& type);

std::uint64_t layoutOf(const Type& type);

struct Packing {
    bool packed = false;
    /// From `#pragma pack` and the `aligned` attribute; 0 for none.
    std::uint32_t maxAlignment = 0;
    std::uint32_t minAlignment = 0;
};

/// No object is larger, so sizes and offsets never overflow.
constexpr std::uint32_t maxObjectBytes = 0x7FFFFFFF;

/// Places the members as GCC does. False if the record is too large.
bool layOut(Record& record, const Packing& packing);

constexpr std::uint64_t roundUp(std::uint64_t value, std::uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/// Owns the types of one program.
class Types {
public:
    explicit Types(const DataModel& model);

    const DataModel& model() const { return model_; }
    const Type* voidType() const { return void_; }
    const Type* plainChar() const { return char_; }
    const Type* arithmetic(Rank rank, bool isSigned = true) const;
    const Type* intType() const { return arithmetic(Rank::Int); }
    /// The narrowest of `int` and `long` that has 32 bits: `ptrdiff_t` and `size_t`.
    const Type* word(bool isSigned) const;

    const Type* pointerTo(const Type* base);
    const Type* arrayOf(const Type* element, std::optional<std::uint32_t> count);
    const Type* qualified(const Type* type, Qualifiers more);
    const Type* unqualified(const Type* type);
    Type* add(Type type);
    Record* addRecord();

private:
    DataModel model_;
    std::deque<Type> types_;
    std::deque<Record> records_;
    std::vector<const Type*> arithmetic_;
    const Type* void_;
    const Type* char_;
};

} // namespace diorama::c
