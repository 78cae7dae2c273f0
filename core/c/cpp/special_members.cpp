// What the compiler writes for a class: its implicit members, its table of virtual functions, and the work
// that constructors and destructors do around their bodies.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {
namespace {

bool takesOwnClass(const Overload& function) {
    const auto& parameters = function.parameters;
    return !function.pattern && !parameters.empty() &&
           withoutReference(parameters[0].type)->record == function.owner()->record &&
           (parameters.size() == 1 || parameters[1].defaultAt != 0);
}

bool isPadding(const Member& member) {
    return member.name.empty() && member.bitWidth;
}

} // namespace

void CppParser::assignSlot(Overload& function, bool isVirtual) {
    auto& virtuals = function.owner()->virtuals;
    const auto overridden = std::ranges::find_if(virtuals, [&](const Overload* each) {
        return each->name == function.name && sameParameters(*each, function);
    });
    if (overridden == virtuals.end() && !isVirtual)
        return;
    function.slot = static_cast<std::size_t>(overridden - virtuals.begin());
    if (overridden == virtuals.end())
        return virtuals.push_back(&function);
    const auto& before = *(*overridden)->result;
    const auto& now = *function.result;
    const bool isCovariant = before.isPointer() && now.isPointer() && stepsToBase(*now.base, *before.base) &&
                             offsetOfBase(*now.base->record, *before.base->record) == 0;
    if (!sameType(before, now) && !isCovariant)
        diagnostics_.error(function.span,
                           "'{}' returns '{}', but the function that it overrides returns '{}'",
                           nameOf(function), describe(now), describe(before));
    *overridden = &function;
}

Overload* CppParser::addImplicit(Class& self, std::string_view name, const Type* result,
                                 const Type* parameter) {
    auto* function = &overloads_.emplace_back(Overload{
        .name = name, .span = self.record->span, .home = self.scope, .result = result, .isDefaulted = true});
    function->isBuiltIn = function->span.file && function->span.file.isBuiltIn();
    if (parameter)
        function->parameters.push_back({.type = parameter});
    self.scope->names[name].overloads.push_back(function);
    return function;
}

void CppParser::addSpecialMembers(Class& self) {
    auto& names = self.scope->names;
    const auto* nothing = types_.voidType();
    const auto* original =
        pointerOfKind(types_.qualified(self.type, {.isConst = true}), PointerKind::Reference);
    const auto& constructors = names[constructorName].overloads;
    const auto& assignments = names["operator="].overloads;
    const auto isWritten = [](const Overload* function) { return !function->isDefaulted; };
    const auto copies = [&](const Overload* function) {
        return function->home == self.scope && takesOwnClass(*function);
    };
    self.isAggregate = self.virtuals.empty() && std::ranges::none_of(constructors, isWritten);
    if (constructors.empty())
        addImplicit(self, constructorName, nothing, nullptr);
    if (std::ranges::none_of(constructors, copies))
        addImplicit(self, constructorName, nothing, original);
    if (std::ranges::none_of(assignments, copies))
        addImplicit(self, "operator=", pointerOfKind(self.type, PointerKind::Reference), original);
    if (names[destructorName].overloads.empty())
        assignSlot(*addImplicit(self, destructorName, nothing, nullptr), false);
    self.destructor = names[destructorName].overloads.front();

    const auto copiesByHand = [&](const Overload* function) {
        return copies(function) && isWritten(function);
    };
    const bool hasTable = !self.virtuals.empty();
    self.needsOnlyItsTable =
        self.fieldInitialisers.empty() && std::ranges::any_of(constructors, [](const Overload* function) {
            return function->isDefaulted && function->parameters.empty();
        });
    self.isPlainToCopy = !hasTable && std::ranges::none_of(constructors, copiesByHand);
    self.isPlainToAssign = !hasTable && std::ranges::none_of(assignments, copiesByHand);
    self.isPlainToDestroy = self.destructor->isDefaulted && !self.destructor->slot;
    const auto include = [&](const Class* part) {
        if (!part)
            return;
        self.needsOnlyItsTable &= part == self.base ? part->needsOnlyItsTable : part->isPlainToCreate;
        self.isPlainToCopy &= part->isPlainToCopy;
        self.isPlainToAssign &= part->isPlainToAssign;
        self.isPlainToDestroy &= part->isPlainToDestroy;
    };
    include(self.base);
    for (const auto& member : self.record->members) {
        const auto* part = classOf(innermostElement(*member.type));
        include(part);
        if (part && part == self.base && !part->isPlainToCreate)
            self.needsOnlyItsTable = false;
    }
    self.isPlainToCreate = self.needsOnlyItsTable && !hasTable;
}

