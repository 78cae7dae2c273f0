#include "core/c/preprocess/pragmas.h"

#include "core/c/allowance.h"
#include "core/c/preprocess/literals.h"

#include <algorithm>
#include <bit>

namespace diorama::c::pp {
namespace {

constexpr std::uint64_t maxPackAlignment = 16;

/// What stands between the parentheses after a pragma's name.
std::optional<std::span<const PpToken>> operandsOf(std::span<const PpToken> tokens) {
    const auto close = std::ranges::find(tokens, Tok::RightParen, &PpToken::kind);
    if (close == tokens.end() || tokens[1].kind != Tok::LeftParen)
        return std::nullopt;
    return std::span(tokens.begin() + 2, close);
}

} // namespace

std::optional<PpToken> Pragmas::run(std::span<const PpToken> tokens, Span site, SourceFile& file) {
    if (tokens.empty())
        return std::nullopt;
    const auto name = tokens[0].text;
    if (name == "once") {
        file.isIncludedOnce = true;
    } else if (name == "pack") {
        if (const auto operands = operandsOf(tokens); operands && pack(*operands))
            return PpToken{
                {.kind = Tok::PragmaPack, .name = alignment_, .text = "#pragma pack", .site = site}};
        unit_.diagnostics.warning(site,
                                  "'#pragma {}' is ignored: pack takes 1, 2, 4, 8 or 16, a push, or a pop "
                                  "that matches an earlier push",
                                  spell(tokens));
    } else if (name == "push_macro" || name == "pop_macro") {
        if (const auto operands = operandsOf(tokens);
            !operands || !saveOrRestoreMacro(*operands, name == "push_macro"))
            unit_.diagnostics.error(site, "#pragma {} expects (\"NAME\")", name);
    }
    return std::nullopt;
}

bool Pragmas::pack(std::span<const PpToken> operands) {
    const bool pushes = !operands.empty() && operands[0].isWord("push");
    const bool pops = !operands.empty() && operands[0].isWord("pop");
    std::string_view label;
    std::uint64_t alignment = operands.empty() ? 0 : alignment_;
    for (const auto& token : operands.subspan(pushes || pops ? 1 : 0)) {
        if (token.kind == Tok::Number && !pops)
            alignment = readNumber(token, unit_.diagnostics).integer;
        else if (token.kind == Tok::Identifier && (pushes || pops))
            label = token.text;
        else if (token.kind != Tok::Comma)
            return false;
    }
    if (pops)
        return popPack(label);
    if (alignment > maxPackAlignment || std::popcount(alignment) > 1)
        return false;
    if (pushes)
        savedPacks_.push_back({label, alignment_});
    alignment_ = static_cast<std::uint32_t>(alignment);
    return true;
}

bool Pragmas::popPack(std::string_view label) {
    Allowance::spendSteps(label.empty() ? 0 : savedPacks_.size());
    for (auto index = savedPacks_.size(); index-- > 0;) {
        if (label.empty() || savedPacks_[index].label == label) {
            alignment_ = savedPacks_[index].alignment;
            savedPacks_.resize(index);
            return true;
        }
    }
    return false;
}

bool Pragmas::saveOrRestoreMacro(std::span<const PpToken> operands, bool saves) {
    if (operands.size() != 1 || operands[0].kind != Tok::String)
        return false;
    const auto quoted = operands[0].text;
    const auto name = unit_.names.intern(quoted.substr(1, quoted.size() - 2));
    auto& saved = savedMacros_[name];
    if (saves) {
        saved.push_back(unit_.names[name].macro);
    } else if (!saved.empty()) {
        unit_.names[name].macro = saved.back();
        saved.pop_back();
    }
    return true;
}

} // namespace diorama::c::pp
