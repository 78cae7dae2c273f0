#include "core/c/syntax/parser.h"
#include "core/c/syntax/type_keywords.h"

namespace diorama::c {
namespace {

std::string_view withoutUnderscores(std::string_view name) {
    return name.size() > 4 && name.starts_with("__") && name.ends_with("__") ? name.substr(2, name.size() - 4)
                                                                             : name;
}

} // namespace

bool Parser::startsType(std::size_t ahead) {
    const auto& token = peek(ahead);
    if (token.kind == Tok::Identifier)
        return names_.find(token.name).alias || token.text == variadicListName;
    return token.kind >= Tok::Void && token.kind <= Tok::Attribute;
}

bool Parser::startsDeclaration() {
    if (startsType())
        return !at(Tok::Colon, 1);
    // Two names in a row can only be a declaration, whose type is misspelt.
    return at(Tok::StaticAssert) ||
           (at(Tok::Identifier) && at(Tok::Identifier, 1) && !names_.find(peek().name).exists());
}

bool Parser::parseQualifier(Qualifiers& qualifiers, Attributes& attributes) {
    if (at(Tok::Attribute))
        parseAttributes(attributes);
    else if (accept(Tok::Const))
        qualifiers.isConst = true;
    else if (accept(Tok::Volatile))
        qualifiers.isVolatile = true;
    else
        return accept(Tok::Restrict);
    return true;
}

/// Null, with nothing taken, if no struct, union, enum, typeof or typedef name stands here.
const Type* Parser::parseNamedType() {
    if (at(Tok::Struct) || at(Tok::Union))
        return parseRecord();
    if (at(Tok::Enum))
        return parseEnum();
    if (at(Tok::Typeof))
        return parseTypeof();
    if (at(Tok::Complex))
        rules_.fail(peek().site, "complex numbers are not supported");
    if (!at(Tok::Identifier) || !startsType())
        return nullptr;
    const auto* alias = names_.find(take().name).alias;
    return alias ? alias : types_.pointerTo(types_.plainChar());
}

Parser::Specifiers Parser::parseSpecifiers() {
    const auto nesting = nest();
    const auto start = position_;
    const auto span = peek().site;
    Specifiers specifiers;
    TypeKeywords keywords;
    Qualifiers qualifiers;
    bool isInferred = false;
    for (;;) {
        if (TypeKeywords::includes(peek().kind)) {
            keywords.add(take().kind);
        } else if (at(Tok::Typedef) || at(Tok::Extern) || at(Tok::Static)) {
            specifiers.storage = take().kind;
        } else if (accept(Tok::Inline)) {
            specifiers.isInline = true;
        } else if (accept(Tok::AutoType)) {
            isInferred = true;
        } else if (accept(Tok::Alignas)) {
            specifiers.attributes.alignment = std::max(specifiers.attributes.alignment, parseAlignment());
        } else if (accept(Tok::Auto) || accept(Tok::Register) || accept(Tok::Noreturn) ||
                   accept(Tok::ThreadLocal) || parseQualifier(qualifiers, specifiers.attributes)) {
            continue;
        } else if (at(Tok::Identifier) && (specifiers.type || keywords.any())) {
            break;
        } else if (const auto* named = parseNamedType()) {
            if (std::exchange(specifiers.type, named))
                rules_.fail(span, "two types in one declaration; is a ';' missing after the first?");
        } else {
            break;
        }
    }
    if (isInferred)
        return specifiers;
    if (keywords.any()) {
        if (specifiers.type)
            rules_.fail(span, "two types in one declaration; is a ';' missing after the first?");
        specifiers.type = keywords.type(types_);
        if (!specifiers.type)
            rules_.fail(span, "these keywords do not make a type");
    } else if (!specifiers.type) {
        if (at(Tok::Identifier) && (at(Tok::Identifier, 1) || at(Tok::Star, 1))) {
            if (excused_[peek().name])
                throw Abandoned{};
            rules_.fail(peek().site, "unknown type name '{}'", peek().text);
        }
        if (position_ == start && !(names_.atFileScope() && at(Tok::Identifier)))
            failExpecting("a declaration");
        diagnostics_.warning(span, "no type is given, so it is 'int'");
        specifiers.type = types_.intType();
    }
    specifiers.type = types_.qualified(specifiers.type, qualifiers);
    return specifiers;
}

const Type* Parser::parseTypeof() {
    take();
    expect(Tok::LeftParen);
    const auto* type = startsType() ? parseTypeName() : parseExpression()->type;
    expect(Tok::RightParen);
    return type;
}

std::uint32_t Parser::parseAlignment() {
    const auto span = expect(Tok::LeftParen).site;
    const auto alignment = startsType() ? parseTypeName()->alignment() : parseIntegerConstant()->bits;
    expect(Tok::RightParen);
    if (alignment != 0 && (!std::has_single_bit(alignment) || alignment > 0x10000))
        rules_.fail(span, "an alignment must be a power of two, up to 65536");
    return static_cast<std::uint32_t>(alignment);
}

void Parser::parseAttribute(Attributes& attributes) {
    const auto& token = take();
    const auto name = withoutUnderscores(token.text);
    // Passing over these would change what the program does.
    for (const auto* refused : {"cleanup", "constructor", "destructor", "vector_size", "mode", "alias"})
        if (name == refused)
            rules_.fail(token.site, "the attribute '{}' is not supported", name);
    attributes.packed = attributes.packed || name == "packed";
    attributes.weak = attributes.weak || name == "weak";
    if (name == "aligned")
        attributes.alignment = std::max(attributes.alignment, at(Tok::LeftParen) ? parseAlignment() : 16);
    else if (at(Tok::LeftParen))
        skipParentheses();
}

void Parser::parseAttributes(Attributes& attributes) {
    while (accept(Tok::Attribute)) {
        expect(Tok::LeftParen);
        expect(Tok::LeftParen);
        while (at(Tok::Comma) || at(Tok::Identifier) || peek().kind >= Tok::Void)
            if (!accept(Tok::Comma))
                parseAttribute(attributes);
        expect(Tok::RightParen);
        expect(Tok::RightParen);
    }
}

} // namespace diorama::c
