// C++ on top of C's parser, whose statements, literals and recovery it shares. It produces C's tree: a
// reference is a pointer, a member function takes `this`, and a constructor is a call. Whatever depends on
// later declarations or on template arguments is skipped, and its tokens are read when it is needed.
#pragma once

#include "core/c/cpp/lookup.h"
#include "core/c/cpp/relations.h"
#include "core/c/syntax/parser.h"

#include <functional>
#include <span>

namespace diorama::c {
struct Failures;
struct Infix;
} // namespace diorama::c

namespace diorama::c::cpp {

class CppParser : public Parser {
public:
    CppParser(Unit& unit, Types& types, const std::vector<std::string>& factoryBases,
              Diagnostics& diagnostics);

    /// For a checkout's source, before `parseUnit`. An error then costs only what holds it, and is reported
    /// only if it is in the source itself. Where the unit declares again what is built in, that stays.
    void tolerate(Failures& failures, Diagnostics& reported);
    void parseUnit() override;

private:
    using Values = std::vector<const Expr*>;
    using Kind = NameScope::Kind;

    struct Name {
        const Token* token = nullptr;
        std::string_view text;
        Span span;
        /// What stood before the last `::`.
        NameScope* qualifier = nullptr;
        const Entity* entity = nullptr;
        /// Set if it names a type.
        const Type* type = nullptr;
        const Type* convertsTo = nullptr;
        std::optional<TemplateArguments> arguments;
    };
    struct Prefix : Specifiers {
        bool isVirtual = false;
        bool isExplicit = false;
        bool isFriend = false;
        bool isMutable = false;
        bool isConstexpr = false;
    };
    /// One of `*`, `&`, `Class::*`, `[]` and `()` in a declarator.
    struct Layer : Derivation {
        PointerKind pointerKind = PointerKind::Plain;
        const Type* memberOf = nullptr;
        std::vector<FunctionParameter> arguments;
    };
    struct Declared {
        Name name;
        const Type* type = nullptr;
        /// Where the names that follow it are looked up.
        NameScope* scope = nullptr;
        Attributes attributes;
        std::vector<FunctionParameter> parameters;
    };
    /// How an object gets its first value.
    struct Initialiser {
        enum class Style : std::uint8_t { None, Copy, Direct };
        Style style = Style::None;
        Values values;
        Span span;
        /// A base may be abstract.
        bool isForBase = false;
    };
    /// A function's name, before arguments or a wanted type choose among its overloads.
    struct Candidates {
        Name name;
        std::vector<Overload*> overloads;
        const Expr* object = nullptr;
        /// The right side of `.*` or `->*`.
        const Expr* method = nullptr;
        bool isOperator = false;
        bool allowsExplicit = true;
        bool allowsUserConversions = true;
    };
    /// How well a value suits a parameter.
    struct Match {
        enum class Grade : std::uint8_t { Exact, Promotion, Conversion, User, Ellipsis, None };
        Grade grade = Grade::None;
        int distance = 0;
        bool addsConst = false;
        bool bindsReference = false;
        Overload* through = nullptr;

        explicit operator bool() const { return grade != Grade::None; }
        bool beats(const Match& other) const;
    };
    using Grade = Match::Grade;
    struct Viable {
        Overload* function = nullptr;
        std::vector<Match> matches;
    };
    struct Choice {
        Overload* best = nullptr;
        /// Set if it is as good as the best.
        Overload* rival = nullptr;
    };
    struct Temporary {
        Symbol* object = nullptr;
        /// It may stand in a branch that is not taken.
        Symbol* wasBuilt = nullptr;
    };
    /// Reads from somewhere else for as long as it lives.
    class Detour {
    public:
        Detour(CppParser& parser, Position at, NameScope* scope)
            : position_(parser.position_, at), scope_(parser.scope_, scope),
              inArguments_(parser.inTemplateArguments_, false), nesting_(parser.nest()) {}

    private:
        Restore<Position> position_;
        Restore<NameScope*> scope_;
        Restore<bool> inArguments_;
        Restore<std::uint32_t> nesting_;
    };

