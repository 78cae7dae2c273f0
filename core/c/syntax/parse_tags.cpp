// struct, union and enum.
#include "core/c/allowance.h"
#include "core/c/syntax/parser.h"

namespace diorama::c {
namespace {

bool holds(const Type& type, std::int64_t low, std::int64_t high) {
    if (type.isWide())
        return type.isSigned || low >= 0;
    const auto limit = std::int64_t{1} << (type.size() * 8 - (type.isSigned ? 1 : 0));
    return high < limit && low >= (type.isSigned ? -limit : 0);
}

const Type* narrowestHolding(const Types& types, Rank rank, std::int64_t low, std::int64_t high) {
    while (!holds(*types.arithmetic(rank, low < 0), low, high))
        rank = static_cast<Rank>(static_cast<int>(rank) + 1);
    return types.arithmetic(rank, low < 0);
}

} // namespace

Parser::Tag Parser::parseTag(Attributes& attributes) {
    const auto& keyword = take();
    parseAttributes(attributes);
    const auto* name = at(Tok::Identifier) ? &take() : nullptr;
    const bool defines = at(Tok::LeftBrace);
    if (!name && !defines)
        failExpecting("a name or '{'");
    auto tag = name ? tags_.find(name->name) : Tag{};
    if (name && (defines || at(Tok::Semicolon)) && !tags_.isInCurrent(name->name))
        tag = {};
    if (tag.type && tag.keyword != keyword.kind)
        rules_.fail(name->site, "'{}' was declared as '{}'", name->text, describe(*tag.type));
    if (tag.isDefined && defines)
        rules_.fail(name->site, "redefinition of '{}'", describe(*tag.type));
    const bool isNew = !tag.type;
    if (isNew) {
        tag.keyword = keyword.kind;
        tag.record = keyword.kind == Tok::Enum ? nullptr : types_.addRecord();
        tag.type = types_.add(tag.record ? Type{.kind = TypeKind::Record, .record = tag.record}
                                         : *types_.arithmetic(Rank::Int, false));
        tag.type->name = fmt::format("{} {}", keyword.text, name ? name->text : "<anonymous>");
    }
    if (isNew && tag.record) {
        tag.record->tag = name ? name->text : "";
        tag.record->isUnion = keyword.kind == Tok::Union;
    }
    tag.isDefined = tag.isDefined || defines;
    if (name && (isNew || defines))
        tags_.bind(name->name, tag);
    if (name && defines && tags_.atFileScope())
        unit_.namedTypes.emplace_back(name->text, tag.type);
    return tag;
}

void Parser::addMember(Record& record, Member member) {
    const auto& type = *member.type;
    const bool isFlexible = type.is(TypeKind::Array) && !type.count;
    if (type.variableBytes)
        rules_.fail(member.span, "the size of the member '{}' must be a constant", member.name);
    if (!type.isComplete() && !isFlexible)
        rules_.fail(member.span, "the member '{}' has the incomplete type '{}'", member.name, describe(type));
    if (!record.members.empty() && !record.members.back().type->isComplete())
        rules_.fail(record.members.back().span, "only the last member may be an array of unknown size");
    if (!member.name.empty() && !findMember(record, member.name).empty())
        rules_.fail(member.span, "there is already a member named '{}'", member.name);
    Allowance::spendBytes(2 * sizeof(Member) + member.name.size());
    record.members.push_back(std::move(member));
}

void Parser::parseMembers(Record& record) {
    const auto specifiers = parseSpecifiers();
    if (at(Tok::Semicolon) && specifiers.type && specifiers.type->name.ends_with("<anonymous>") &&
        specifiers.type->is(TypeKind::Record))
        addMember(record, {.type = specifiers.type, .span = peek().site});
    for (bool more = !at(Tok::Semicolon); more; more = accept(Tok::Comma)) {
        auto declarator = parseDeclarator(specifiers);
        Member member{.name = std::string(declarator.name ? declarator.name->text : ""),
                      .type = declarator.type,
                      .span = declarator.span};
        if (accept(Tok::Colon)) {
            const auto* width = parseIntegerConstant();
            if (!member.type->isInteger())
                rules_.fail(member.span, "a bit-field must have an integer type");
            if (width->bits > member.type->size() * std::uint64_t{8} || (width->bits == 0 && declarator.name))
                rules_.fail(width->span, "a bit-field of '{}' cannot be {} bits wide", describe(*member.type),
                            width->integer());
            member.bitWidth = static_cast<std::uint32_t>(width->bits);
            parseAttributes(declarator.attributes);
        } else if (!declarator.name) {
            failExpecting("a member's name");
        }
        member.alignment = declarator.attributes.alignment;
        member.packed = declarator.attributes.packed;
        addMember(record, std::move(member));
    }
    if (!at(Tok::RightBrace))
        expectSemicolon();
}

const Type* Parser::parseRecord() {
    const auto span = peek().site;
    Attributes attributes;
    const auto tag = parseTag(attributes);
    if (!accept(Tok::LeftBrace))
        return tag.type;
    while (!at(Tok::RightBrace) && !at(Tok::End)) {
        const auto start = position_;
        try {
            if (at(Tok::StaticAssert))
                parseStaticAssert();
            else if (!accept(Tok::Semicolon))
                parseMembers(*tag.record);
        } catch (const Abandoned&) {
            recover(start);
        }
    }
    const auto maxAlignment = std::prev(packing_.upper_bound(position_))->second;
    expect(Tok::RightBrace);
    parseAttributes(attributes);
    if (!layOut(*tag.record, {attributes.packed, maxAlignment, attributes.alignment}))
        rules_.fail(span, "'{}' is too large", describe(*tag.type));
    for (const auto& member : tag.record->members) {
        tag.type->depth = std::max(tag.type->depth, member.type->depth + 1);
        if (member.bitShift + member.bitWidth.value_or(0) > 64)
            rules_.fail(member.span, "a packed bit-field that spans nine bytes is not supported");
    }
    if (tag.type->depth > maxNesting)
        rules_.fail(span, "this type nests more than {} deep", maxNesting);
    unit_.records.push_back(tag.record);
    return tag.type;
}

const Expr* Parser::parseEnumerator(std::int64_t next) {
    const auto& name = expect(Tok::Identifier);
    Attributes ignored;
    parseAttributes(ignored);
    const auto* written = accept(Tok::Assign) ? parseIntegerConstant() : nullptr;
    const auto value = written ? written->integer() : next;
    const auto* type = holds(*types_.intType(), value, value)
                           ? types_.intType()
                           : narrowestHolding(types_, Rank::Int, value, value);
    // One that merely counts has no digits to change, but its name is still worth knowing.
    const auto digits = written && written->spelling ? written->spelling->span : Span{};
    const auto* spelling = &unit_.spellings.emplace_back(Spelling{digits, {}, name.text});
    const auto* enumerator = rules_.constant(type, static_cast<std::uint64_t>(value), name.site, spelling);
    bind(name, {.enumerator = enumerator});
    return enumerator;
}

const Type* Parser::parseEnum() {
    Attributes attributes;
    const auto tag = parseTag(attributes);
    if (!accept(Tok::LeftBrace))
        return tag.type;
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::int64_t next = 0;
    do {
        const auto* enumerator = parseEnumerator(next);
        low = std::min(low, enumerator->integer());
        high = std::max(high, enumerator->integer());
        next = static_cast<std::int64_t>(enumerator->bits + 1);
    } while (accept(Tok::Comma) && !at(Tok::RightBrace));
    expect(Tok::RightBrace);
    parseAttributes(attributes);
    auto name = std::move(tag.type->name);
    *tag.type = *narrowestHolding(types_, attributes.packed ? Rank::Char : Rank::Int, low, high);
    tag.type->name = std::move(name);
    return tag.type;
}

} // namespace diorama::c
