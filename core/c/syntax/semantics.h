#pragma once

#include "core/base/diagnostics.h"
#include "core/c/syntax/tree.h"

namespace diorama::c {

/// Thrown once an error is reported, to abandon the statement or declaration that holds it.
struct Abandoned {};

/// Trees and types nest no deeper, so no walk over them can overflow the host's stack.
constexpr std::uint32_t maxNesting = 1000;

/// C's typing rules: checks operands, converts them and builds the tree, folding constants as it goes.
class Semantics {
public:
    Semantics(Unit& unit, Types& types, bool strictCallbacks, Diagnostics& diagnostics)
        : unit_(unit), types_(types), strictCallbacks_(strictCallbacks), diagnostics_(diagnostics) {}

    template <class... Args>
    [[noreturn]] void fail(Span span, fmt::format_string<Args...> text, Args&&... args) {
        diagnostics_.error(span, text, std::forward<Args>(args)...);
        throw Abandoned{};
    }

    // semantics.cpp: values and conversions
    const Expr* make(Expr expr);
    const Expr* constant(const Type* type, std::uint64_t bits, Span span, const Spelling* spelling = nullptr);
    const Expr* variable(Symbol* symbol, Span span);
    Symbol* temporary(const Type* type);
    /// Arrays and functions become pointers, and qualifiers go.
    const Expr* rvalue(const Expr* value);
    const Expr* promote(const Expr* value);
    /// As an argument that no prototype describes.
    const Expr* promoteArgument(const Expr* value);
    const Expr* condition(const Expr* value);
    /// With no checks.
    const Expr* convert(const Expr* value, const Type* type);
    const Expr* cast(const Expr* value, const Type* type, Span span);
    /// As by assignment. `purpose` completes "incompatible types in ...".
    const Expr* coerce(const Expr* value, const Type* type, std::string_view purpose);
    const Expr* sizeOf(const Type* type, Span span);

    // operators.cpp
    const Expr* negate(const Expr* value, Span span, Span minusSpelling);
    const Expr* complement(const Expr* value, Span span);
    const Expr* logicalNot(const Expr* value, Span span);
    const Expr* binary(Operator op, const Expr* left, const Expr* right, Span span);
    const Expr* logical(ExprKind kind, const Expr* left, const Expr* right, Span span);
    const Expr* choose(const Expr* test, const Expr* ifTrue, const Expr* ifFalse, Span span);
    const Expr* sequence(const Expr* first, const Expr* second);

    // places.cpp
    const Expr* addressOf(const Expr* place, Span span);
    const Expr* dereference(const Expr* pointer, Span span);
    const Expr* member(const Expr* record, std::string_view name, Span span);
    void requireAssignable(const Expr* place, Span span);
    const Expr* assign(const Expr* place, const Expr* value, Span span);
    const Expr* update(ExprKind kind, Operator op, const Expr* place, const Expr* value, Span span);
    const Expr* call(const Expr* callee, std::vector<const Expr*> arguments, Span span);

private:
    const Type* commonType(const Type* left, const Type* right) const;
    void checkPointers(const Expr* value, const Type* type, std::string_view purpose);
    const Expr* arithmetic(Operator op, const Expr* left, const Expr* right, Span span);
    const Expr* offset(Operator op, const Expr* pointer, const Expr* index, Span span);
    const Expr* distance(const Expr* left, const Expr* right, Span span);
    const Type* chosenType(const Expr* left, const Expr* right, Span span);

    Unit& unit_;
    Types& types_;
    bool strictCallbacks_;
    Diagnostics& diagnostics_;
};

bool isNullPointer(const Expr& value);

/// The members that lead to `name`, through anonymous structs and unions; empty if there is none.
std::vector<const Member*> findMember(const Record& record, std::string_view name);

} // namespace diorama::c
