// What a backslash does to the end of a line, and where one is really half of a Shift-JIS character.
#pragma once

#include <string_view>

namespace diorama::c {

/// The offset of the first line end from `from` on that no backslash cancels, or the size.
std::size_t logicalLineEnd(std::string_view text, std::size_t from);

/// Whether its line, up to there, is not UTF-8, and as Shift-JIS ends in half a character.
bool endsShiftJisCharacter(std::string_view text, std::size_t backslash);
/// Likewise for any backslash of a quoted text, unless that could as well be Latin-1 before `\n` or `\t`.
bool hasShiftJisBackslash(std::string_view quoted);

constexpr std::string_view shiftJisBackslash = "the second byte of a Shift-JIS character here is a backslash";

} // namespace diorama::c
