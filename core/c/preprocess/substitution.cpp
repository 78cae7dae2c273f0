// Builds a macro's replacement on top of `scratch_`: arguments, `#`, `##` and `__VA_OPT__`.
#include "core/c/preprocess/expander.h"
#include "core/c/preprocess/lexer.h"

namespace diorama::c::pp {
namespace {

using Role = BodyItem::Role;

/// GNU's `, ## __VA_ARGS__` pastes nothing: it drops the comma if those arguments were left out.
bool isAfterGnuComma(const Macro& macro, std::span<const BodyItem> items, std::size_t at) {
    const auto& item = items[at];
    return item.pastesLeft && macro.isVariadic && item.role == Role::Parameter && !item.isStringized &&
           item.index + 1 == macro.parameters.size() && items[at - 1].token.kind == Tok::Comma;
}

void appendEscaped(std::string& text, const PpToken& token) {
    const bool isQuoted = token.kind == Tok::String || token.kind == Tok::Character;
    for (const char character : token.text) {
        if (character == '"' || (isQuoted && character == '\\'))
            text += '\\';
        text += character;
    }
}

} // namespace

void Expander::substitute(const Use& use, std::span<const BodyItem> items) {
    // Where the current run of `##` operands starts. While it is empty, it is the standard's placemarker.
    auto runStart = scratch_.size();
    bool followsSpace = false;
    for (std::size_t at = 0; at < items.size(); ++at) {
        const auto& item = items[at];
        const auto start = scratch_.size();
        if (!item.pastesLeft) {
            runStart = start;
            followsSpace |= item.token.followsSpace;
        }
        appendOperand(use, items.subspan(at));
        if (item.isStringized)
            stringizeFrom(start, use.name.site);
        if (isAfterGnuComma(use.macro, items, at)) {
            if (use.omitsVariadic && start > runStart)
                scratch_.pop_back();
        } else if (scratch_.size() > start) {
            scratch_[start].followsSpace = followsSpace;
            followsSpace = false;
            if (start > runStart)
                pasteAt(start, use.name.site);
        }
        if (item.role == Role::Optional)
            at += item.index;
    }
}

void Expander::appendOperand(const Use& use, std::span<const BodyItem> items) {
    const auto& item = items.front();
    if (item.role == Role::Text) {
        scratch_.emplace_back(item.token).site = use.name.site;
    } else if (item.role == Role::Parameter) {
        const auto& argument = arguments_[use.firstArgument + item.index];
        const auto range =
            item.takesArgumentAsWritten() ? argument.written : argument.expanded.value_or(Range());
        charge(range.size(), use.name.site);
        for (auto at = range.begin; at < range.end; ++at)
            scratch_.push_back(scratch_[at]);
    } else if (arguments_.back().expanded.value_or(Range()).size() != 0) {
        substitute(use, items.subspan(1, item.index));
    }
}

void Expander::stringizeFrom(std::size_t start, Span site) {
    std::string text = "\"";
    for (auto at = start; at < scratch_.size(); ++at) {
        charge(scratch_[at].text.size() / 4, site);
        if (at != start && scratch_[at].followsSpace)
            text += ' ';
        appendEscaped(text, scratch_[at]);
    }
    if (const auto backslashes = text.size() - 1 - text.find_last_not_of('\\'); backslashes % 2 != 0) {
        unit_.diagnostics.warning(site, "invalid string literal, ignoring final '\\'");
        text.pop_back();
    }
    scratch_.resize(start);
    scratch_.push_back({{.kind = Tok::String, .text = unit_.texts->keep(text + '"'), .site = site}});
}

void Expander::pasteAt(std::size_t right, Span site) {
    auto& left = scratch_[right - 1];
    const auto rightText = scratch_[right].text;
    charge((left.text.size() + rightText.size()) / 4, site);
    const auto text = unit_.texts->keep(std::string(left.text).append(rightText));
    auto pasted = text.starts_with("/*") ? PpToken() : Lexer(text, unit_).next();
    if (pasted.text != text) {
        unit_.diagnostics.error(site, "pasting '{}' and '{}' does not give a valid preprocessing token",
                                left.text, rightText);
        unit_.limitDiagnostics(site);
        return;
    }
    pasted.site = site;
    pasted.followsSpace = left.followsSpace;
    left = pasted;
    scratch_.erase(scratch_.begin() + static_cast<std::ptrdiff_t>(right));
}

} // namespace diorama::c::pp