const Expr* CppParser::setTable(const Expr* object, Class& self) {
    const auto span = object->span;
    const auto* slotType = types_.qualified(nullType_, {.isConst = true});
    if (!self.table) {
        const auto count = static_cast<std::uint32_t>(self.virtuals.size());
        self.table =
            addGlobal(keep("virtual functions of " + self.type->name), types_.arrayOf(slotType, count),
                      self.record->span, "virtual " + self.record->linkName);
        self.table->isDefined = self.table->yields = true;
        self.table->tableOf = self.record;
        auto& parts = self.table->initial.emplace();
        for (auto* function : self.virtuals) {
            const auto trap = [&](const Values&) {
                evaluate(rules_.make({.kind = ExprKind::Trap,
                                      .type = types_.voidType(),
                                      .message = "call of a pure virtual function"}));
            };
            auto* symbol = function->isPure
                               ? helper("pure virtual", functionType(types_.voidType(), {}), {}, trap)
                               : symbolOf(*function);
            parts.push_back({static_cast<std::uint32_t>(parts.size() * sizeof(Address)), slotType, nullptr,
                             rules_.rvalue(rules_.variable(symbol, function->span))});
        }
    }
    const auto* address = rules_.convert(addressOfObject(object), types_.pointerTo(nullType_));
    return store(objectAt(address), rules_.rvalue(rules_.variable(self.table, span)));
}

/// The member's own storage, even if it is a reference.
const Expr* CppParser::subobject(const Expr* object, const Member& member) {
    return rules_.make({.kind = ExprKind::Member,
                        .type = types_.qualified(member.type, object->type->qualifiers),
                        .span = object->span,
                        .a = object,
                        .member = &member});
}

/// Where each one's value stands. The class's own name stands for a constructor that does all the work.
std::map<std::string_view, Position> CppParser::parseMemberInitialisers(Class& self) {
    std::map<std::string_view, Position> written;
    for (bool more = accept(Tok::Colon); more; more = accept(Tok::Comma)) {
        const Restore hidesParameters(scope_, scope_->parent);
        const auto name = parseName();
        auto part = name.text;
        if (name.type && name.type->record == self.record)
            part = constructorName;
        else if (self.base &&
                 ((name.type && name.type->record == self.base->record) || part == constructorName))
            part = basePartName;
        else if (!name.entity || name.entity->fieldOf != &self)
            rules_.fail(name.span, "'{}' is neither the base of '{}' nor one of its own data members",
                        name.text, self.type->name);
        if (!written.emplace(part, position_).second)
            rules_.fail(name.span, "'{}' is initialised twice", name.text);
        skipBrackets();
    }
    return written;
}

void CppParser::constructFields(const Expr* object, Class& self,
                                std::map<std::string_view, Position>& written) {
    const auto& record = *object->type->record;
    const auto isWritten = [&](const Member& member) { return written.contains(member.name); };
    const bool isChosen = record.isUnion && std::ranges::any_of(record.members, isWritten);
    for (const auto& member : record.members) {
        if (member.name.starts_with('{') || isPadding(member))
            continue;
        const auto* place = subobject(object, member);
        const auto byDefault = self.fieldInitialisers.find(member.name);
        if (member.name.empty()) {
            constructFields(place, self, written);
        } else if (isWritten(member)) {
            const Detour detour(*this, written[member.name], scope_);
            evaluate(initialised(place, parseInitialValue(peek().site)));
        } else if (byDefault != self.fieldInitialisers.end() && !isChosen) {
            const Detour detour(*this, byDefault->second, self.scope);
            evaluate(initialised(place, parseInitialValue(member.span)));
        } else if (!record.isUnion) {
            evaluate(initialised(place, {.span = object->span}));
        }
    }
}