    // parser.cpp: scopes, skipping and refusals
    void enterScope() override;
    void leaveScope() override;
    NameScope* addScope(Kind kind, NameScope* parent, std::string_view name = {});
    NameScope* declaringScope() const;
    Entity& declareName(const Name& name);
    std::string_view keep(std::string text);
    bool atWord(std::string_view word) const { return at(Tok::Identifier) && peek().text == word; }
    void skipBrackets();
    void skipTemplateArguments();
    void skipInitialValue();
    void skipBody();
    [[noreturn]] void refuse(Span span, std::string_view feature);
    void refuseKeyword();

    // tolerance.cpp
    struct Skipped {
        /// With the classes and namespaces that it is written with.
        std::string name;
        bool isFunction = false;
        bool isVirtual = false;
    };
    /// Gives its first error, of which nothing outside hears.
    std::optional<Diagnostic> attempt(const std::function<void()>& work);
    void loseDefinition(Symbol& symbol, const Diagnostic& error);
    Skipped skipBroken();
    void parseDeclarationsTolerantly();

    // supplements.cpp
    /// Whether what is being declared gives way to this earlier declaration.
    bool yieldsTo(Span earlier) const;
    void parseSupplement(Class& self);
    void applySupplement(Class& self);
    Overload* builtInTwinOf(const Overload& fresh, const Template* pattern);
    Overload* overrule(Overload& fresh, const Prefix& prefix, const Name& name, Template* pattern);
    void preferBuiltIn(std::vector<Viable>& viable, const Values& arguments) const;

    // parse_names.cpp
    Name parseName(NameScope* memberOf = nullptr);
    void parseOperatorName(Name& name);
    void parseNameArguments(Name& name);
    NameScope* scopeNamedBy(const Name& name);
    bool startsName(std::size_t ahead = 0) const;
    [[noreturn]] void failUndeclared(const Name& name);

    // parse_types.cpp
    bool startsType(std::size_t ahead = 0) override;
    bool startsTypeName(std::size_t ahead = 0);
    bool startsInnerDeclarator();
    bool startsMethodPointer(std::size_t ahead) const;
    bool startsParameters();
    Prefix parsePrefix();
    bool parsePrefixWord(Prefix& prefix);
    const Type* parseTypeByName(const Prefix& prefix);
    const Type* parseDecltype();
    const Type* parseTypeName() override;
    const Type* parseTypeWithPointers();
    Declared parseDeclared(const Prefix& prefix, bool mayHaveArguments = false);
    void parsePointers(std::vector<Layer>& layers);
    void parseLayers(Declared& declared, std::vector<Layer>& layers, bool mayHaveArguments);
    Layer parseFunctionLayer();
    const Type* applyLayer(const Type* base, const Layer& layer);
    const Type* pointerOfKind(const Type* base, PointerKind kind);

    // parse_declarations.cpp
    void parseDeclarations();
    void parseMemberOrDeclaration();
    void parseDeclaration() override;
    void parseNamespace();
    void parseLinkage();
    void parseUsing();
    void parseSimpleDeclaration();
    void declareAlias(const Name& name, const Type* type);

    // variables.cpp
    Initialiser parseInitialValue(Span span);
    const Type* deduceAuto(const Type* declared, const Initialiser& initialiser);
    void declareVariable(const Prefix& prefix, Declared declared);
    void declareLocalObject(const Declared& declared);
    Values initialiseVariable(Symbol* symbol, const Declared& declared, bool isAutomatic);
    Symbol* findOrAddStatic(const Prefix& prefix, const Declared& declared);
    Symbol* addGlobal(std::string_view name, const Type* type, Span span, std::string key);
    void defineStatic(Symbol* symbol, const Declared& declared);
    bool foldIntoData(Symbol* symbol, const Expr& step);
    const Expr* destroyAtExit(Symbol* symbol);

    // parse_classes.cpp
    Class* addClass(std::string_view name, NameScope* scope, Span span, const std::string& arguments = {});
    Class* classOf(const Type& type) const;
    /// Instantiates it if need be. Null if the type is no class.
    Class* completed(const Type& type);
    void requireCompleteType(const Type& type, Span span);
    const Type* parseClass(const Prefix& prefix);
    void parseClassBody(Class& self, Attributes attributes);
    void parseBase(Class& self);
    void declareField(Class& self, const Prefix& prefix, Declared declared);
    void addAnonymousMember(const Type* type, Span span);
    void layOutClass(Class& self, const Packing& packing);

