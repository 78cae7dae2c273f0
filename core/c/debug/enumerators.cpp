#include "core/c/debug/enumerators.h"

#include "core/c/symbols/token_cursor.h"

#include <fmt/core.h>

#include <map>

namespace diorama::c {
namespace {

constexpr int mostNesting = 8;
/// Far more than a watch takes.
constexpr std::size_t longestText = 4096;

/// It is `steps` after the last one that was given a value.
struct Enumerator {
    std::span<const Token> value;
    int steps = 0;
};
using Enumerators = std::map<std::string_view, Enumerator>;

Enumerators findEnumerators(std::span<const Token> unit) {
    Enumerators found;
    for (TokenCursor cursor(unit); !cursor.at(Tok::End);) {
        if (cursor.take().kind != Tok::Enum)
            continue;
        cursor.skipTo({Tok::LeftBrace, Tok::Semicolon, Tok::LeftParen});
        Enumerator next;
        for (bool more = cursor.accept(Tok::LeftBrace); more && cursor.at(Tok::Identifier); ++next.steps) {
            const auto name = cursor.take().text;
            if (cursor.accept(Tok::Assign)) {
                const auto start = cursor.position();
                cursor.skipTo({Tok::Comma});
                next = {cursor.since(start)};
            }
            found.emplace(name, next);
            more = cursor.accept(Tok::Comma);
        }
    }
    return found;
}

std::string spellOut(std::span<const Token> tokens, const Enumerators& enumerators, int depth) {
    std::string text;
    for (std::size_t at = 0; at < tokens.size() && text.size() < longestText; ++at) {
        const bool isMember =
            at > 0 && (tokens[at - 1].kind == Tok::Dot || tokens[at - 1].kind == Tok::Arrow);
        const auto found =
            isMember || depth == mostNesting ? enumerators.end() : enumerators.find(tokens[at].text);
        if (found == enumerators.end())
            text.append(tokens[at].text).push_back(' ');
        else if (const auto& [value, steps] = found->second; value.empty())
            text += fmt::format("{} ", steps);
        else
            text += fmt::format("(({}) + {}) ", spellOut(value, enumerators, depth + 1), steps);
    }
    return text;
}

} // namespace

std::string spellOutEnumerators(std::span<const Token> expression, std::span<const Token> unit) {
    return spellOut(expression, findEnumerators(unit), 0);
}

} // namespace diorama::c