/// `original` is what an implicit copy constructor copies.
void CppParser::constructParts(Overload& constructor, const Expr* original) {
    auto& self = *constructor.owner();
    if (const auto flaw = flaws_.find(&self); flaw != flaws_.end())
        rules_.fail(flaw->second.span, "{}", flaw->second.message);
    const auto span = constructor.span;
    const auto* object = objectAt(this_);
    auto written =
        constructor.isDefaulted ? std::map<std::string_view, Position>{} : parseMemberInitialisers(self);
    const auto fromWritten = [&](const Expr* place, std::string_view part) {
        const Detour detour(*this, written[part], scope_);
        auto initialiser = parseInitialValue(peek().site);
        initialiser.isForBase = true;
        evaluate(initialised(place, initialiser));
    };
    if (written.contains(constructorName))
        return fromWritten(object, constructorName);
    if (self.base && written.contains(basePartName)) {
        fromWritten(toBase(object, *self.base->type), basePartName);
    } else if (self.base) {
        Initialiser initialiser{.span = span, .isForBase = true};
        if (original)
            initialiser = {Initialiser::Style::Direct, {toBase(original, *self.base->type)}, span, true};
        evaluate(initialised(toBase(object, *self.base->type), initialiser));
    }
    if (!self.virtuals.empty())
        evaluate(setTable(object, self));
    if (!original)
        return constructFields(object, self, written);
    for (const auto& member : self.record->members) {
        if (member.name.starts_with('{') || isPadding(member))
            continue;
        const auto* from = named(subobject(original, member));
        evaluate(initialised(subobject(object, member), {Initialiser::Style::Direct, {from}, span}));
    }
}

void CppParser::assignParts(Class& self, const Expr* original) {
    const auto* object = objectAt(this_);
    const Token assign{.kind = Tok::Assign, .text = "=", .site = object->span};
    const std::function<const Expr*(const Expr*, const Expr*)> copy = [&](const Expr* to, const Expr* from) {
        if (!to->type->is(TypeKind::Array))
            return applyAssignment(assign, to, from);
        if (const auto* element = classOf(innermostElement(*to->type)); !element || element->isPlainToAssign)
            return store(to, from);
        return forEachIndex(number(to->type->count.value_or(0), to->span), false, [&](const Expr* index) {
            return copy(elementAt(to, index), elementAt(from, index));
        });
    };
    if (self.base)
        evaluate(copy(toBase(object, *self.base->type), toBase(original, *self.base->type)));
    for (const auto& member : self.record->members)
        if (!member.name.starts_with('{') && !isPadding(member))
            evaluate(copy(subobject(object, member), subobject(original, member)));
    returnValue(object, object->span);
}

/// The parts count as locals, so that every way out of the body destroys them.
void CppParser::prepareDestruction(Class& self) {
    const auto* object = objectAt(this_);
    if (!self.virtuals.empty())
        evaluate(setTable(object, self));
    if (self.base && !self.base->isPlainToDestroy)
        function_.liveObjects.push_back(toBase(object, *self.base->type));
    for (const auto& member : self.record->members)
        if (!member.name.starts_with('{') && !self.record->isUnion && needsDestroying(*member.type))
            function_.liveObjects.push_back(subobject(object, member));
}

/// Each takes what its base's first constructor takes, and passes that on if the class wants it.
void CppParser::addFactories() {
    for (std::size_t at = 0; at < classes_.size(); ++at) {
        auto& self = classes_[at];
        const auto* base = self.base;
        while (base && std::ranges::find(factoryBases_, base->record->linkName) == factoryBases_.end())
            base = base->base;
        if (!base || self.origin || !self.record->isComplete ||
            std::ranges::any_of(self.virtuals, [](const Overload* function) { return function->isPure; }))
            continue;
        const auto span = self.record->span;
        std::vector<const Type*> types;
        Values samples;
        for (const auto& parameter : base->scope->names.at(constructorName).overloads.front()->parameters)
            samples.push_back(
                named(rules_.variable(rules_.temporary(types.emplace_back(parameter.type)), span)));
        const auto constructors = membersNamed(self, constructorName, span);
        const auto* wanting = choose(constructors, samples).best;
        const auto* chosen = wanting ? wanting : choose(constructors, {}).best;
        // The unit that defines the constructor makes the factory.
        if (!chosen || chosen->bodyAt == 0)
            continue;
        try {
            const auto* type = functionType(types_.pointerTo(self.type), types);
            helper("new " + self.record->linkName, type, span, [&](const Values& parameters) {
                Initialiser initialiser{Initialiser::Style::Direct, {}, span};
                for (const auto* parameter : wanting ? parameters : Values{})
                    initialiser.values.push_back(named(parameter));
                returnValue(newObject(self.type, {}, initialiser), span);
            })->isKept = true;
        } catch (const Abandoned&) {
            // It is reported, and the other classes may have more to say.
        }
    }
}

} // namespace diorama::c::cpp
