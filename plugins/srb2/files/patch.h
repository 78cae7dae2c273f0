#pragma once

#include "core/engine.h"

namespace diorama::srb2 {

/// The sets, adds and removes.
Patches patchThings(const Level& level, const Edit& edit, Diagnostics& diagnostics);
/// The attributes and overrides.
Patches patchTypes(const Level& level, const Edit& edit, const FileReader& files, Diagnostics& diagnostics);

/// The line end that a text uses.
inline std::string lineEndOf(std::string_view text) {
    const auto first = text.find('\n');
    return first != std::string_view::npos && first > 0 && text[first - 1] == '\r' ? "\r\n" : "\n";
}

/// The blanks before `offset`, if only blanks come before it on its line.
inline std::optional<std::string_view> indentBefore(std::string_view text, std::size_t offset) {
    const auto before = text.substr(0, offset);
    const auto line = before.substr(before.rfind('\n') + 1);
    return line.find_first_not_of(" \t") == std::string_view::npos ? std::optional(line) : std::nullopt;
}

} // namespace diorama::srb2
