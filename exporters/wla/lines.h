// The lines of a WLA-DX assembly file, with those of the files that it includes in their place.
#pragma once

#include "core/base/diagnostics.h"

namespace diorama::wla {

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
