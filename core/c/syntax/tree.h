// What the parser hands to the code generator. Every conversion is explicit, constants are folded,
// and control flow is labels and jumps, so C and C++ produce the same tree.
#pragma once

#include "core/c/preprocess/preprocessor.h"
#include "core/c/syntax/type.h"

#include <bit>

namespace diorama::c {

struct Block;
struct Expr;

/// A number as it stands in the source.
struct Spelling {
    Span span;
    Span site;
    /// The macro or enumerator that names it, or empty.
    std::string_view constant;
};

// clang-format off
enum class Operator : std::uint8_t {
    Add, Subtract, Multiply, Divide, Remainder, And, Or, Xor, ShiftLeft, ShiftRight,
    Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
};
// clang-format on

enum class ExprKind : std::uint8_t {
    Constant,    ///< `bits`, from `spelling` if it is one number as written
    Variable,    ///< `symbol`, which may be a function
    Member,      ///< `member` of a
    Dereference, ///< *a
    Compound,    ///< initialises the local `symbol`, and is it
    AddressOf,   ///< &a
    Offset,      ///< the address a + b * `bits`
    Cast,        ///< a as `type`
    Negate,      ///< -a
    Binary,      ///< a `op` b; but for a shift's count, all have one type
    Compare,     ///< a `op` b, which have one type
    Both,        ///< a && b
    Either,      ///< a || b
    Choose,      ///< a ? b : c
    Sequence,    ///< a, b
    Bind,        ///< b, while `symbol` holds the value of a
    Assign,      ///< a = b
    Update,      ///< a = b, while `symbol` holds the old value of a
    PostUpdate,  ///< the same, but gives the old value
    Clear,       ///< fills the object a with zeros
    Call,        ///< a(`arguments`); a struct result goes to the address b, if there is one
    Statements,  ///< runs `block`, then gives a if there is one
    Allocate,    ///< the address of a more bytes of stack
    Trap,        ///< stops with `message`
};

struct Expr {
    ExprKind kind = ExprKind::Constant;
    const Type* type = nullptr;
    Span span;
    const Expr* a = nullptr;
    const Expr* b = nullptr;
    const Expr* c = nullptr;
    Operator op = Operator::Add;
    /// An integer extended to 64 bits as its type says, or the bits of a double.
    std::uint64_t bits = 0;
    const Spelling* spelling = nullptr;
    Symbol* symbol = nullptr;
    const Member* member = nullptr;
    const Block* block = nullptr;
    const char* message = nullptr;
    std::vector<const Expr*> arguments;
    std::uint32_t depth = 0;
    bool hasEffects = false;
    /// A C++ object that has an address but no name. If it is a whole one, `symbol` is its storage.
    bool isTemporary = false;

    bool is(ExprKind other) const { return kind == other; }
    bool isConstant() const { return is(ExprKind::Constant); }
    bool isBitField() const { return member && member->bitWidth; }
    std::int64_t integer() const { return static_cast<std::int64_t>(bits); }
    double floating() const { return std::bit_cast<double>(bits); }
};

/// Numbered from 0 in each function.
using Label = std::uint32_t;

struct Case {
    /// Both included, in the order of the switch's type.
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    Label label = 0;
    Span span;
};

enum class StmtKind : std::uint8_t {
    Evaluate,     ///< `value`
    Declare,      ///< initialises `symbol`; if it `isIndirect`, `value` is its address
    Nested,       ///< `block`
    Mark,         ///< `label` is here
    Jump,         ///< to `label`; if there is a `value`, only if its truth equals `when`
    Switch,       ///< on `value` among the sorted `cases`, or to `label`
    JumpToValue,  ///< to the label whose address, its number plus 1, is `value`
    Return,       ///< with `value`, if there is one
    SaveStack,    ///< in `symbol`
    RestoreStack, ///< from `symbol`
};

struct Stmt {
    StmtKind kind = StmtKind::Evaluate;
    Span span;
    const Expr* value = nullptr;
    Label label = 0;
    bool when = true;
    Symbol* symbol = nullptr;
    const Block* block = nullptr;
    std::vector<Case> cases;
};

struct Block {
    std::vector<Symbol*> locals;
    std::vector<Stmt> statements;
    /// Holds the stack pointer to go back to at the end, if the block takes stack as it runs.
    Symbol* savedStack = nullptr;
};

/// Sets a part of an object. What no part sets is zero, and a later part wins.
struct InitialPart {
    std::uint32_t offset = 0;
    /// For an array: that many bytes of the string `value`.
    const Type* type = nullptr;
    const Member* bitField = nullptr;
    const Expr* value = nullptr;
};

struct FunctionBody {
    std::vector<Symbol*> parameters;
    /// Holds the address of the arguments for `...`.
    Symbol* variadicArguments = nullptr;
    /// Holds the address for a struct result, if the function builds that in place.
    Symbol* resultAddress = nullptr;
    Block block;
    Label labelCount = 0;
    std::vector<Label> labelsWithAddress;
    Span end;
};

enum class Linkage : std::uint8_t { None, Internal, External };

struct Symbol {
    std::string_view name;
    const Type* type = nullptr;
    Span span;
    /// As `Function::key`; empty for a local.
    std::string key;
    Linkage linkage = Linkage::None;
    bool isDefined = false;
    /// Gives way to another definition: tentative, inline or weak.
    bool yields = false;
    /// Called with no declaration.
    bool isImplicit = false;
    bool isAddressed = false;
    /// A local whose storage is found as it is declared, such as an array of variable size.
    bool isIndirect = false;
    std::uint32_t alignment = 0;
    std::optional<std::vector<InitialPart>> initial;
    /// The bytes of a string literal.
    std::optional<std::string> text;
    const FunctionBody* body = nullptr;
    /// Linked even if nothing uses it.
    bool isKept = false;
    /// Const, but filled in as the program runs.
    bool isConstructed = false;
    /// The class whose table of virtual functions this is.
    const Record* tableOf = nullptr;

    bool isLocal() const { return key.empty(); }
    bool isFunction() const { return type->is(TypeKind::Function); }
};

/// One source file with its headers.
struct Unit {
    TokenStream tokens;
    /// All that have a key.
    std::vector<Symbol*> globals;
    std::vector<std::pair<std::string_view, const Type*>> namedTypes;
    std::vector<const Record*> records;
    /// The function that constructs a C++ source's static objects.
    const Symbol* initialiser = nullptr;

    /// Names that no one token spells.
    std::deque<std::string> names;
    std::deque<Expr> expressions;
    std::deque<Spelling> spellings;
    std::deque<Symbol> symbols;
    std::deque<Block> blocks;
    std::deque<FunctionBody> bodies;
};

} // namespace diorama::c
