#include "plugins/sm64/source/token_lists.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

using c::Tok;

int depthChange(Tok kind) {
    if (kind == Tok::LeftParen || kind == Tok::LeftBracket || kind == Tok::LeftBrace)
        return 1;
    return kind == Tok::RightParen || kind == Tok::RightBracket || kind == Tok::RightBrace ? -1 : 0;
}

Tokens insideBrackets(Tokens tokens, std::size_t open) {
    return tokens.subspan(open + 1, closingOf(tokens, open) - open - 1);
}

const c::Token* declaredName(Tokens head) {
    const auto end = std::ranges::find(head, Tok::LeftBracket, &c::Token::kind);
    return end != head.begin() && end[-1].kind == Tok::Identifier ? &end[-1] : nullptr;
}

} // namespace

std::size_t closingOf(Tokens tokens, std::size_t open) {
    int depth = 0;
    for (auto at = open; at < tokens.size(); ++at)
        if ((depth += depthChange(tokens[at].kind)) == 0)
            return at;
    return tokens.size();
}

std::vector<Tokens> splitAtCommas(Tokens tokens) {
    std::vector<Tokens> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; !tokens.empty() && at <= tokens.size(); ++at)
        if (at == tokens.size() || (depth == 0 && tokens[at].kind == Tok::Comma)) {
            parts.push_back(tokens.subspan(start, at - start));
            start = at + 1;
        } else {
            depth += depthChange(tokens[at].kind);
        }
    return parts;
}

ListItem itemOf(Tokens tokens) {
    if (!tokens.empty() && tokens[0].kind == Tok::LeftBrace)
        return {{}, splitAtCommas(insideBrackets(tokens, 0))};
    if (tokens.size() > 2 && tokens[0].kind == Tok::Identifier && tokens[1].kind == Tok::LeftParen)
        return {tokens[0].text, splitAtCommas(insideBrackets(tokens, 1))};
    return {{}, {tokens}};
}

std::vector<ListItem> itemsOf(Tokens list) {
    std::vector<ListItem> items;
    for (const auto part : splitAtCommas(list))
        if (!part.empty())
            items.push_back(itemOf(part));
    return items;
}

bool Initialised::mentions(std::string_view word) const {
    return std::ranges::find(head, word, &c::Token::text) != head.end();
}

std::vector<Initialised> initialisedIn(Tokens tokens) {
    std::vector<Initialised> found;
    std::size_t start = 0;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const auto kind = tokens[at].kind;
        if (kind == Tok::Assign) {
            const auto head = tokens.subspan(start, at - start);
            auto value = tokens.subspan(at + 1);
            const bool isBraced = value[0].kind == Tok::LeftBrace;
            const auto end =
                isBraced ? closingOf(value, 0)
                         : static_cast<std::size_t>(
                               std::ranges::find(value, Tok::Semicolon, &c::Token::kind) - value.begin());
            if (const auto* name = declaredName(head))
                found.push_back({head, name, isBraced ? value.subspan(1, end - 1) : value.first(end)});
            at += end + 1;
        } else if (kind == Tok::LeftBrace) {
            at = closingOf(tokens, at);
        } else if (kind != Tok::Semicolon) {
            continue;
        }
        start = at + 1;
    }
    return found;
}

std::string_view firstNameIn(Tokens tokens) {
    const auto name = std::ranges::find(tokens, Tok::Identifier, &c::Token::kind);
    return name == tokens.end() ? std::string_view() : name->text;
}

} // namespace diorama::sm64
