// What C++ names stand for. All of it lasts only while one unit is parsed.
#pragma once

#include "core/c/syntax/tree.h"

#include <map>
#include <unordered_map>

namespace diorama::c::cpp {

struct Class;
struct NameScope;
struct Overload;
struct Template;

/// An index into the unit's tokens, where something is read later or more than once. 0 for none.
using Position = std::size_t;

/// The meaning of one name in one scope. A class may share its name with a variable or a function.
struct Entity {
    NameScope* space = nullptr;
    const Type* type = nullptr;
    Template* classTemplate = nullptr;
    Symbol* variable = nullptr;
    /// An enumerator, or the value of a template's parameter.
    const Expr* constant = nullptr;
    /// For a data member that is not static.
    Class* fieldOf = nullptr;
    bool isMutable = false;
    std::vector<Overload*> overloads;

    bool isValue() const { return variable || constant || fieldOf || !overloads.empty(); }
    bool isType() const { return type && !isValue(); }
};

struct NameScope {
    enum class Kind : std::uint8_t { Namespace, Class, Enum, Block, TemplateParameters };
    Kind kind = Kind::Block;
    NameScope* parent = nullptr;
    Class* owner = nullptr;
    /// What stands before the names declared here, in messages and in keys.
    std::string prefix;
    std::string linkPrefix;
    /// Inside an unnamed namespace.
    bool isInternal = false;
    std::unordered_map<std::string_view, Entity> names;
    std::vector<NameScope*> usedNamespaces;

    bool is(Kind other) const { return kind == other; }
};

/// Constructors, destructors and conversions are kept under names that no user can write.
constexpr std::string_view constructorName = "{constructor}";
constexpr std::string_view destructorName = "~";
constexpr std::string_view conversionName = "{conversion}";

/// Likewise the members that hold a class's base and the address of its virtual functions.
constexpr std::string_view basePartName = "{base}";
constexpr std::string_view tablePartName = "{table}";

struct TemplateArgument {
    const Type* type = nullptr;
    const Expr* value = nullptr;
};
using TemplateArguments = std::vector<TemplateArgument>;

struct FunctionParameter {
    const Token* name = nullptr;
    const Type* type = nullptr;
    Position defaultAt = 0;
    NameScope* defaultScope = nullptr;
};

/// One function of those that share a name.
struct Overload {
    std::string_view name;
    Span span;
    /// The namespace or class that it belongs to.
    NameScope* home = nullptr;
    const Type* result = nullptr;
    std::vector<FunctionParameter> parameters;
    bool isVariadic = false;
    bool isConst = false;
    bool isStatic = false;
    bool isInline = false;
    bool isExplicit = false;
    bool isPure = false;
    bool isDeleted = false;
    /// The compiler writes its body.
    bool isDefaulted = false;
    bool hasCLinkage = false;
    /// A built-in file declared it first.
    bool isBuiltIn = false;
    /// It repeats a built-in one, so no name leads to it, and its body is not read.
    bool isOverruled = false;
    /// Set if it is virtual.
    std::optional<std::size_t> slot;

    Position bodyAt = 0;
    NameScope* bodyScope = nullptr;
    /// Set if it is a template, whose parameters then hold placeholders.
    Template* pattern = nullptr;
    /// Set if it was made from a template.
    Template* origin = nullptr;
    TemplateArguments arguments;
    /// Made when it is first needed.
    Symbol* symbol = nullptr;

    Class* owner() const { return home->owner; }
    bool hasThis() const { return owner() && !isStatic; }
};

struct Class {
    std::string_view name;
    Record* record = nullptr;
    Type* type = nullptr;
    NameScope* scope = nullptr;
    Class* base = nullptr;
    /// Its body is being read, or has been.
    bool isStarted = false;
    /// By slot.
    std::vector<Overload*> virtuals;
    Symbol* table = nullptr;
    std::map<std::string, Position, std::less<>> fieldInitialisers;

    Overload* destructor = nullptr;
    bool isAggregate = true;
    bool isEmpty = false;
    /// Whether each of these needs no code but, at most, a copy of the bytes.
    bool isPlainToCreate = true;
    bool isPlainToCopy = true;
    bool isPlainToAssign = true;
    bool isPlainToDestroy = true;
    /// Creating one does nothing but set the address of its virtual functions.
    bool needsOnlyItsTable = false;

    Template* origin = nullptr;
    TemplateArguments arguments;
    /// How many of its template's `members` it has been given.
    std::size_t membersRead = 0;
    bool isSpecialised = false;
    /// It stands for a template's parameter, or is made from one that does.
    bool isDependent = false;
    std::optional<std::size_t> placeholder;

    /// Such an object is never moved, so it is passed by its address.
    bool staysInPlace() const { return !isPlainToCopy || !isPlainToDestroy; }
};

struct TemplateParameter {
    std::string_view name;
    /// Null if it stands for a type.
    const Type* valueType = nullptr;
    Position defaultAt = 0;
};

/// Tokens that are read anew for each list of arguments.
struct TemplateText {
    std::vector<TemplateParameter> parameters;
    NameScope* scope = nullptr;
    Position at = 0;
};

struct Template {
    std::string_view name;
    TemplateText declaration;
    TemplateText definition;
    /// A checkout's own definition of a built-in class.
    TemplateText supplement;
    bool isUnion = false;
    /// A class's members that are defined outside it.
    std::vector<TemplateText> members;
    Overload* pattern = nullptr;
    /// By their spelt arguments.
    std::map<std::string, Class*> classes;
    std::map<std::string, Overload*> functions;
};

} // namespace diorama::c::cpp