    // parse_enums.cpp
    const Type* parseEnumeration();
    void parseEnumerators(Type* type, NameScope* own, bool isScoped, bool isFixed);
    bool isScopedEnum(const Type& type) const;

    // functions.cpp
    Overload describeFunction(const Prefix& prefix, const Declared& declared, NameScope* home);
    NameScope* homeOf(const Prefix& prefix, const Declared& declared) const;
    Overload* declareFunction(const Prefix& prefix, const Declared& declared, Template* pattern = nullptr);
    /// True if it had a body, which ends the declaration.
    bool parseFunctionEnd(Overload& function, const Declared& declared);
    const Type* typeOf(const Overload& function);
    /// Asks for its body too.
    Symbol* symbolOf(Overload& function);
    void defineWanted(bool includesTemplates);
    void defineFunction(Overload& function);
    void buildBody(Symbol* symbol, const std::function<void(const Values& parameters)>& contents);
    /// A function of the compiler's own, built once for each key.
    Symbol* helper(const std::string& key, const Type* type, Span span,
                   const std::function<void(const Values& parameters)>& contents);
    const Type* functionType(const Type* result, std::vector<const Type*> parameters);

    // special_members.cpp
    void addSpecialMembers(Class& self);
    Overload* addImplicit(Class& self, std::string_view name, const Type* result, const Type* parameter);
    void assignSlot(Overload& function, bool isVirtual);
    const Expr* setTable(const Expr* object, Class& self);
    const Expr* subobject(const Expr* object, const Member& member);
    void constructParts(Overload& constructor, const Expr* original);
    std::map<std::string_view, Position> parseMemberInitialisers(Class& self);
    void constructFields(const Expr* object, Class& self, std::map<std::string_view, Position>& written);
    void assignParts(Class& self, const Expr* original);
    void prepareDestruction(Class& self);
    void addFactories();

    // templates.cpp
    void parseTemplate();
    TemplateText parseTemplateParameters();
    void declareClassTemplate(TemplateText text);
    void declareFunctionTemplate(const TemplateText& text);
    Template* templateOfMember();
    void skipDeclaration();
    TemplateArguments parseTemplateArguments();
    TemplateArgument parseTemplateArgument();
    TemplateArgument placeholderFor(const TemplateParameter& parameter, std::size_t index);
    NameScope* bindArguments(const TemplateText& text, const TemplateArguments& arguments);
    bool completeArguments(const TemplateText& text, TemplateArguments& arguments);
    void countInstance(const std::string& arguments, Span span);
    Class* specialise(Template& pattern, TemplateArguments arguments, Span span);
    void instantiate(Class& self);
    Overload* instantiate(Template& pattern, const TemplateArguments& arguments, Span span);
    void findTemplateBody(Overload& function);
    bool readTemplateMembers();

    // deduction.cpp
    struct Deduction {
        TemplateArguments arguments;
        /// The first so many were written, and are not deduced.
        std::size_t written = 0;
    };
    bool isDependent(const Type& type) const;
    bool isDependent(const TemplateArgument& argument) const;
    bool unify(const Type* pattern, const Type* actual, Deduction& deduction);
    bool unifyValue(const Symbol* placeholder, const Expr* actual, Deduction& deduction);
    bool deduceFrom(const Type* parameter, const Type* argument, Deduction& deduction);
    Overload* deduce(Template& pattern, const Name& name, const std::vector<const Type*>& arguments);
    bool isAtLeastAsSpecial(const Overload& left, const Overload& right);

    // conversions.cpp
    Match match(const Expr& value, const Type* type, bool allowsUser);
    Match matchReference(const Expr& value, const Type* target, bool allowsUser);
    Match matchScalar(const Expr& value, const Type& type);
    Match matchPointer(const Expr& value, const Type& from, const Type& type);
    Match matchList(const Expr& list, const Type* type);
    Match matchByConstructor(const Expr& value, const Type* type);
    Match matchByConversion(const Expr& value, const Type* type, bool allowsExplicit);
    const Type* decayed(const Type* type);
    /// As an argument. For a reference it gives the address.
    const Expr* convertTo(const Expr* value, const Type* type, std::string_view purpose);
    const Expr* bindReference(const Expr* value, const Type* target, std::string_view purpose);
    const Expr* convertScalar(const Expr* value, const Type* type);
    const Expr* toScalar(const Expr* value);
    const Expr* toCondition(const Expr* value);
    const Expr* explicitCast(const Expr* value, const Type* type, Tok keyword, Span span);
    [[noreturn]] void failConverting(const Expr& value, const Type& type, std::string_view purpose);

