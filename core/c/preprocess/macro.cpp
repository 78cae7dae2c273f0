#include "core/c/preprocess/macro.h"

#include "core/c/allowance.h"

#include <algorithm>

namespace diorama::c::pp {
namespace {

using Role = BodyItem::Role;

constexpr std::size_t maxParameters = 4096;

/// Each step gives false once it has reported an error.
class DefinitionReader {
public:
    DefinitionReader(Macro& macro, std::span<const PpToken> tokens, Unit& unit)
        : macro_(macro), rest_(tokens), unit_(unit), last_(macro.span) {}

    bool read() {
        if (!rest_.empty() && !rest_[0].followsSpace && accept(Tok::LeftParen) && !readParameters())
            return false;
        Allowance::spendBytes(sizeof(Macro) + rest_.size() * sizeof(BodyItem));
        Allowance::spendSteps((rest_.size() + macro_.parameters.size()) * macro_.parameters.size() / 64);
        macro_.body.reserve(rest_.size());
        return readItems();
    }

private:
    bool at(Tok kind) const { return !rest_.empty() && rest_[0].kind == kind; }

    const PpToken& take() {
        const auto& token = rest_[0];
        rest_ = rest_.subspan(1);
        last_ = token.site;
        return token;
    }

    bool accept(Tok kind) {
        const bool isThere = at(kind);
        if (isThere)
            take();
        return isThere;
    }

    bool fail(std::string_view message) {
        unit_.diagnostics.error(last_, "{}", message);
        return false;
    }

    bool expected(std::string_view what) {
        if (rest_.empty())
            return fail(fmt::format("expected {} before end of line", what));
        return fail(fmt::format("expected {}, found '{}'", what, take().text));
    }

    bool readParameters() {
        macro_.kind = Macro::Kind::Function;
        if (accept(Tok::RightParen))
            return true;
        do {
            if (!readParameter())
                return false;
            macro_.isVariadic = accept(Tok::Ellipsis);
        } while (!macro_.isVariadic && accept(Tok::Comma));
        return accept(Tok::RightParen) || expected(macro_.isVariadic ? "')' after '...'" : "',' or ')'");
    }

    bool readParameter() {
        if (!at(Tok::Identifier) && !at(Tok::Ellipsis))
            return expected("parameter name");
        const auto name = at(Tok::Ellipsis) ? unit_.names.intern("__VA_ARGS__") : take().name;
        if (std::ranges::count(macro_.parameters, name) != 0)
            return fail(fmt::format("duplicate macro parameter '{}'", unit_.names[name].text));
        if (macro_.parameters.size() == maxParameters)
            return fail(fmt::format("a macro may have at most {} parameters", maxParameters));
        macro_.parameters.push_back(name);
        return true;
    }

    bool atEndOfItems() const { return rest_.empty() || (openParens_ == 1 && at(Tok::RightParen)); }

    bool readItems() {
        constexpr auto misplacedPaste = "'##' cannot appear at either end of a macro expansion";
        if (accept(Tok::HashHash))
            return fail(misplacedPaste);
        bool pastes = false;
        while (!atEndOfItems()) {
            const auto index = macro_.body.size();
            if (!readItem())
                return false;
            macro_.body[index].pastesLeft = pastes;
            for (pastes = false; accept(Tok::HashHash);)
                pastes = true;
            macro_.body[index].pastesRight = pastes;
        }
        return !pastes || fail(misplacedPaste);
    }

    bool readItem() {
        constexpr auto misplacedHash = "'#' is not followed by a macro parameter";
        const bool followsSpace = rest_[0].followsSpace;
        const bool isStringized = macro_.kind == Macro::Kind::Function && accept(Tok::Hash);
        if (rest_.empty())
            return fail(misplacedHash);
        auto& item = macro_.body.emplace_back(itemFor(take()));
        item.token.followsSpace = followsSpace && macro_.body.size() > 1;
        item.isStringized = isStringized;
        if (item.role == Role::Optional)
            return readOptional();
        if (openParens_ != 0)
            openParens_ += (item.token.kind == Tok::LeftParen) - (item.token.kind == Tok::RightParen);
        return !isStringized || item.role == Role::Parameter || fail(misplacedHash);
    }

    BodyItem itemFor(const PpToken& token) const {
        BodyItem item{token};
        item.token.macro = macro_.name;
        if (token.kind != Tok::Identifier)
            return item;
        if (const auto found = std::ranges::find(macro_.parameters, token.name);
            found != macro_.parameters.end()) {
            item.role = Role::Parameter;
            item.index = static_cast<std::uint32_t>(found - macro_.parameters.begin());
        } else if (macro_.isVariadic && token.text == "__VA_OPT__") {
            item.role = Role::Optional;
        }
        return item;
    }

    bool readOptional() {
        if (openParens_ != 0)
            return fail("__VA_OPT__ may not appear in a __VA_OPT__");
        if (!accept(Tok::LeftParen))
            return expected("'(' after __VA_OPT__");
        const auto first = macro_.body.size();
        openParens_ = 1;
        if (!readItems())
            return false;
        openParens_ = 0;
        macro_.body[first - 1].index = static_cast<std::uint32_t>(macro_.body.size() - first);
        return accept(Tok::RightParen) || fail("unterminated __VA_OPT__");
    }

    Macro& macro_;
    std::span<const PpToken> rest_;
    Unit& unit_;
    Span last_;
    /// Counted only inside a `__VA_OPT__`, whose own is the first.
    int openParens_ = 0;
};

bool isSameItem(const BodyItem& left, const BodyItem& right) {
    return left.token.text == right.token.text && left.token.followsSpace == right.token.followsSpace &&
           left.isStringized == right.isStringized && left.pastesRight == right.pastesRight &&
           left.index == right.index;
}

} // namespace

std::optional<Macro> readMacro(const PpToken& name, std::span<const PpToken> tokens, Unit& unit) {
    Macro macro{.name = name.text, .span = name.site};
    if (!DefinitionReader(macro, tokens, unit).read())
        return std::nullopt;
    return macro;
}

bool isSameDefinition(const Macro& left, const Macro& right) {
    return left.kind == right.kind && left.isVariadic == right.isVariadic &&
           left.parameters == right.parameters && std::ranges::equal(left.body, right.body, isSameItem);
}

} // namespace diorama::c::pp
