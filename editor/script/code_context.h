// What the text around a position says about the name there. The text need not compile.
#pragma once

#include "core/level/symbols.h"
#include "editor/script/language.h"

#include <optional>

namespace diorama::editor {

struct CodeContext {
    Language language = Language::C;
    /// In a comment or in quotes.
    bool isProse = false;
    /// The whole name that touches the position, which may be empty, and the part before the position.
    std::size_t start = 0;
    std::string word;
    std::string typed;
    /// For `a.b[1]->c().`, these are a, b and c.
    std::vector<std::string> path;
    /// The class whose member function this is in; in `Language::Blocks`, the word that starts the block.
    std::string owner;
    /// In `Language::Blocks`, the word that starts the line, if this comes after it.
    std::string key;
    /// What the text declares before the position and still has in scope, the innermost last. Their spans
    /// are positions in the text, and have no file.
    Symbols locals;
};

struct CallContext {
    /// A position in the name of the function.
    std::size_t name = 0;
    std::size_t argument = 0;
};

/// A script's text, a byte for each character, with its comments and quotes blanked out.
class Code {
public:
    Code(std::string text, Language language);

    CodeContext contextAt(std::size_t position) const;
    /// The innermost call whose parentheses are open there.
    std::optional<CallContext> callAt(std::size_t position) const;

private:
    std::vector<std::string> pathBefore(std::size_t position) const;
    void readBlock(CodeContext& context) const;

    std::string text_;
    std::string code_;
    Language language_;
};

bool isNameLetter(char letter);

} // namespace diorama::editor
