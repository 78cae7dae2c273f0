// The lines of a WLA-DX assembly file, with those of the files that it includes in their place.
#pragma once

#include "core/base/diagnostics.h"

namespace diorama::wla {

/// The operation of a statement that uses a macro beyond the limits. Its operand is the macro's name.
constexpr std::string_view runawayMacro = "(runaway macro)";
constexpr int deepestMacro = 16;
constexpr std::size_t mostMacroLines = 200'000;
constexpr std::size_t mostLabels = 200'000;

struct Line {
    /// Trimmed, never empty, and with spaces in place of comments.
    std::string text;
    Span span;
};

/// An included file that is absent is passed over, since the game's build may write it.
std::vector<Line> readLines(FileId file, const FileReader& files, Diagnostics& diagnostics);

/// Of the letters, digits and underscores that the text starts with.
std::size_t nameLength(std::string_view text);
/// What follows the directive, trimmed; nothing if the text starts with another word.
std::optional<std::string_view> argumentOf(std::string_view directive, std::string_view text);
/// What stands between the double quotes that the text starts with.
std::optional<std::string_view> quotedIn(std::string_view text);

} // namespace diorama::wla
