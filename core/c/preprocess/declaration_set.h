#pragma once

#include "core/c/preprocess/token.h"

#include <span>
#include <vector>

namespace diorama::c::pp {

/// The preprocessed tokens of C headers, cut into declarations, so that a file parses only those it needs.
class DeclarationSet {
public:
    DeclarationSet() = default;
    DeclarationSet(std::vector<Token> tokens, std::uint32_t nameCount);

    /// In their order: the declarations of the names in `users`, and of the names in those.
    std::vector<Token> neededBy(std::span<const Token> users) const;

private:
    /// A declaration, or some of the enumerators of a long enum.
    struct Piece {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        /// The pieces that open and close its declaration.
        std::uint32_t head = 0;
        std::uint32_t tail = 0;
    };

    std::uint32_t endOfDeclaration(std::uint32_t first) const;
    std::vector<std::uint32_t> cutsInEnum(std::uint32_t first, std::uint32_t end) const;
    void addDeclaration(std::uint32_t first, std::uint32_t end, std::vector<bool>& isTypeName);

    std::vector<Token> tokens_;
    std::vector<Piece> pieces_;
    /// By `Token::name`, the pieces that may declare it.
    std::vector<std::vector<std::uint32_t>> declarers_;
    /// Pieces that declare no name, such as a static assertion.
    std::vector<std::uint32_t> alwaysNeeded_;
};

} // namespace diorama::c::pp
