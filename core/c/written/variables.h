// A source's initialised variables as they are written: each value with its tokens, inside its braces.
// Function bodies are passed over, and a name that nothing declares only leaves its own value unknown, so a
// file can be read and edited without the headers that its build makes.
#pragma once

#include "core/c/syntax/tree.h"

#include <map>

namespace diorama::c {

/// One value, or a list in braces.
struct WrittenValue {
    /// In the variable.
    std::uint32_t offset = 0;
    const Type* type = nullptr;
    const Member* bitField = nullptr;
    /// Indices of tokens: where its designator starts, where it starts itself, and just after it.
    std::uint32_t lead = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    bool isList = false;
    std::vector<WrittenValue> items;
    /// False if it needs a name that nothing declares, or is no constant.
    bool isKnown = false;
    /// As `Expr::bits`; added to the address of `target`, if there is one.
    std::uint64_t bits = 0;
    const Symbol* target = nullptr;
    /// The first name in it that nothing declares, or null.
    const Token* undeclared = nullptr;
};

struct WrittenVariable {
    std::string_view name;
    /// As `Global::key`.
    std::string key;
    Span span;
    /// The typedef that it is declared with, or empty.
    std::string_view typeName;
    const Type* type = nullptr;
    /// Indices of tokens: the whole declaration with its semicolon, and the name.
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t nameToken = 0;
    WrittenValue value;
    /// The values that count, by offset.
    std::vector<const WrittenValue*> leaves;
    /// Uses of macros that nothing defines, where values should stand. They take no room.
    std::vector<const Token*> strays;
    /// False if an error ended it early.
    bool isWhole = true;
    Diagnostics diagnostics;

    /// The value that starts at this offset, or null.
    const WrittenValue* leafAt(std::uint32_t offset) const;
};

struct WrittenFile {
    struct Enumerator {
        std::string_view name;
        std::int64_t value = 0;
    };

    Unit unit;
    std::shared_ptr<Types> types;
    std::deque<WrittenVariable> variables;
    /// Where each variable or function is first declared, as the index of a token.
    std::map<std::string_view, std::uint32_t> declared;
    std::vector<Enumerator> enumerators;
    /// What the preprocessor reported, and a function that never ends: after an error, variables may be
    /// missing.
    Diagnostics structure;
    /// What is wrong with the declarations that have no initialiser.
    Diagnostics declarations;

    const std::vector<Token>& tokens() const { return unit.tokens.tokens; }
};

std::unique_ptr<WrittenFile> readVariables(FileId file, const FileReader& files,
                                           const PreprocessOptions& options);

} // namespace diorama::c
