// Changes to the list of commands in an initialiser that keep the file's own layout.
#pragma once

#include "core/document/patch.h"

namespace diorama {

class SourceText {
public:
    SourceText(FileId file, std::string_view text) : file_(file), text_(text) {}

    std::string_view at(Span span) const { return text_.substr(span.offset, span.length); }
    /// Of the line that holds the offset.
    std::string indentAt(std::size_t offset) const;
    std::string lineEndAt(std::size_t offset) const;

    /// Takes out a command and its comma, and its line if nothing else is on it.
    Patch removal(Span command) const;
    /// On a line of its own, where the neighbour has one. `deeper` indents it one step further.
    Patch insertionAfter(Span neighbour, std::string_view command, bool deeper = false) const;
    Patch insertionBefore(Span neighbour, std::string_view command) const;
    /// For text that needs no comma. Its lines get the file's line ends, and `indent` if they are not empty.
    Patch linesBefore(std::size_t offset, std::string_view lines, std::string_view indent = {}) const;

    /// A macro's name with the arguments that follow it, if any do.
    Span withArguments(Span name) const;
    /// Those of a macro's use, trimmed.
    std::vector<std::string> argumentsOf(Span use) const;
    /// Where the `//` comment on the lines just above starts, or `offset` if there is none.
    std::size_t commentStart(std::size_t offset) const;
    /// Takes out a declaration's lines, and one blank line after them.
    Patch paragraphRemoval(Span declaration) const;

private:
    std::size_t lineStart(std::size_t offset) const;
    std::size_t lineEnd(std::size_t offset) const;
    std::size_t afterBlanksAndComments(std::size_t offset, bool crossesLines) const;
    /// Just after the comma that follows, or after the command if none does.
    std::size_t afterComma(Span command) const;
    Span span(std::size_t begin, std::size_t end) const;

    FileId file_;
    std::string_view text_;
};

/// `text` stands at `offset` in the file that the patches are for.
std::string patched(std::string_view text, std::uint32_t offset, Patches patches);

bool isIdentifier(std::string_view text);

} // namespace diorama
