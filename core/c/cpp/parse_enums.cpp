#include "core/c/cpp/parser.h"

namespace diorama::c::cpp {

bool CppParser::isScopedEnum(const Type& type) const {
    return type.enumeration && enumerations_.at(type.enumeration).isScoped;
}

void CppParser::parseEnumerators(Type* type, NameScope* own, bool isScoped, bool isFixed) {
    auto* outer = declaringScope();
    const Restore inside(scope_, own);
    std::int64_t low = 0;
    std::int64_t high = 0;
    for (std::int64_t next = 0; !at(Tok::RightBrace);) {
        const auto& name = expect(Tok::Identifier);
        const auto* written = accept(Tok::Assign) ? parseIntegerConstant() : nullptr;
        auto value = written ? written->integer() : next;
        // It takes the checkout's type, but the built-in code has its own number for it.
        if (const auto known = outer->names.find(name.text); !isScoped && known != outer->names.end())
            if (const auto* builtIn = known->second.constant; builtIn && yieldsTo(builtIn->span))
                value = std::exchange(known->second.constant, nullptr)->integer();
        next = static_cast<std::int64_t>(static_cast<std::uint64_t>(value) + 1);
        low = std::min(low, value);
        high = std::max(high, value);
        if (!isFixed && (high > INT32_MAX || low < INT32_MIN)) {
            const bool isWide = low < 0 || high > UINT32_MAX;
            auto wider = *types_.arithmetic(isWide ? Rank::LongLong : Rank::Int, isWide);
            wider.name = type->name;
            wider.enumeration = type->enumeration;
            *type = std::move(wider);
        }
        const auto digits = written && written->spelling ? written->spelling->span : Span{};
        const auto* spelling = &unit_.spellings.emplace_back(Spelling{digits, {}, name.text});
        const auto* constant = rules_.constant(type, static_cast<std::uint64_t>(value), name.site, spelling);
        declareName({&name, name.text, name.site}).constant = constant;
        if (!isScoped) {
            const Restore around(scope_, outer);
            declareName({&name, name.text, name.site}).constant = constant;
        }
        if (!accept(Tok::Comma))
            break;
    }
    expect(Tok::RightBrace);
}

const Type* CppParser::parseEnumeration() {
    const auto span = take().site;
    const bool isScoped = accept(Tok::Class) || accept(Tok::Struct);
    const auto name = startsName() ? parseName() : Name{.span = span};
    const auto* fixed = accept(Tok::Colon) ? parseTypeWithPointers() : nullptr;
    if (fixed && !fixed->isInteger())
        rules_.fail(span, "an enum must be held in an integer, not in '{}'", describe(*fixed));
    if (!at(Tok::LeftBrace) && !at(Tok::Semicolon)) {
        if (!name.entity || !name.entity->type)
            failUndeclared(name);
        return name.entity->type;
    }
    auto* home = declaringScope();
    auto* type = types_.add(fixed ? *fixed : *types_.intType());
    const auto earlier = name.token ? home->names.find(name.text) : home->names.end();
    if (earlier != home->names.end() && earlier->second.type) {
        type->enumeration = earlier->second.type->enumeration;
        if (!type->enumeration || !enumerations_.at(type->enumeration).scope->names.empty())
            rules_.fail(name.span, "redefinition of '{}'", name.text);
    }
    // An unnamed one is known by its first enumerator, on which all units agree.
    const auto ownName = name.token ? std::string(name.text) : fmt::format("{{enum {}}}", peek(1).text);
    type->name = home->prefix + ownName;
    if (!type->enumeration) {
        auto* identity = types_.addRecord();
        identity->linkName = home->linkPrefix + ownName;
        type->enumeration = identity;
        enumerations_[identity] = {addScope(Kind::Enum, scope_, ownName), isScoped};
    }
    if (name.token)
        home->names[name.text].type = type;
    if (accept(Tok::LeftBrace)) {
        // Until it closes, even a scoped enum's values are numbers.
        auto& enumeration = enumerations_.at(type->enumeration);
        const Restore open(enumeration.isScoped, false);
        parseEnumerators(type, enumeration.scope, isScoped, fixed || isScoped);
    }
    return type;
}

} // namespace diorama::c::cpp
