// Declarations are told apart by their brackets alone. A doubt keeps a declaration, which only costs time.
#include "core/c/preprocess/declaration_set.h"

#include <algorithm>

namespace diorama::c::pp {
namespace {

/// A shorter enum stays whole, since its values decide its type.
constexpr std::size_t longEnum = 64;

int nestingChange(Tok kind) {
    return static_cast<int>(kind == Tok::LeftParen || kind == Tok::LeftBracket || kind == Tok::LeftBrace) -
           static_cast<int>(kind == Tok::RightParen || kind == Tok::RightBracket || kind == Tok::RightBrace);
}

bool isTagWord(Tok kind) {
    return kind == Tok::Struct || kind == Tok::Union || kind == Tok::Enum;
}

/// The positions of the tags, enumerators and declarators.
std::vector<std::uint32_t> findDeclared(std::span<const Token> tokens, std::vector<bool>& isTypeName) {
    const auto kindAt = [&](std::size_t at) { return at < tokens.size() ? tokens[at].kind : Tok::End; };
    const bool isTypedef = std::ranges::count(tokens, Tok::Typedef, &Token::kind) != 0;
    std::vector<std::uint32_t> declared;
    int depth = 0;
    int braces = 0;
    int enumDepth = -1;
    for (std::uint32_t at = 0; at < tokens.size(); ++at) {
        const auto kind = kindAt(at), before = kindAt(at - 1), after = kindAt(at + 1);
        depth += nestingChange(kind);
        braces += static_cast<int>(kind == Tok::LeftBrace) - static_cast<int>(kind == Tok::RightBrace);
        if (kind == Tok::LeftBrace && (before == Tok::Enum || kindAt(at - 2) == Tok::Enum))
            enumDepth = depth;
        else if (depth < enumDepth)
            enumDepth = -1;
        if (kind != Tok::Identifier)
            continue;
        if (isTagWord(before)) {
            if (after == Tok::LeftBrace || after == Tok::Semicolon)
                declared.push_back(at);
        } else if (depth == enumDepth && (before == Tok::LeftBrace || before == Tok::Comma)) {
            declared.push_back(at);
        } else if (braces == 0 && !isTypeName[tokens[at].name] &&
                   (depth == 0 || before == Tok::LeftParen ||
                    (before == Tok::Star && kindAt(at - 2) != Tok::Identifier && depth == 1 &&
                     after != Tok::Comma))) {
            declared.push_back(at);
            isTypeName[tokens[at].name] = isTypedef;
        }
    }
    return declared;
}

} // namespace

DeclarationSet::DeclarationSet(std::vector<Token> tokens, std::uint32_t nameCount)
    : tokens_(std::move(tokens)), declarers_(nameCount) {
    std::vector<bool> isTypeName(nameCount);
    for (std::uint32_t first = 0; first < tokens_.size(); first = pieces_.back().end)
        addDeclaration(first, endOfDeclaration(first), isTypeName);
}

std::uint32_t DeclarationSet::endOfDeclaration(std::uint32_t first) const {
    if (tokens_[first].kind == Tok::PragmaPack)
        return first + 1;
    int depth = 0;
    bool isFunction = false;
    bool hasTag = false;
    for (auto at = first; at < tokens_.size(); ++at) {
        const auto kind = tokens_[at].kind;
        if (depth == 0 && kind == Tok::LeftBrace)
            isFunction = at > first && tokens_[at - 1].kind == Tok::RightParen && !hasTag;
        // `struct __attribute__((packed)) {` opens no function.
        hasTag = hasTag || (kind == Tok::Attribute && at > first && isTagWord(tokens_[at - 1].kind));
        depth += nestingChange(kind);
        if (depth <= 0 && (kind == Tok::Semicolon || (isFunction && kind == Tok::RightBrace)))
            return at + 1;
    }
    return static_cast<std::uint32_t>(tokens_.size());
}

/// Before each enumerator that has a value of its own, but the first.
std::vector<std::uint32_t> DeclarationSet::cutsInEnum(std::uint32_t first, std::uint32_t end) const {
    std::vector<std::uint32_t> cuts;
    if (tokens_[first].kind != Tok::Enum || end - first < 4 || tokens_[end - 2].kind != Tok::RightBrace)
        return cuts;
    int depth = 0;
    for (auto at = first; at + 2 < end; ++at) {
        depth += nestingChange(tokens_[at].kind);
        if (depth == 1 && tokens_[at].kind == Tok::Comma && tokens_[at + 2].kind == Tok::Assign)
            cuts.push_back(at + 1);
    }
    if (cuts.size() < longEnum)
        cuts.clear();
    return cuts;
}

void DeclarationSet::addDeclaration(std::uint32_t first, std::uint32_t end, std::vector<bool>& isTypeName) {
    auto ends = cutsInEnum(first, end);
    ends.push_back(end);
    const auto head = static_cast<std::uint32_t>(pieces_.size());
    const auto tail = head + static_cast<std::uint32_t>(ends.size()) - 1;
    for (auto start = first; const auto stop : ends) {
        pieces_.push_back({start, stop, head, tail});
        start = stop;
    }
    const auto declared = findDeclared(std::span(tokens_).subspan(first, end - first), isTypeName);
    if (declared.empty())
        alwaysNeeded_.push_back(head);
    for (const auto at : declared)
        declarers_[tokens_[first + at].name].push_back(
            head + static_cast<std::uint32_t>(std::ranges::upper_bound(ends, first + at) - ends.begin()));
}

std::vector<Token> DeclarationSet::neededBy(std::span<const Token> users) const {
    std::vector<bool> isNamed(declarers_.size());
    std::vector<bool> isNeeded(pieces_.size());
    auto waiting = alwaysNeeded_;
    const auto noteNames = [&](std::span<const Token> tokens) {
        for (const auto& token : tokens)
            if (token.kind == Tok::Identifier && token.name < isNamed.size() && !isNamed[token.name]) {
                isNamed[token.name] = true;
                waiting.insert(waiting.end(), declarers_[token.name].begin(), declarers_[token.name].end());
            }
    };
    const auto tokensOf = [&](const Piece& piece) {
        return std::span(tokens_).subspan(piece.first, piece.end - piece.first);
    };
    noteNames(users);
    std::size_t count = 0;
    while (!waiting.empty()) {
        const auto index = waiting.back();
        waiting.pop_back();
        if (isNeeded[index])
            continue;
        isNeeded[index] = true;
        const auto& piece = pieces_[index];
        count += piece.end - piece.first;
        waiting.insert(waiting.end(), {piece.head, piece.tail});
        noteNames(tokensOf(piece));
    }
    std::vector<Token> needed;
    needed.reserve(count + users.size());
    for (std::size_t index = 0; index < pieces_.size(); ++index)
        if (isNeeded[index])
            needed.insert(needed.end(), tokensOf(pieces_[index]).begin(), tokensOf(pieces_[index]).end());
    return needed;
}

} // namespace diorama::c::pp
