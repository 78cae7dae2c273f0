#pragma once

#include "core/engine.h"

namespace diorama::srb2 {

/// The sets, adds and removes.
Patches patchThings(const Level& level, const Edit& edit, Diagnostics& diagnostics);
/// The attributes and overrides.
Patches patchTypes(const Level& level, const Edit& edit, const FileReader& files, Diagnostics& diagnostics);

/// The line end that a text uses at `offset`; on a last line that has none, that of the line before.
inline std::string lineEndOf(std::string_view text, std::size_t offset = 0) {
    auto end = text.find('\n', offset);
    end = end == std::string_view::npos ? text.rfind('\n') : end;
    return end != std::string_view::npos && end > 0 && text[end - 1] == '\r' ? "\r\n" : "\n";
}

/// The blanks before `offset`, if only blanks come before it on its line.
inline std::optional<std::string_view> indentBefore(std::string_view text, std::size_t offset) {
    const auto before = text.substr(0, offset);
    const auto start = before.find_last_not_of(" \t") + 1;
    return start == 0 || before[start - 1] == '\n' ? std::optional(before.substr(start)) : std::nullopt;
}

} // namespace diorama::srb2
