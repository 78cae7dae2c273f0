#include "core/c/cpp/lookup.h"

#include "core/c/allowance.h"

#include <algorithm>

namespace diorama::c::cpp {
namespace {

const Entity* ownEntity(const NameScope& scope, std::string_view name, Lookup::Wanted wanted) {
    Allowance::spendSteps(1);
    const auto found = scope.names.find(name);
    if (found == scope.names.end())
        return nullptr;
    const auto& entity = found->second;
    const bool isScope = entity.type || entity.space || entity.classTemplate;
    return isScope || (wanted == Lookup::Wanted::Anything && entity.isValue()) ? &entity : nullptr;
}

} // namespace

void addOverloads(std::vector<Overload*>& overloads, const std::vector<Overload*>& more) {
    Allowance::spendSteps(overloads.size() * more.size() / 16);
    for (auto* function : more)
        if (std::ranges::find(overloads, function) == overloads.end())
            overloads.push_back(function);
}

NameScope* enclosingNamespace(NameScope* scope) {
    while (!scope->is(NameScope::Kind::Namespace))
        scope = scope->parent;
    return scope;
}

const Entity* Lookup::merge(const Entity* first, const Entity* second) {
    if (!first || !second || first->overloads.empty() || second->overloads.empty())
        return first ? first : second;
    Allowance::spendBytes(sizeof(Entity) +
                          (first->overloads.size() + second->overloads.size()) * sizeof(void*));
    auto& both = merged_.emplace_back(*first);
    addOverloads(both.overloads, second->overloads);
    return &both;
}

const Entity* Lookup::throughUsed(const NameScope& scope, std::string_view name, Wanted wanted,
                                  std::vector<const NameScope*>& seen) {
    const Entity* found = nullptr;
    for (const auto* used : scope.usedNamespaces) {
        Allowance::spendSteps(seen.size() / 16 + 1);
        if (std::ranges::find(seen, used) != seen.end())
            continue;
        seen.push_back(used);
        found = merge(merge(found, ownEntity(*used, name, wanted)), throughUsed(*used, name, wanted, seen));
    }
    return found;
}

const Entity* Lookup::inside(const NameScope& scope, std::string_view name, Wanted wanted) {
    const auto* own = ownEntity(scope, name, wanted);
    if (scope.owner)
        return own || !scope.owner->base ? own : inside(*scope.owner->base->scope, name, wanted);
    std::vector<const NameScope*> seen;
    return merge(own, throughUsed(scope, name, wanted, seen));
}

const Entity* Lookup::from(const NameScope& scope, std::string_view name, Wanted wanted) {
    // What a block's "using namespace" brings in counts as declared in the namespace around it.
    const Entity* used = nullptr;
    for (const auto* each = &scope; each; each = each->parent) {
        if (each->is(NameScope::Kind::Block)) {
            if (const auto* own = ownEntity(*each, name, wanted))
                return own;
            std::vector<const NameScope*> seen;
            used = merge(used, throughUsed(*each, name, wanted, seen));
        } else if (const auto* found = inside(*each, name, wanted)) {
            return each->is(NameScope::Kind::Namespace) ? merge(found, used) : found;
        }
    }
    return used;
}

} // namespace diorama::c::cpp
