#include "editor/script/symbol_index.h"

#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>
#include <array>
#include <set>

namespace diorama::editor {
namespace {

using Kind = Symbol::Kind;

constexpr std::size_t mostCompletions = 200;
constexpr int mostAncestors = 32;

const Symbols& keywords(Language language) {
    static const auto all = [] {
        std::array<Symbols, 2> made;
        for (const auto each : {Language::C, Language::Lua})
            for (const auto& word : splitList(keywordsOf(each), ' '))
                made[each == Language::Lua].push_back({word, Kind::Keyword, word});
        return made;
    }();
    return all[language == Language::Lua];
}

const Symbol* findNamed(const SymbolIndex::Found& symbols, std::string_view name, bool ignoresCase = false) {
    const auto found = std::ranges::find_if(symbols, [&](const Symbol* symbol) {
        return ignoresCase ? equalsIgnoringCase(symbol->name, name) : symbol->name == name;
    });
    return found == symbols.end() ? nullptr : *found;
}

/// Lower is better; empty if it does not match at all.
std::optional<int> matchOf(std::string_view name, std::string_view typed) {
    if (name.starts_with(typed))
        return name == typed ? 0 : 1;
    const auto sameLetter = [](char left, char right) { return (left | ' ') == (right | ' '); };
    const auto found = std::ranges::search(name, typed, sameLetter);
    return found.empty() ? std::nullopt : std::optional(found.begin() == name.begin() ? 2 : 3);
}

/// Locals, then the user's own, then the engine's.
int distanceOf(const Symbol& symbol) {
    if (!symbol.span.file)
        return symbol.span.length != 0 ? 0 : 2;
    return symbol.span.file.isBuiltIn() ? 2 : 1;
}

} // namespace

std::vector<std::string_view> parametersOf(const Symbol& symbol) {
    const std::string_view text = symbol.declaration;
    std::vector<std::string_view> parameters;
    auto start = text.find('(');
    int depth = 0;
    for (auto at = start; at < text.size() && (depth > 0 || at == start); ++at) {
        depth += (text[at] == '(') - (text[at] == ')');
        if (depth > 1 || (depth == 1 && text[at] != ','))
            continue;
        if (const auto parameter = trim(text.substr(start + 1, at - start - 1));
            !parameter.empty() && parameter != "void")
            parameters.push_back(parameter);
        start = at;
    }
    return parameters;
}

SymbolIndex::SymbolIndex(Symbols symbols) : symbols_(std::move(symbols)) {
    for (const auto& symbol : symbols_) {
        byOwner_.emplace(symbol.kind == Kind::Type ? std::string_view() : symbol.owner, &symbol);
        if (symbol.kind == Kind::Type)
            types_.emplace(symbol.name, &symbol);
        if (symbol.kind != Kind::Function)
            continue;
        for (const auto parameter : parametersOf(symbol)) {
            const auto star = parameter.find('*');
            const auto type = trim(parameter.substr(0, star));
            if (star != std::string_view::npos)
                parameterTypes_.emplace(trim(parameter.substr(star + 1)), type.substr(type.rfind(' ') + 1));
        }
    }
}

void SymbolIndex::addMembers(std::string_view type, Found& found) const {
    for (int steps = 0; !type.empty() && steps < mostAncestors; ++steps) {
        for (auto [member, end] = byOwner_.equal_range(type); member != end; ++member)
            found.push_back(member->second);
        std::string_view next;
        for (auto [named, end] = types_.equal_range(type); named != end; ++named)
            for (const auto* other : {&named->second->owner, &named->second->type})
                next = other->empty() || *other == type ? next : *other;
        type = next;
    }
}

std::string SymbolIndex::typeOfPath(const CodeContext& context) const {
    auto outer = context;
    outer.path.pop_back();
    const auto& name = context.path.back();
    if (name == "this")
        return context.owner;
    const auto reach = inReach(outer);
    if (const auto* symbol = findNamed(reach, name))
        return symbol->kind == Kind::Type ? name : symbol->type;
    const auto guess = parameterTypes_.find(name);
    return guess == parameterTypes_.end() ? "" : guess->second;
}

SymbolIndex::Found SymbolIndex::inBlock(const CodeContext& context) const {
    Found headers, constants, keys;
    for (const auto& symbol : symbols_)
        if (symbol.kind == Kind::Keyword)
            (symbol.owner.empty() ? headers : keys).push_back(&symbol);
        else if (symbol.kind == Kind::Constant || (symbol.kind == Kind::Function && !symbol.type.empty()))
            constants.push_back(&symbol);
    // A header may have other spellings, under which any key can stand.
    if (findNamed(headers, context.owner, true))
        std::erase_if(keys,
                      [&](const Symbol* key) { return !equalsIgnoringCase(key->owner, context.owner); });
    const auto& starters = context.owner.empty() ? headers : keys;
    if (context.key.empty() && !starters.empty())
        return starters;
    if (const auto* key = findNamed(starters, context.key, true); key && !key->type.empty())
        std::ranges::stable_partition(constants,
                                      [&](const Symbol* symbol) { return symbol->type == key->type; });
    return constants;
}

SymbolIndex::Found SymbolIndex::inReach(const CodeContext& context) const {
    if (context.language == Language::Blocks)
        return inBlock(context);
    Found found;
    if (!context.path.empty()) {
        const auto type = typeOfPath(context);
        addMembers(type, found);
        // Lua's locals have no types, so they may have the members of any; the first listed is the likeliest.
        if (type.empty() && context.language == Language::Lua)
            for (const auto& symbol : symbols_)
                if (symbol.kind == Kind::Member && types_.contains(symbol.owner))
                    found.push_back(&symbol);
        return found;
    }
    for (auto local = context.locals.rbegin(); local != context.locals.rend(); ++local)
        found.push_back(&*local);
    addMembers(context.owner, found);
    // A table in Lua names its members with nothing before them.
    for (const auto& [owner, symbol] : byOwner_)
        if (owner.empty() ? symbol->kind != Kind::Keyword
                          : context.language == Language::Lua && symbol->kind == Kind::Member &&
                                !types_.contains(owner))
            found.push_back(symbol);
    for (const auto& keyword : keywords(context.language))
        found.push_back(&keyword);
    return found;
}

SymbolIndex::Found SymbolIndex::completions(const CodeContext& context) const {
    const auto reach = inReach(context);
    // After a key, those that suit it come first.
    const auto* suited = !context.key.empty() && !reach.empty() ? &reach.front()->type : nullptr;
    std::vector<std::tuple<bool, int, int, std::size_t>> ranked;
    std::set<std::string_view> names;
    for (std::size_t at = 0; at < reach.size(); ++at)
        if (const auto match = matchOf(reach[at]->name, context.typed);
            match && names.insert(reach[at]->name).second)
            ranked.emplace_back(suited && reach[at]->type != *suited, *match, distanceOf(*reach[at]), at);
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), mostCompletions));
    Found found;
    for (const auto& rank : ranked)
        found.push_back(reach[std::get<std::size_t>(rank)]);
    return found;
}

SymbolIndex::Found SymbolIndex::meanings(const CodeContext& context, FileId file) const {
    const auto isOther = [&](const Symbol* symbol) {
        return context.language == Language::Blocks ? !equalsIgnoringCase(symbol->name, context.word)
                                                    : symbol->name != context.word;
    };
    auto found = inReach(context);
    std::erase_if(found, isOther);
    if (!found.empty() && distanceOf(*found.front()) == 0)
        return {found.front()};
    // What stands before it may be beyond this reading, as a cast or a designator is.
    if (found.empty()) {
        for (const auto& symbol : symbols_)
            found.push_back(&symbol);
        std::erase_if(found, isOther);
    }
    std::ranges::stable_partition(found, [&](const Symbol* symbol) { return symbol->span.file == file; });
    return found;
}

} // namespace diorama::editor
