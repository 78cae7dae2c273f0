#include "core/c/cpp/tokens.h"

#include <unordered_map>

namespace diorama::c::cpp {
namespace {

// clang-format off
const std::unordered_map<std::string_view, std::string_view> refusedWords{
    {"try", "exceptions"}, {"catch", "exceptions"}, {"throw", "exceptions"},
    {"dynamic_cast", "'dynamic_cast'"}, {"typeid", "'typeid'"},
    {"co_await", "coroutines"}, {"co_return", "coroutines"}, {"co_yield", "coroutines"},
    {"consteval", "'consteval'"}};

Tok kindOfWord(std::string_view text) {
    using enum Tok;
    static const std::unordered_map<std::string_view, Tok> words{
        {"bool", Bool}, {"class", Class}, {"typename", Typename}, {"decltype", Decltype},
        {"constexpr", Constexpr}, {"virtual", Virtual}, {"explicit", Explicit}, {"friend", Friend},
        {"mutable", Mutable}, {"namespace", Namespace}, {"using", Using}, {"template", Template},
        {"public", Access}, {"protected", Access}, {"private", Access}, {"operator", OperatorWord},
        {"this", This}, {"new", New}, {"delete", Delete}, {"true", True}, {"false", False},
        {"nullptr", Nullptr}, {"noexcept", Noexcept}, {"static_cast", StaticCast}, {"const_cast", ConstCast},
        {"reinterpret_cast", ReinterpretCast}, {"static_assert", StaticAssert}, {"alignas", Alignas},
        {"alignof", Alignof}, {"thread_local", ThreadLocal}, {"and", AmpAmp}, {"or", PipePipe}, {"not", Bang}};
    // clang-format on
    if (const auto word = words.find(text); word != words.end())
        return word->second;
    return refusedWords.contains(text) ? Refused : Identifier;
}

bool touches(const Token& first, const Token& second) {
    return first.text.data() + first.text.size() == second.text.data();
}

/// The index of the last token of the `[[...]]` that starts at `at`.
std::size_t endOfAttribute(const std::vector<Token>& tokens, std::size_t at) {
    for (int depth = 0; tokens[at + 1].kind != Tok::End; ++at) {
        depth += static_cast<int>(tokens[at].kind == Tok::LeftBracket) -
                 static_cast<int>(tokens[at].kind == Tok::RightBracket);
        if (depth == 0)
            break;
    }
    return at;
}

} // namespace

void adaptTokens(TokenStream& stream) {
    const auto& tokens = stream.tokens;
    std::vector<Token> adapted;
    adapted.reserve(tokens.size() + 16);
    std::vector<Tok> kinds(stream.nameCount, Tok::End);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        auto token = tokens[at];
        const auto& next = tokens[std::min(at + 1, tokens.size() - 1)];
        if (token.kind == Tok::Identifier) {
            auto& kind = kinds[token.name];
            if (kind == Tok::End)
                kind = kindOfWord(token.text);
            token.kind = token.text == "R" && next.kind == Tok::String ? Tok::Refused : kind;
        } else if (token.kind == Tok::Restrict && token.text == "restrict") {
            token.kind = Tok::Identifier;
        } else if (token.kind == Tok::Colon && next.kind == Tok::Colon && touches(token, next)) {
            token.kind = Tok::ColonColon;
            token.text = "::";
            ++at;
        } else if (token.kind == Tok::LeftBracket && next.kind == Tok::LeftBracket) {
            at = endOfAttribute(tokens, at);
            continue;
        } else if (token.kind == Tok::ShiftRight) {
            adapted.push_back(token);
            token.kind = Tok::Greater;
        }
        adapted.push_back(token);
    }
    stream.tokens = std::move(adapted);
}

std::string_view refusedFeature(const Token& token) {
    const auto word = refusedWords.find(token.text);
    return word == refusedWords.end() ? "raw strings" : word->second;
}

} // namespace diorama::c::cpp
