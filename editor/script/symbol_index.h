#pragma once

#include "editor/script/code_context.h"

#include <map>

namespace diorama::editor {

/// A runtime's symbols, arranged to say what can be named at a place. Never changes.
class SymbolIndex {
public:
    /// They point into the index, or into the context's locals.
    using Found = std::vector<const Symbol*>;

    explicit SymbolIndex(Symbols symbols = {});
    SymbolIndex(const SymbolIndex&) = delete;
    SymbolIndex& operator=(const SymbolIndex&) = delete;

    /// What could finish the name that is being typed, the likeliest first, each name once.
    Found completions(const CodeContext& context) const;
    /// What the whole name there means: several, if it is overloaded. Those of `file` come first.
    Found meanings(const CodeContext& context, FileId file) const;

private:
    /// The nearest first.
    Found inReach(const CodeContext& context) const;
    Found inBlock(const CodeContext& context) const;
    /// With those of its bases, and of what it is a typedef of.
    void addMembers(std::string_view type, Found& found) const;
    std::string typeOfPath(const CodeContext& context) const;

    Symbols symbols_;
    std::multimap<std::string_view, const Symbol*> byOwner_;
    std::multimap<std::string_view, const Symbol*> types_;
    /// For a parameter that a macro declares: the type that other functions give to one of that name.
    std::map<std::string, std::string, std::less<>> parameterTypes_;
};

/// Where each parameter stands in a function's or a macro's declaration. Empty if it takes none.
std::vector<std::string_view> parametersOf(const Symbol& symbol);

} // namespace diorama::editor
