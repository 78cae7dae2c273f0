#pragma once

#include "plugins/srb2/lua/lexer.h"
#include "plugins/srb2/lua/tree.h"

#include <tl/expected.hpp>

namespace diorama::srb2::lua {

/// `start` is where `text` lies. As in the game, the first error ends it.
tl::expected<Block, SyntaxError> parse(std::string_view text, Span start);
tl::expected<Expression, SyntaxError> parseExpression(std::string_view text, Span start);

} // namespace diorama::srb2::lua
