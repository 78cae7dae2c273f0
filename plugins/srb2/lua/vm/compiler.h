#pragma once

#include "plugins/srb2/lua/lexer.h"
#include "plugins/srb2/lua/tree.h"
#include "plugins/srb2/lua/vm/program.h"

#include <deque>
#include <tl/expected.hpp>

namespace diorama::srb2::lua {

/// What the text says about its values, for the editor. Only code that runs once is listed, outside every
/// function and loop: only there does one piece of text stand for one value.
struct Outline {
    struct Assignment {
        const Statement* statement = nullptr;
        /// Which of its targets.
        std::size_t target = 0;
    };
    struct GlobalUse {
        enum class Kind : std::uint8_t { Read, Call, Write };
        Kind kind = Kind::Read;
        /// In any code. With one field of it, if it is called so: "hud.add".
        std::string name;
        Span span;
    };

    /// Owns what the rest point to.
    std::deque<Block> trees;
    std::vector<const Expression*> constructors;
    std::vector<Assignment> assignments;
    /// For each use of a local, what it was declared with.
    std::unordered_map<const Expression*, const Expression*> initialisers;
    std::vector<GlobalUse> globals;
};

/// Adds a file to the program, and gives the number of the routine that runs it.
tl::expected<std::uint32_t, SyntaxError> compile(FileId file, const Bytes& bytes, Program& program,
                                                 Outline& outline);

} // namespace diorama::srb2::lua
