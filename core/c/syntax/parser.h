// Recursive descent over one unit's tokens, a function to a grammar rule. An error abandons the
// statement or declaration that holds it, and parsing goes on with the next. The virtual rules are those
// that C++ replaces.
#pragma once

#include "core/c/syntax/scopes.h"
#include "core/c/syntax/semantics.h"

#include <map>
#include <utility>

namespace diorama::c {

class Parser {
public:
    Parser(Unit& unit, Types& types, bool strictCallbacks, Diagnostics& diagnostics);

    /// Fills in the unit.
    virtual void parseUnit();
    virtual ~Parser() = default;

protected:
    struct Meaning {
        Symbol* symbol = nullptr;
        const Type* alias = nullptr;
        const Expr* enumerator = nullptr;

        bool exists() const { return symbol || alias || enumerator; }
    };
    struct Tag {
        Tok keyword = Tok::End;
        Type* type = nullptr;
        /// Null for an enum.
        Record* record = nullptr;
        bool isDefined = false;
    };
    struct Attributes {
        bool packed = false;
        bool weak = false;
        std::uint32_t alignment = 0;
    };
    struct Specifiers {
        /// Null for `__auto_type`.
        const Type* type = nullptr;
        /// `Tok::Typedef`, `Tok::Extern`, `Tok::Static` or `Tok::End`.
        Tok storage = Tok::End;
        bool isInline = false;
        Attributes attributes;
    };
    struct Parameter {
        const Token* name = nullptr;
        Symbol* symbol = nullptr;
    };
    /// One of `*`, `[]` and `()` in a declarator.
    struct Derivation {
        TypeKind kind = TypeKind::Pointer;
        Span span;
        Qualifiers qualifiers;
        const Expr* count = nullptr;
        std::vector<Parameter> parameters;
        bool hasPrototype = false;
        bool isVariadic = false;
        /// What the parameters' types need computed as the function starts.
        std::vector<const Expr*> sizes;
    };
    struct Declarator {
        const Token* name = nullptr;
        Span span;
        const Type* type = nullptr;
        Attributes attributes;
        /// The derivation nearest to the name.
        Derivation nearest;
    };
    /// Somewhere that a jump can go.
    struct Target {
        Label label = 0;
        /// How many of `FunctionState::savedStacks` are still in force there.
        std::size_t savedStacks = 0;
        /// Likewise of `FunctionState::liveObjects`.
        std::size_t liveObjects = 0;
    };
    struct NamedLabel {
        Target target;
        const Token* firstMention = nullptr;
        bool isDefined = false;
    };
    struct SwitchState {
        const Type* type = nullptr;
        std::vector<Case> cases;
        std::optional<Label> otherwise;
    };
    struct FunctionState {
        Symbol* symbol = nullptr;
        FunctionBody* body = nullptr;
        Block* block = nullptr;
        std::optional<Target> breakTarget;
        std::optional<Target> continueTarget;
        SwitchState* openSwitch = nullptr;
        std::vector<Symbol*> savedStacks;
        /// C++ objects that leaving their block destroys.
        std::vector<const Expr*> liveObjects;
        std::deque<NamedLabel> labels;
        std::map<std::uint32_t, NamedLabel*> labelsByName;
    };
    /// Puts a variable back as it was, however the scope ends.
    template <class T>
    class Restore {
    public:
        Restore(T& variable, std::type_identity_t<T> value)
            : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
        ~Restore() { variable_ = std::move(old_); }
        Restore(const Restore&) = delete;
        Restore& operator=(const Restore&) = delete;

    private:
        T& variable_;
        T old_;
    };
    class Scope {
    public:
        explicit Scope(Parser& parser);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Parser& parser_;
    };
    class InitialiserParser;

