#include "core/c/allowance.h"
#include "core/c/cpp/parser.h"

namespace diorama::c::cpp {

Class* CppParser::addClass(std::string_view name, NameScope* scope, Span span, const std::string& arguments) {
    auto& self = classes_.emplace_back(Class{name, types_.addRecord()});
    // With the members that the compiler writes.
    Allowance::spendBytes(sizeof(Class) + 4 * (sizeof(Overload) + sizeof(Entity)));
    auto& record = *self.record;
    record.tag = std::string(name) + arguments;
    record.span = span;
    const auto ownName =
        name.empty() ? fmt::format("{{unnamed {}}}", keyCounts_[scope->linkPrefix]++) : record.tag;
    self.scope = addScope(Kind::Class, scope, ownName);
    self.scope->owner = &self;
    record.linkName = self.scope->linkPrefix.substr(0, self.scope->linkPrefix.size() - 2);
    self.type = types_.add({.kind = TypeKind::Record, .name = scope->prefix + ownName, .record = &record});
    return classesByRecord_[&record] = &self;
}

Class* CppParser::classOf(const Type& type) const {
    return type.record ? classesByRecord_.at(type.record) : nullptr;
}

Class* CppParser::completed(const Type& type) {
    auto* self = classOf(type);
    if (self && self->origin && !self->isStarted && !self->isDependent && !self->isSpecialised)
        instantiate(*self);
    return self;
}

void CppParser::requireCompleteType(const Type& type, Span span) {
    completed(type);
    if (!type.isComplete())
        rules_.fail(span, "'{}' is an incomplete type", describe(type));
}

const Type* CppParser::parseClass(const Prefix& prefix) {
    const auto& keyword = take();
    Attributes attributes;
    parseAttributes(attributes);
    if (accept(Tok::Alignas))
        attributes.alignment = parseAlignment();
    const auto name = startsName() ? parseName() : Name{.span = keyword.site};
    const bool defines = at(Tok::LeftBrace) || at(Tok::Colon) || atWord("final");
    if (!name.token && !defines)
        failExpecting("a name or '{'");
    const bool isOwn = defines || (at(Tok::Semicolon) && !prefix.isFriend);
    auto* home = declaringScope();
    while (!isOwn && home->owner)
        home = home->parent;
    home = home->is(Kind::TemplateParameters) ? enclosingNamespace(home) : home;

    const Type* type = nullptr;
    if (name.qualifier || (name.entity && name.entity->classTemplate))
        type = name.type;
    else if (const auto* found = lookup_.from(*scope_, name.text, Lookup::Wanted::TypeOrNamespace))
        type = !isOwn || home->names.contains(name.text) ? found->type : nullptr;
    if (!type && name.qualifier)
        failUndeclared(name);
    if (!type) {
        type = addClass(name.text, home, name.span)->type;
        if (name.token)
            home->names[name.text].type = type;
    }
    auto* self = classOf(*type);
    if (!self)
        rules_.fail(name.span, "'{}' was declared as something other than a class", name.text);
    if (defines && yieldsTo(self->record->span) && self->record->isComplete) {
        parseSupplement(*self);
        return self->type;
    }
    self->isSpecialised = self->isSpecialised || (isSpecialising_ && isOwn);
    if (!defines)
        return type;
    if (self->isStarted)
        rules_.fail(name.span, "redefinition of '{}'", describe(*type));
    self->record->isUnion = keyword.kind == Tok::Union;
    self->record->span = name.span;
    parseClassBody(*self, attributes);
    return self->type;
}

void CppParser::parseBase(Class& self) {
    while (at(Tok::Access) || at(Tok::Virtual))
        if (const auto& word = take(); word.kind == Tok::Virtual)
            refuse(word.site, "virtual inheritance");
    const auto name = parseName();
    if (!name.entity && !name.type)
        failUndeclared(name);
    if (!name.type || !isClass(*name.type))
        rules_.fail(name.span, "'{}' is not a class", name.text);
    requireCompleteType(*name.type, name.span);
    self.base = classOf(*name.type);
    self.record->base = self.base->record;
    Allowance::spendBytes(self.base->virtuals.size() * sizeof(void*));
    self.virtuals = self.base->virtuals;
    if (at(Tok::Comma)) {
        Diagnostic error{Severity::Error, peek(1).site,
                         "the preview's C++ does not support multiple inheritance"};
        if (failures_)
            flaws_.try_emplace(&self, std::move(error));
        else
            diagnostics_.add(std::move(error));
        while (!at(Tok::LeftBrace) && !at(Tok::Semicolon) && !at(Tok::End))
            take();
    }
}

void CppParser::parseClassBody(Class& self, Attributes attributes) {
    // Each class may instantiate the next, and takes far more of the host's stack than a bracket does.
    const Restore deeper(nesting_, nesting_ + maxNesting / 100);
    const Restore inside(scope_, self.scope->parent);
    const Restore ordinary(isSpecialising_, false);
    const Restore linkage(inCLinkage_, false);
    const Restore noObject(this_, nullptr);
    self.isStarted = true;
    if (atWord("final"))
        take();
    if (accept(Tok::Colon))
        parseBase(self);
    scope_ = self.scope;
    if (!self.name.empty())
        scope_->names[self.name] = {.type = self.type, .classTemplate = self.origin};
    expect(Tok::LeftBrace);
    parseDeclarations();
    const auto maxAlignment = std::prev(packing_.upper_bound(position_))->second;
    expect(Tok::RightBrace);
    parseAttributes(attributes);
    addSpecialMembers(self);
    layOutClass(self, {attributes.packed, maxAlignment, attributes.alignment});
}

void CppParser::declareField(Class& self, const Prefix& prefix, Declared declared) {
    const auto& name = declared.name;
    if (self.record->isComplete)
        rules_.fail(name.span, "the built-in '{}' cannot be given more data", self.name);
    Member member{.name = std::string(name.text), .type = declared.type, .span = name.span};
    if (accept(Tok::Colon)) {
        const auto width = parseIntegerConstant()->bits;
        if (!member.type->isInteger() || width > member.type->size() * std::uint64_t{8} ||
            (width == 0 && name.token))
            rules_.fail(name.span, "a bit-field of '{}' cannot be {} bits wide", describe(*member.type),
                        width);
        member.bitWidth = static_cast<std::uint32_t>(width);
    }
    member.alignment = declared.attributes.alignment;
    member.packed = declared.attributes.packed;
    completed(*member.type);
    addMember(*self.record, std::move(member));
    if (!name.token)
        return;
    auto& entity = declareName(name);
    entity.fieldOf = &self;
    entity.isMutable = prefix.isMutable;
    if (at(Tok::Assign) || at(Tok::LeftBrace)) {
        self.fieldInitialisers.emplace(name.text, position_);
        skipInitialValue();
    }
}

void CppParser::addAnonymousMember(const Type* type, Span span) {
    auto* self = scope_->owner;
    if (!self)
        refuse(span, "anonymous unions outside a class");
    if (self->record->isComplete)
        return;
    addMember(*self->record, {.type = type, .span = span});
    const auto& inner = *classOf(*type);
    for (const auto& [name, entity] : inner.scope->names)
        if (entity.fieldOf)
            declareName({.text = name, .span = span}).fieldOf = self;
    self->fieldInitialisers.insert(inner.fieldInitialisers.begin(), inner.fieldInitialisers.end());
}

/// As GCC does, except that no member goes into the padding at the end of a base.
void CppParser::layOutClass(Class& self, const Packing& packing) {
    auto& record = *self.record;
    auto& members = record.members;
    const bool hasBasePart = self.base && !self.base->isEmpty;
    const bool addsTable = !self.virtuals.empty() && (!self.base || self.base->virtuals.empty());
    if (hasBasePart)
        members.insert(members.begin(), {.name = std::string(basePartName), .type = self.base->type});
    if (addsTable)
        members.insert(members.begin(), {.name = std::string(tablePartName), .type = nullType_});
    self.isEmpty = members.empty();
    if (!layOut(record, packing))
        rules_.fail(record.span, "'{}' is too large", describe(*self.type));
    record.size = std::max(record.size, 1U);
    if (hasBasePart)
        record.baseOffset = members[addsTable ? 1 : 0].offset;
    self.type->depth = self.base ? self.base->type->depth + 1 : 0;
    for (const auto& member : members) {
        self.type->depth = std::max(self.type->depth, member.type->depth + 1);
        if (member.bitShift + member.bitWidth.value_or(0) > 64)
            rules_.fail(member.span, "a packed bit-field that spans nine bytes is not supported");
    }
    if (self.type->depth > maxNesting) {
        record.isComplete = false;
        rules_.fail(record.span, "this type nests more than {} deep", maxNesting);
    }
    for (std::size_t slot = 0; slot < self.virtuals.size(); ++slot) {
        const bool isInherited = self.base && slot < self.base->virtuals.size();
        Allowance::spendBytes(128);
        record.virtualFunctions.push_back(isInherited ? record.base->virtualFunctions[slot]
                                                      : signatureOf(*self.virtuals[slot]));
    }
    unit_.records.push_back(&record);
}

} // namespace diorama::c::cpp
