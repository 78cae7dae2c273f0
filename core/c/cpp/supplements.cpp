// In a checkout, the built-in headers are read first, and the checkout's then declare much of the same again.
// What is built in stays as it is; the checkout only adds to it.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {

bool CppParser::yieldsTo(Span earlier) const {
    const auto here = peek().site.file;
    return failures_ && earlier.file && earlier.file.isBuiltIn() && here && !here.isBuiltIn();
}

/// The class is laid out already, so it gains no data and no virtual functions.
void CppParser::parseSupplement(Class& self) {
    const Restore inside(scope_, self.scope);
    const Restore ordinary(isSpecialising_, false);
    const Restore linkage(inCLinkage_, false);
    const Restore noObject(this_, nullptr);
    while (!at(Tok::LeftBrace) && !at(Tok::End))
        take();
    expect(Tok::LeftBrace);
    parseDeclarations();
    expect(Tok::RightBrace);
}

void CppParser::applySupplement(Class& self) {
    const auto& text = self.origin->supplement;
    if (text.at == 0 || self.isSpecialised || !self.record->isComplete)
        return;
    // It may have other names for the parameters.
    self.scope->parent->names.merge(bindArguments(text, self.arguments)->names);
    const Detour detour(*this, text.at, self.scope->parent);
    parseSupplement(self);
}

Overload* CppParser::builtInTwinOf(const Overload& fresh, const Template* pattern) {
    const auto* entity = lookup_.inside(*fresh.home, fresh.name);
    if (!entity)
        return nullptr;
    const auto* self = fresh.owner();
    const bool inherits = self && self->record->isComplete && fresh.name != constructorName;
    const auto twin = std::ranges::find_if(entity->overloads, [&](const Overload* known) {
        return known->isBuiltIn &&
               (known->home == fresh.home || (inherits && self->record->span.file.isBuiltIn())) &&
               !known->pattern == !pattern && sameParameters(*known, fresh);
    });
    return twin == entity->overloads.end() ? nullptr : *twin;
}

/// Null if the declaration is to be made as usual.
Overload* CppParser::overrule(Overload& fresh, const Prefix& prefix, const Name& name, Template* pattern) {
    if (!failures_ || !name.span.file || name.span.file.isBuiltIn())
        return nullptr;
    const auto* self = fresh.owner();
    const bool isSupplement = self && self->record->isComplete && !name.qualifier;
    auto* twin = builtInTwinOf(fresh, pattern);
    if (!twin && !(isSupplement && prefix.isVirtual)) {
        // The built-in class may keep in a base what the checkout's has itself.
        if (isSupplement && self->base && name.text != constructorName &&
            !self->scope->names.contains(name.text))
            if (const auto* inherited = lookup_.inside(*self->base->scope, name.text))
                self->scope->names[name.text].overloads = inherited->overloads;
        return nullptr;
    }
    if (twin && !name.qualifier && !pattern) {
        twin->isExplicit = twin->isExplicit && fresh.isExplicit;
        for (std::size_t at = 0; at < fresh.parameters.size(); ++at)
            if (auto& parameter = twin->parameters[at]; parameter.defaultAt == 0) {
                parameter.defaultAt = fresh.parameters[at].defaultAt;
                parameter.defaultScope = fresh.parameters[at].defaultScope;
            }
    }
    fresh.isOverruled = true;
    fresh.pattern = pattern;
    return &overloads_.emplace_back(std::move(fresh));
}

/// A built-in function may take a base class where the checkout's takes the derived one, and must still be
/// the one that is called. It gives way only if it would turn an argument into another kind of thing.
void CppParser::preferBuiltIn(std::vector<Viable>& viable, const Values& arguments) const {
    const auto isBuiltIn = [](const Viable& each) { return each.function->isBuiltIn; };
    const auto takesAsTheyAre = [&](const Viable& each) {
        const auto& parameters = each.function->parameters;
        // An operator's first operand may be its object.
        const std::size_t skipped = each.function->owner() && each.matches.size() == arguments.size() ? 1 : 0;
        for (std::size_t at = 0; at < parameters.size() && at + skipped < arguments.size(); ++at) {
            const auto& wanted = *withoutReference(parameters[at].type);
            const auto& given = *arguments[at + skipped]->type;
            if (wanted.isFloating() != given.isFloating() || wanted.isBool() != given.isBool())
                return false;
        }
        return isBuiltIn(each) && std::ranges::count(each.matches, Grade::User, &Match::grade) == 0;
    };
    const auto here = peek().site.file;
    const bool isInBuiltInHeader = here && here.isBuiltIn() && here != unit_.tokens.files.front();
    if (isInBuiltInHeader ? std::ranges::any_of(viable, isBuiltIn)
                          : std::ranges::any_of(viable, takesAsTheyAre))
        std::erase_if(viable, std::not_fn(isBuiltIn));
}

} // namespace diorama::c::cpp