    // parser.cpp: tokens and recovery
    const Token& peek(std::size_t ahead = 0) const;
    bool at(Tok kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
    const Token& take();
    bool accept(Tok kind);
    const Token& expect(Tok kind);
    void expectSemicolon();
    [[noreturn]] void failExpecting(std::string_view what);
    Restore<std::uint32_t> nest();
    void skipParentheses();
    void recover(std::size_t start);
    virtual void enterScope();
    virtual void leaveScope();

    // parse_specifiers.cpp
    virtual bool startsType(std::size_t ahead = 0);
    virtual bool startsDeclaration();
    Specifiers parseSpecifiers();
    bool parseQualifier(Qualifiers& qualifiers, Attributes& attributes);
    const Type* parseNamedType();
    const Type* parseTypeof();
    void parseAttributes(Attributes& attributes);
    void parseAttribute(Attributes& attributes);
    std::uint32_t parseAlignment();

    // parse_tags.cpp
    Tag parseTag(Attributes& attributes);
    const Type* parseRecord();
    void parseMembers(Record& record);
    void addMember(Record& record, Member member);
    const Type* parseEnum();
    const Expr* parseEnumerator(std::int64_t next);

    // parse_declarators.cpp
    Declarator parseDeclarator(const Specifiers& specifiers);
    void parseDerivations(Declarator& declarator, std::vector<Derivation>& derivations);
    bool startsNestedDeclarator();
    Derivation parseArraySuffix();
    Derivation parseParameters();
    const Type* parameterType(const Type* declared);
    const Type* derive(const Type* base, const Derivation& derivation);
    const Type* deriveArray(const Type* element, const Derivation& derivation);
    virtual const Type* parseTypeName();
    const Expr* afterPendingSizes(const Expr* value, std::size_t first);

    // parse_declarations.cpp
    virtual void parseDeclaration();
    void parseStaticAssert();
    void declare(const Specifiers& specifiers, Declarator declarator);
    void bind(const Token& name, const Meaning& meaning);
    void declareTypedef(const Declarator& declarator);
    Symbol* declareLinked(const Specifiers& specifiers, const Declarator& declarator);
    void declareLocal(const Declarator& declarator, const Expr* inferredFrom);
    void allocateAtRunTime(Symbol* symbol);
    void parseStaticInitialiser(Symbol* symbol);
    Symbol* addStatic(std::string_view name, const Type* type, Span span);
    void requireComplete(const Symbol& symbol);
    void parseFunction(const Specifiers& specifiers, Declarator declarator);
    void parseOldStyleParameters(const Derivation& function);
    void bindParameters(const Derivation& function);

    // parse_initialisers.cpp
    /// Completes the symbol's type if it is an array of unknown size.
    void parseInitialiser(Symbol* symbol);

    // parse_statements.cpp
    void add(Stmt statement);
    Target newTarget();
    void mark(Label label);
    void jump(const Target& target, Span span);
    NamedLabel& namedLabel(const Token& name);
    template <class Contents>
    Block* inBlock(Contents contents);
    Block* parseBlock();
    void parseBlockItems();
    void parseLocalLabels();
    virtual void parseStatement();
    bool parseLabel();
    void parseCase();
    virtual const Expr* parseEffect() { return parseExpression(); }
    virtual const Expr* parseTest() { return rules_.condition(parseExpression()); }
    /// Destroys all but the first `keep` of `FunctionState::liveObjects`.
    virtual void destroyObjects(std::size_t /*keep*/, Span /*span*/) {}
    void reportMissingLabels();
    const Expr* parseCondition();
    void parseIf();
    void parseLoopBody(const Target& exit, const Target& next);
    void finishLoop(const Expr* test, const Expr* step, Span span);
    void parseDo();
    void parseFor();
    void parseSwitch();
    void parseJump();
    virtual void parseReturn();
    void parseAsm();

    // parse_expressions.cpp
    virtual const Expr* parseExpression();
    virtual const Expr* parseAssignment();
    virtual const Expr* parseConditional();
    const Expr* parseBinary(int lowestPrecedence);
    const Expr* parseUnary();
    const Expr* parseCastOrCompound();
    const Expr* parseCompoundLiteral(const Type* type, Span span);
    const Expr* parseSizeof();
    const Expr* parsePostfix(const Expr* value);
    std::vector<const Expr*> parseArguments();
    const Expr* parseIntegerConstant();

    // parse_primaries.cpp
    const Expr* parsePrimary();
    const Expr* parseNumber();
    const Expr* parseString();
    const Expr* stringLiteral(std::string bytes, const Type* element, Span span);
    const Expr* parseName();
    const Expr* parseStatementExpression();
    const Expr* parseGeneric();

    // parse_builtins.cpp
    /// Null, with nothing taken, if the name is no built-in.
    const Expr* parseBuiltin();
    const Expr* parseExternal();
    const Expr* parseOffsetof(Span span);
    const Expr* parseVariadicArgument(Span span);
    const Expr* builtinCall(std::string_view name, const std::vector<const Expr*>& arguments, Span span);

    Unit& unit_;
    Types& types_;
    Diagnostics& diagnostics_;
    Semantics rules_;
    std::size_t position_ = 0;
    std::uint32_t nesting_ = 0;
    std::size_t errorLimit_;
    /// The alignment that `#pragma pack` sets from each token on.
    std::map<std::size_t, std::uint32_t> packing_{{0, 0}};
    Scopes<Meaning> names_;
    Scopes<Tag> tags_;
    /// By name, whatever scope declared them.
    std::vector<Symbol*> linked_;
    /// Names that an error has already covered, so that using them raises no more.
    std::vector<bool> excused_;
    std::map<std::string, int> keyCounts_;
    /// Assignments that give the arrays in the type just parsed their sizes.
    std::vector<const Expr*> pendingSizes_;
    /// Collects the locals that hold those sizes; null where no size may vary.
    std::vector<Symbol*>* sizeLocals_ = nullptr;
    FunctionState function_;
};

template <class Contents>
Block* Parser::inBlock(Contents contents) {
    auto* block = &unit_.blocks.emplace_back();
    const Scope scope(*this);
    const Restore current(function_.block, block);
    const Restore locals(sizeLocals_, &block->locals);
    const Restore stacks(function_.savedStacks, function_.savedStacks);
    const auto outerObjects = function_.liveObjects.size();
    const Restore objects(function_.liveObjects, function_.liveObjects);
    contents();
    if (function_.liveObjects.size() > outerObjects)
        destroyObjects(outerObjects, unit_.tokens.tokens[position_ - 1].site);
    return block;
}

} // namespace diorama::c