    // calls.cpp
    const Expr* pending(Candidates candidates);
    const Candidates* candidatesOf(const Expr& value) const;
    Candidates membersNamed(Class& self, std::string_view name, Span span);
    void addByArguments(Candidates& candidates, const Type& type);
    std::vector<Match> matchAll(Overload*& function, const Candidates& candidates, const Values& arguments);
    Choice choose(const Candidates& candidates, const Values& arguments);
    Overload& chooseOrFail(const Candidates& candidates, const Values& arguments);
    Overload* chooseByType(const Candidates& candidates, const Type& pointer);
    const Expr* addressOfFunction(Overload& function, Span span);
    const Expr* callValue(const Expr* callee, Values arguments, Span span);
    const Expr* callFunction(Overload& function, const Expr* object, Values arguments, Span span,
                             bool mayDispatch = true);
    const Expr* callGlobal(std::string_view name, Values arguments, Span span);
    void convertArguments(const Type& function, std::size_t first, Values& arguments, std::string_view name);
    const Expr* virtualFunction(const Expr* self, const Overload& function);
    const Expr* finishCall(const Type& function, const std::function<const Expr*(const Expr*)>& callee,
                           const Expr* self, bool usesSelfTwice, Values arguments, Span span);

    // objects.cpp: places and lifetimes
    const Expr* asPlace(const Expr* value);
    const Expr* addressOfObject(const Expr* object);
    const Expr* objectAt(const Expr* address);
    /// Looks through a reference.
    const Expr* named(const Expr* value);
    const Expr* toBase(const Expr* object, const Type& base);
    const Expr* movePointer(const Expr* pointer, const Type* type, std::int64_t bytes);
    const Expr* holding(const Expr* value, const std::function<const Expr*(const Expr* held)>& use);
    const Expr* store(const Expr* place, const Expr* value);
    const Expr* number(std::uint64_t value, Span span);
    const Expr* inOrder(const Values& steps, Span span);
    Symbol* addLocal(const Type* type, Span span);
    const Expr* makeTemporary(const Type* type, Span span,
                              const std::function<const Expr*(const Expr*)>& build);
    bool adoptTemporary(const Symbol* object);
    const Expr* endTemporaries(const Expr* value);
    const Expr* elementAt(const Expr* array, const Expr* index);
    const Expr* forEachIndex(const Expr* count, bool isBackwards,
                             const std::function<const Expr*(const Expr* index)>& step);
    bool needsDestroying(const Type& type) const;
    const Expr* destroy(const Expr* object, Span span);

    // initialisation.cpp
    bool isList(const Expr& value) const { return value.type == listType_; }
    const Expr* parseBraces();
    const Expr* initialised(const Expr* place, const Initialiser& initialiser);
    const Expr* temporaryOf(const Type* type, const Initialiser& initialiser);
    /// These give the number of elements that they set, if the place is an array.
    std::uint32_t initialise(const Expr* place, const Initialiser& initialiser, Values& steps);
    std::uint32_t initialiseArray(const Expr* place, const Initialiser& initialiser, Values& steps);
    std::uint32_t initialiseFromList(const Expr* place, const Expr& list, bool isForBase, Values& steps);
    std::uint32_t initialiseAggregate(const Expr* place, const Expr& list, std::size_t& next, Values& steps);
    void initialiseElement(const Expr* place, const Expr& list, std::size_t& next, Values& steps);
    void construct(const Expr* place, Class& self, const Initialiser& initialiser, Values& steps);

    // parse_new.cpp
    const Expr* parseNew();
    const Expr* newObject(const Type* type, Values placement, const Initialiser& initialiser);
    const Expr* newArray(const Type* element, const Expr* count, Values placement,
                         const Initialiser& initialiser);
    const Expr* parseDelete();
    const Expr* callAllocator(std::string_view name, const Type& type, Values arguments, Span span);

