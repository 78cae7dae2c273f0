#pragma once

#include "core/c/compiler.h"
#include "core/c/debug/debug_info.h"
#include "core/c/syntax/constants.h"

#include <unordered_map>
#include <unordered_set>

namespace diorama::c {

class CheckoutUnits;
struct ParsedUnit;
struct Failures;

/// Builds a program from parsed units. A symbol gets its id or address when it is first reached, from
/// the user's own definitions on, so nothing unused in a header or a library is compiled.
class Linker {
public:
    /// `checkout` is null unless the options have one.
    Linker(Program& program, DebugInfo& debugInfo, const CompileOptions& options, CheckoutUnits* checkout,
           Diagnostics& diagnostics);

    void add(const Unit& unit, bool isLibrary);
    void addFailures(const Failures& failures);
    const ParsedUnit& addFromCheckout(FileId source);
    void link();

    /// `use` is where a missing definition is reported.
    FunctionId functionId(const Symbol& symbol, Span use);
    Address addressOf(const Symbol& symbol, Span use);
    bool hasCode(FunctionId function) const { return bodies_[function] != nullptr; }
    /// 0 unless the constant is one number as written, and fits beside its origin in a register.
    LiteralId addLiteral(const Expr& constant);
    void noteCall(const Expr& call, const Symbol& callee);

private:
    struct Definition {
        const Symbol* symbol = nullptr;
        bool isLibrary = false;
    };
    struct HostLabel {
        const HostData* data = nullptr;
        std::uint32_t offset = 0;
    };

    void define(const Symbol& symbol, bool isLibrary);
    void addTypesAndConstants(const Unit& unit);
    void linkReached();
    const Symbol* definitionOf(const Symbol& symbol, Span use);
    const Native* nativeFor(const Symbol& symbol) const;
    void reportUndefined(const Symbol& symbol, Span use);
    void checkDeclaration(const Symbol& declared, const Symbol* defined, Span use);
    Address place(Global global, std::uint32_t alignment, bool isReadOnly);
    Address placeVariable(const Symbol& symbol);
    bool isDefined(const Symbol& symbol);
    Address addressInData(const Symbol& holder, const InitialPart& part, const StaticValue& value);
    void initialise(std::size_t index, const Symbol& symbol);
    void compile(FunctionId id);
    LiteralId nextLiteral() const { return static_cast<LiteralId>(program_.literals.size() + 1); }

    // link_checkout.cpp
    /// Settles where a symbol comes from, before its definition is first looked up.
    void seekInCheckout(const Symbol& symbol);
    Gap& addGap(const Symbol& symbol, Address address);
    void addFunctionGap(const Symbol& symbol, FunctionId id);
    Address addVariableGap(const Symbol& symbol);

    Program& program_;
    DebugInfo& debugInfo_;
    const CompileOptions& options_;
    CheckoutUnits* checkout_;
    Diagnostics& diagnostics_;
    std::unordered_map<std::string_view, Definition> definitions_;
    std::unordered_map<std::string_view, HostLabel> hostLabels_;
    std::vector<const Symbol*> roots_;
    std::vector<const Symbol*> initialisers_;
    /// How many at the end of `initialisers_` are the user's.
    std::ptrdiff_t ownInitialisers_ = 0;

    std::set<FileId> checkoutSources_;
    std::unordered_set<std::string_view> sought_;
    std::unordered_map<std::string_view, const Diagnostic*> failures_;
    /// What the checkout's sources have besides what they were read for.
    std::unordered_map<std::string_view, const Symbol*> spares_;
    std::unordered_map<std::string_view, const Diagnostic*> spareFailures_;
    std::unordered_map<std::string_view, Address> earlierGaps_;
    Address nextGap_ = Gap::firstVariable;

    std::unordered_map<std::string_view, const Global*> earlierGlobals_;
    std::unordered_map<std::string_view, FunctionId> earlierFunctions_;
    std::unordered_map<std::string, Address> addresses_;
    std::unordered_map<std::string_view, FunctionId> functionIds_;
    /// Declarations that have been checked against their definitions.
    std::unordered_map<const Symbol*, FunctionId> reached_;
    std::uint64_t nextRam_;
    std::uint64_t nextRom_;
    bool isFull_ = false;

    /// By function id.
    std::vector<const Symbol*> bodies_;
    std::deque<FunctionId> uncompiled_;
    std::deque<std::pair<std::size_t, const Symbol*>> uninitialised_;
};

/// The low 32 bits of a register, or all 64, that hold a constant.
std::uint64_t machineBits(std::uint64_t bits, const Type& type);

} // namespace diorama::c
