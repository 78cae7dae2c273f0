// What can be said of a script's globals without running the functions that use them.
#include "core/base/text.h"
#include "plugins/srb2/actions/actions.h"
#include "plugins/srb2/lua/game/loader.h"

#include <algorithm>

namespace diorama::srb2::lua {
namespace {

using Use = Outline::GlobalUse;

constexpr std::size_t mostWarnings = 200;
/// Diorama has every constant of these families.
constexpr std::string_view families[] = {"MT_",  "S_",   "SKINCOLOR_", "SPR_", "sfx_", "MF_",
                                         "MF2_", "MFE_", "DMG_",       "PF_",  "pw_"};

void addQuotedNames(std::string_view text, std::set<std::string_view>& names) {
    for (auto open = text.find_first_of("\"'"); open != std::string_view::npos;) {
        const auto close = text.find_first_of("\"'", open + 1);
        if (close != std::string_view::npos && text[close] == text[open])
            names.insert(text.substr(open + 1, close - open - 1));
        open = close;
    }
}

class Review {
public:
    Review(Bridge& bridge, const Outline& outline)
        : bridge_(bridge), vm_(bridge.vm), definitions_(bridge.definitions) {
        for (const auto& use : outline.globals)
            if (use.kind == Use::Kind::Read)
                read_.insert(use.name);
        for (const auto& chunk : bridge.image.program.chunks)
            addQuotedNames(*chunk.bytes, quoted_);
    }

    /// Empty if nothing is wrong.
    std::string problemOf(const Use& use) const {
        const std::string_view name = use.name;
        const auto dot = name.find('.');
        const auto owner = name.substr(0, dot);
        auto value = fieldOf(vm_.valueOf(vm_.shelf(Shelf::Globals)), owner);
        if (dot != std::string_view::npos)
            value = fieldOf(value, name.substr(dot + 1));
        if (value.tag() == Tag::Native && Vocabulary::isLacking(vm_.nativeOf(value)) &&
            use.kind != Use::Kind::Write)
            return fmt::format("the preview lacks {}, so calling it does nothing", name);
        if (!value.isNil() || (dot != std::string_view::npos && owner != "math"))
            return "";
        if (const auto action =
                toUpper(name).starts_with("A_") ? definitions_.actionNames.find(name) : std::nullopt)
            return definitions_.luaActions.contains(*action) || actionRuns(name)
                       ? ""
                       : fmt::format("the preview does not run {}, so calling it does nothing", name);
        const auto word = vm_.findString(name);
        if ((!word.isNil() &&
             vocabulary().fields[static_cast<std::size_t>(Kind::Globals)][vm_.stringOf(word).header.word]) ||
            (use.kind != Use::Kind::Write && luaConstant(definitions_, name)) || mayBeMadeLater(owner))
            return "";
        if (use.kind == Use::Kind::Write)
            return toUpper(name).starts_with("A_")
                       ? ""
                       : fmt::format("the game refuses a new global such as {}: write 'local' before it",
                                     name);
        if (use.kind == Use::Kind::Call)
            return read_.contains(use.name)
                       ? ""
                       : fmt::format("the game has no function {}, and no script defines it", name);
        const bool isOfFamily =
            std::ranges::any_of(families, [&](auto prefix) { return name.starts_with(prefix); });
        return isOfFamily || findConstant(definitions_, name) ? whyNoConstant(definitions_, name) : "";
    }

private:
    Value fieldOf(Value table, std::string_view name) const {
        const auto key = vm_.findString(name);
        return table.isTable() && !key.isNil() ? vm_.get(vm_.tableOf(table), key) : Value();
    }

    /// By `rawset` or `freeslot`, in code that has not run.
    bool mayBeMadeLater(std::string_view name) const { return quoted_.contains(name); }

    Bridge& bridge_;
    const Machine& vm_;
    const Definitions& definitions_;
    std::set<std::string> read_;
    std::set<std::string_view> quoted_;
};

} // namespace

void reviewNames(Bridge& bridge, const Outline& outline, std::set<Span>& warned, Diagnostics& diagnostics) {
    const Review review(bridge, outline);
    std::map<std::pair<std::string_view, bool>, std::string> problems;
    std::set<std::string_view> named;
    for (const auto& use : outline.globals) {
        const auto [known, isNew] = problems.try_emplace({use.name, use.kind == Use::Kind::Write});
        if (isNew && named.size() < mostWarnings)
            known->second = review.problemOf(use);
        // Each name is warned of once, and play says no more of that place.
        if (!known->second.empty() && named.insert(use.name).second && warned.insert(use.span).second)
            diagnostics.warning(use.span, "{}", known->second);
    }
}

} // namespace diorama::srb2::lua