    // parse_expressions.cpp
    const Expr* parseExpression() override;
    const Expr* parseAssignment() override;
    const Expr* parseConditional() override;
    const Expr* parseInfixes(int lowestPrecedence);
    const Expr* parseMethodAccess();
    const Expr* parsePrefixed();
    const Expr* parseSize();
    const Expr* parseSuffixes(const Expr* value);
    const Expr* parseMember(const Expr* object);
    Values parseValues();
    const Expr* parseOperand();
    const Expr* parseNamedCast();
    const Expr* parseConstruction(const Type* type, Span span);
    const Expr* valueOf(const Name& name, const Expr* object);

    // operators.cpp
    /// Null if no declared operator fits.
    const Expr* callOperator(std::string_view symbol, const Values& operands, Span span);
    const Expr* builtInOperand(const Expr* value);
    const Expr* asBool(const Expr* truth);
    const Expr* applyUnary(const Token& token, const Expr* value);
    const Expr* applyStep(const Token& token, const Expr* value, bool isPostfix);
    const Expr* applyInfix(const Infix& infix, const Expr* left, const Expr* right, Span span);
    const Expr* applyAssignment(const Token& token, const Expr* left, const Expr* right);
    const Expr* applyComma(const Expr* first, const Expr* second);
    const Expr* storeRightFirst(const Expr* place, const Expr* value, Span span);
    const Expr* applyChoice(const Expr* test, const Expr* ifTrue, const Expr* ifFalse, Span span);

    // parse_statements.cpp
    bool startsDeclaration() override;
    void parseStatement() override;
    const Expr* parseEffect() override;
    const Expr* parseTest() override;
    void parseReturn() override;
    void returnValue(const Expr* value, Span span);
    void destroyObjects(std::size_t keep, Span span) override;
    void evaluate(const Expr* value);
    void refuseNewerStatement();

    const std::vector<std::string>& factoryBases_;
    /// Both null unless it tolerates errors.
    Failures* failures_ = nullptr;
    Diagnostics* reported_ = nullptr;
    Symbol* variableBeingDefined_ = nullptr;
    /// Why a class cannot be constructed.
    std::map<const Class*, Diagnostic> flaws_;
    Lookup lookup_;
    std::deque<NameScope> scopes_;
    std::deque<Class> classes_;
    std::deque<Overload> overloads_;
    std::deque<Template> templates_;
    std::deque<Candidates> candidates_;
    std::unordered_map<const Record*, Class*> classesByRecord_;
    struct Enumeration {
        NameScope* scope = nullptr;
        bool isScoped = false;
    };
    std::unordered_map<const Record*, Enumeration> enumerations_;
    std::map<std::string, Symbol*> helpers_;
    /// Looking ahead reads a list once for each list around it, unless it is remembered.
    std::map<std::pair<Position, const NameScope*>, std::pair<TemplateArguments, Position>> readArguments_;
    /// By the index of the template parameter that they stand for.
    std::vector<std::pair<const Type*, Symbol*>> placeholders_;
    std::size_t instanceCount_ = 0;

    NameScope* global_ = nullptr;
    NameScope* scope_ = nullptr;
    /// The function that constructs static objects. Outside every other, it is the current one.
    FunctionState startup_;
    const Expr* this_ = nullptr;
    /// Those of the current expression that need destroying.
    std::vector<Temporary> temporaries_;
    /// Functions that are used, but whose bodies have not been read.
    std::vector<Overload*> wanted_;
    /// Those from templates wait for the end of the unit, where all that they use is declared.
    std::vector<Overload*> postponed_;
    bool inTemplateArguments_ = false;
    bool inCLinkage_ = false;
    /// The declaration follows `template <>`.
    bool isSpecialising_ = false;

    const Type* bool_;
    const Type* nullType_;
    /// The types of a list in braces and of `Candidates`, neither of which is yet a value.
    const Type* listType_;
    const Type* pendingType_;
    const Type* autoType_ = nullptr;
    /// A member of a template's parameter.
    const Type* unknownType_ = nullptr;
};

} // namespace diorama::c::cpp
