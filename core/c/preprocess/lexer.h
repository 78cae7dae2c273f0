#pragma once

#include "core/c/preprocess/source_file.h"

namespace diorama::c::pp {

/// Cuts text into preprocessing tokens. Keywords are identifiers here, and whatever is malformed is a
/// `Tok::Stray`, which is an error only if it reaches the output.
class Lexer {
public:
    Lexer(const SourceFile& file, Unit& unit);
    /// For text that stands in no file. It must outlive the tokens.
    Lexer(std::string_view text, Unit& unit);

    PpToken next();
    /// `Tok::End` at the end of the line.
    PpToken nextInLine();
    void readLine(std::vector<PpToken>& tokens);
    void skipLine();
    /// Passes lines up to one that starts with `#`, and gives that token or `Tok::End`.
    PpToken nextDirective();
    /// `<name>` or `"name"`, where backslashes and `//` mean nothing, as a `Tok::String`.
    std::optional<PpToken> headerName();

    bool atLeftParen();
    bool atEnd();

private:
    void skipBlanks(bool crossesLines);
    void skipBlockComment();
    char at(std::size_t position) const { return position < text_.size() ? text_[position] : '\n'; }
    bool atLineEnd() const { return isLineEnd(at(position_)); }
    Tok scan();
    Tok scanNumber();
    Tok scanQuoted();
    Tok scanWord();
    std::size_t letterLength() const;
    PpToken tokenFrom(std::size_t start, Tok kind);
    Span spanOf(std::size_t start, std::size_t end);

    Unit* unit_;
    FileId file_;
    std::string_view text_;
    /// Those that lie ahead, and the size of those behind.
    std::span<const SourceFile::Gap> gaps_;
    std::uint32_t missingBytes_ = 0;
    std::size_t position_ = 0;
    bool followsSpace_ = false;
    bool startsLine_ = true;
};

} // namespace diorama::c::pp
