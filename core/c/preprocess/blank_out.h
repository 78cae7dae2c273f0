// For tools that look at C as text, without compiling it.
#pragma once

#include <string>
#include <string_view>

namespace diorama::c {

/// The same length, with spaces for comments (the line ends inside them too) and for quoted text.
std::string blankOutCommentsAndStrings(std::string_view text);

/// The first paragraph of the comment that ends just above the line of `offset`, as plain words.
std::string commentAbove(std::string_view text, std::size_t offset);

} // namespace diorama::c
