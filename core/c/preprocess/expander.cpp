#include "core/c/preprocess/expander.h"

#include <algorithm>
#include <utility>

namespace diorama::c::pp {
namespace {

constexpr int maxArgumentDepth = 200;
// Work is counted in tokens copied, a long one as several.
constexpr std::size_t bytesPerWork = 64;
constexpr std::size_t maxWorkPerUse = 2'000'000;
constexpr std::size_t maxWork = 30'000'000;

} // namespace

PpToken Expander::next() {
    for (;;) {
        if (pending_.empty())
            workBeforeUse_ = work_;
        auto token = take(false);
        auto* macro = macroNamedBy(token);
        if (!macro)
            return token;
        if (macro->kind != Macro::Kind::Object && macro->kind != Macro::Kind::Function)
            return builtInValue(*macro, token);
        if (!replace(*macro, token))
            return token;
    }
}

void Expander::beginList(std::span<const PpToken> tokens, Span site) {
    pending_.emplace_back().site = site;
    pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
}

void Expander::endList() {
    while (take(true).kind != Tok::End) {
    }
    pending_.pop_back();
}

std::vector<PpToken> Expander::expandList(std::span<const PpToken> tokens, Span site) {
    std::vector<PpToken> expanded;
    beginList(tokens, site);
    for (auto token = next(); token.kind != Tok::End; token = next())
        expanded.push_back(token);
    endList();
    return expanded;
}

PpToken Expander::take(bool staysInFile) {
    closeFinishedRescans();
    const bool isPending = !pending_.empty();
    auto token = isPending ? pending_.back() : source_.nextToken(staysInFile);
    if (isPending && token.kind != Tok::End) {
        pending_.pop_back();
        charge(token.text.size() / bytesPerWork, token.site);
    }
    if (const auto* macro = macroNamedBy(token); macro && macro->isExpanding)
        token.isHidden = true;
    token.followsSpace |= std::exchange(owesSpace_, false);
    return token;
}

inline void Expander::closeFinishedRescans() {
    for (; !rescans_.empty() && rescans_.back().floor >= pending_.size(); rescans_.pop_back())
        rescans_.back().macro->isExpanding = false;
}

bool Expander::atLeftParen() {
    return pending_.empty() ? source_.atLeftParen() : pending_.back().kind == Tok::LeftParen;
}

inline Macro* Expander::macroNamedBy(const PpToken& token) {
    return token.kind == Tok::Identifier && !token.isHidden ? unit_.names[token.name].macro : nullptr;
}

PpToken Expander::builtInValue(const Macro& macro, const PpToken& name) {
    std::string text;
    switch (macro.kind) {
    case Macro::Kind::Line: text = std::to_string(source_.presumedLine(name.site)); break;
    case Macro::Kind::Counter: text = std::to_string(counter_++); break;
    case Macro::Kind::File: text = source_.presumedFile(); break;
    default: return name;
    }
    charge(text.size(), name.site);
    const auto kind = macro.kind == Macro::Kind::File ? Tok::String : Tok::Number;
    return {{.kind = kind, .text = unit_.texts->keep(std::move(text)), .site = name.site}, name.followsSpace};
}

bool Expander::replace(Macro& macro, const PpToken& name) {
    const bool isFunction = macro.kind == Macro::Kind::Function;
    if (isFunction && !atLeftParen())
        return false;
    const auto scratchSize = scratch_.size();
    Use use{macro, name, arguments_.size()};
    const bool isValid = !isFunction || (collectArguments(use) && checkArgumentCount(use));
    if (isValid) {
        charge(macro.body.size() + 1, name.site);
        expandArguments(use);
        const auto start = scratch_.size();
        substitute(use, macro.body);
        rescans_.push_back({&macro, pending_.size()});
        macro.isExpanding = true;
        pending_.insert(pending_.end(), scratch_.rbegin(),
                        scratch_.rend() - static_cast<std::ptrdiff_t>(start));
        owesSpace_ = name.followsSpace;
    }
    scratch_.resize(scratchSize);
    arguments_.resize(use.firstArgument);
    unit_.limitDiagnostics(name.site);
    return isValid;
}

bool Expander::collectArguments(Use& use) {
    take(true);
    auto begin = scratch_.size();
    for (int depth = 0; depth >= 0;) {
        const auto token = take(true);
        if (token.kind == Tok::End) {
            unit_.diagnostics.error(use.name.site, "unterminated argument list invoking macro '{}'",
                                    use.macro.name);
            return false;
        }
        charge(1, use.name.site);
        depth += (token.kind == Tok::LeftParen) - (token.kind == Tok::RightParen);
        const auto count = arguments_.size() - use.firstArgument + 1;
        const bool takesCommas = use.macro.isVariadic && count == use.macro.parameters.size();
        if (depth < 0 || (depth == 0 && token.kind == Tok::Comma && !takesCommas)) {
            arguments_.push_back({{begin, scratch_.size()}});
            begin = scratch_.size();
        } else {
            scratch_.push_back(token);
        }
    }
    return true;
}

bool Expander::checkArgumentCount(Use& use) {
    const auto& macro = use.macro;
    const auto given = arguments_.size() - use.firstArgument;
    const auto wanted = macro.parameters.size();
    const bool isBare = given == 1 && arguments_.back().written.size() == 0;
    use.omitsVariadic = macro.isVariadic && (given + 1 == wanted || isBare);
    if (use.omitsVariadic && given + 1 == wanted) {
        arguments_.emplace_back();
        return true;
    }
    if (given == wanted || (isBare && wanted == 0))
        return true;
    auto& error =
        given < wanted
            ? unit_.diagnostics.error(use.name.site, "macro '{}' requires {} arguments, but only {} given",
                                      macro.name, wanted - (macro.isVariadic ? 1 : 0), given)
            : unit_.diagnostics.error(use.name.site, "macro '{}' passed {} arguments, but takes just {}",
                                      macro.name, given, wanted);
    if (macro.span.file)
        error.notes.push_back({macro.span, fmt::format("macro '{}' defined here", macro.name)});
    return false;
}

void Expander::expandArguments(const Use& use) {
    for (const auto& item : use.macro.body) {
        const bool isOptional = item.role == BodyItem::Role::Optional;
        if (!isOptional && (item.role != BodyItem::Role::Parameter || item.takesArgumentAsWritten()))
            continue;
        const auto index = isOptional ? arguments_.size() - 1 : use.firstArgument + item.index;
        if (!arguments_[index].expanded) {
            const auto expanded = expandArgument(arguments_[index].written, use.name.site);
            arguments_[index].expanded = expanded;
        }
    }
}

Expander::Range Expander::expandArgument(Range written, Span site) {
    const auto tokens = std::span(scratch_).subspan(written.begin, written.size());
    if (std::ranges::none_of(tokens, [this](const PpToken& token) { return macroNamedBy(token) != nullptr; }))
        return written;
    if (++argumentDepth_ > maxArgumentDepth)
        unit_.abandon(site, fmt::format("macro arguments are nested more than {} deep", maxArgumentDepth));
    const auto begin = scratch_.size();
    beginList(tokens, site);
    for (auto token = next(); token.kind != Tok::End; token = next())
        scratch_.push_back(token);
    endList();
    --argumentDepth_;
    return {begin, scratch_.size()};
}

void Expander::charge(std::size_t work, Span site) {
    work_ += work;
    if (work_ - workBeforeUse_ > maxWorkPerUse)
        unit_.abandon(site, fmt::format("macro expansion is too large: more than {} tokens", maxWorkPerUse));
    if (work_ > maxWork)
        unit_.abandon(site, fmt::format("the macros of this file expand to more than {} tokens", maxWork));
}

} // namespace diorama::c::pp
