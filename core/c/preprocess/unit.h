// What the preprocessor's stages share while they work on one translation unit:
//
//     SourceFile -> Lexer -> Directives -> Expander -> TokenStream
#pragma once

#include "core/base/diagnostics.h"
#include "core/c/preprocess/token.h"

#include <deque>
#include <span>

namespace diorama::c::pp {

struct Macro;

struct PpToken : Token {
    bool followsSpace = false;
    bool startsLine = false;
    /// It named a macro during that macro's own expansion, and so never expands.
    bool isHidden = false;

    bool isWord(std::string_view word) const { return kind == Tok::Identifier && text == word; }
};

/// The tokens' text, with one space wherever they were apart.
std::string spell(std::span<const PpToken> tokens);

/// Owns the characters that tokens view.
class TextStore {
public:
    std::string_view keep(std::string text) { return made_.emplace_back(std::move(text)); }
    std::string_view keep(Bytes bytes) { return *files_.emplace_back(std::move(bytes)); }

private:
    std::deque<std::string> made_;
    std::vector<Bytes> files_;
};

struct Name {
    std::string_view text;
    Macro* macro = nullptr;
    /// What it becomes in the output.
    Tok kind = Tok::Identifier;
};

class NameTable {
public:
    NameTable();
    /// `text` must outlive the table.
    std::uint32_t intern(std::string_view text);
    Name& operator[](std::uint32_t name) { return names_[name]; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

private:
    std::uint32_t& slotFor(std::string_view text);
    void grow();

    std::vector<Name> names_;
    /// Open addressing; each holds 1 + a name, or 0.
    std::vector<std::uint32_t> slots_;
};

/// Thrown once a limit has been reported. The output ends there.
struct Abandoned {};

struct Unit {
    std::shared_ptr<TextStore> texts = std::make_shared<TextStore>();
    NameTable names;
    Diagnostics diagnostics;

    [[noreturn]] void abandon(Span span, std::string_view reason);
    /// Keeps a file that is not C at all from burying its reader in messages.
    void limitDiagnostics(Span span);
};

} // namespace diorama::c::pp
