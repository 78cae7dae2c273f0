// Places, and the lifetimes of the objects in them.
#include "core/c/cpp/parser.h"

#include <algorithm>

namespace diorama::c::cpp {

const Expr* CppParser::number(std::uint64_t value, Span span) {
    return rules_.constant(types_.intType(), value, span);
}

const Expr* CppParser::objectAt(const Expr* address) {
    return rules_.make({ExprKind::Dereference, address->type->base, address->span, address});
}

const Expr* CppParser::named(const Expr* value) {
    return value->type->isReference() ? objectAt(value) : value;
}

/// With no checks: it also gives a constant its first value.
const Expr* CppParser::store(const Expr* place, const Expr* value) {
    return rules_.make({ExprKind::Assign, types_.unqualified(place->type), value->span, place, value});
}

/// Evaluates a scalar once, for `use` to mention as often as it likes.
const Expr* CppParser::holding(const Expr* value, const std::function<const Expr*(const Expr*)>& use) {
    auto* held = rules_.temporary(value->type);
    const auto* rest =
        use(rules_.make({ExprKind::Cast, value->type, value->span, rules_.variable(held, value->span)}));
    return rules_.make({.kind = ExprKind::Bind,
                        .type = rest->type,
                        .span = rest->span,
                        .a = value,
                        .b = rest,
                        .symbol = held});
}

/// In C++ an assignment, a choice and a comma can be places too. This gives one that C's rules accept.
const Expr* CppParser::asPlace(const Expr* value) {
    if (!isLvalue(*value))
        return value;
    auto copy = *value;
    switch (value->kind) {
    case ExprKind::Constant: return rules_.variable(value->symbol, value->span);
    case ExprKind::Assign:
    case ExprKind::Update:
        return objectAt(holding(addressOfObject(value->a), [&](const Expr* address) {
            copy.a = objectAt(address);
            return rules_.sequence(rules_.make(copy), address);
        }));
    case ExprKind::Choose: copy.c = addressOfObject(value->c); [[fallthrough]];
    case ExprKind::Sequence:
    case ExprKind::Bind:
        copy.b = addressOfObject(value->b);
        copy.type = types_.pointerTo(value->type);
        return objectAt(rules_.make(std::move(copy)));
    default: return value;
    }
}

/// Even of a temporary.
const Expr* CppParser::addressOfObject(const Expr* object) {
    object = asPlace(object);
    if (isClass(*object->type) || object->type->is(TypeKind::Array))
        return rules_.make({ExprKind::AddressOf, types_.pointerTo(object->type), object->span, object});
    return rules_.addressOf(object, object->span);
}

const Expr* CppParser::toBase(const Expr* object, const Type& base) {
    object = asPlace(object);
    while (object->type->record != base.record) {
        const auto& self = *classOf(*object->type);
        const auto& members = self.record->members;
        const auto part = std::ranges::find(members, basePartName, &Member::name);
        if (part != members.end()) {
            object = subobject(object, *part);
            continue;
        }
        const auto* type = types_.qualified(self.base->type, object->type->qualifiers);
        auto empty = *objectAt(rules_.convert(addressOfObject(object), types_.pointerTo(type)));
        empty.isTemporary = !isLvalue(*object);
        object = rules_.make(std::move(empty));
    }
    return object;
}

/// A null pointer stays null.
const Expr* CppParser::movePointer(const Expr* pointer, const Type* type, std::int64_t bytes) {
    if (bytes == 0)
        return rules_.convert(pointer, type);
    const auto span = pointer->span;
    const auto moved = [&](const Expr* from) {
        const auto* distance = number(static_cast<std::uint64_t>(bytes), span);
        return rules_.make(
            {.kind = ExprKind::Offset, .type = type, .span = span, .a = from, .b = distance, .bits = 1});
    };
    if (pointer->is(ExprKind::AddressOf))
        return moved(pointer);
    return holding(pointer, [&](const Expr* held) {
        return rules_.make({ExprKind::Choose, type, span, held, moved(held), rules_.constant(type, 0, span)});
    });
}

/// A list, so that a long one does not nest.
const Expr* CppParser::inOrder(const Values& steps, Span span) {
    if (steps.size() == 1)
        return rules_.make({ExprKind::Cast, types_.voidType(), span, steps[0]});
    auto* block = &unit_.blocks.emplace_back();
    const Expr* deepest = nullptr;
    for (const auto* step : steps) {
        block->statements.push_back({StmtKind::Evaluate, step->span, step});
        deepest = !deepest || step->depth > deepest->depth ? step : deepest;
    }
    return rules_.make({.kind = ExprKind::Statements,
                        .type = types_.voidType(),
                        .span = span,
                        .c = deepest,
                        .block = block});
}

Symbol* CppParser::addLocal(const Type* type, Span span) {
    auto* symbol = function_.block->locals.emplace_back(rules_.temporary(type));
    symbol->span = span;
    return symbol;
}

const Expr* CppParser::makeTemporary(const Type* type, Span span,
                                     const std::function<const Expr*(const Expr*)>& build) {
    auto* symbol = addLocal(types_.unqualified(type), span);
    const auto* place = rules_.variable(symbol, span);
    const auto* built = build(place);
    if (needsDestroying(*type)) {
        auto* wasBuilt = temporaries_.emplace_back(Temporary{symbol, addLocal(bool_, span)}).wasBuilt;
        built = rules_.sequence(built, store(rules_.variable(wasBuilt, span), number(1, span)));
    }
    return rules_.make({.kind = ExprKind::Dereference,
                        .type = type,
                        .span = span,
                        .a = rules_.sequence(built, addressOfObject(place)),
                        .symbol = symbol,
                        .isTemporary = true});
}

/// The end of the expression no longer destroys it. False if it needed no destroying.
bool CppParser::adoptTemporary(const Symbol* object) {
    return std::erase_if(temporaries_, [&](const Temporary& each) { return each.object == object; }) != 0;
}

/// Ends a full expression, whose value is a scalar or unused.
const Expr* CppParser::endTemporaries(const Expr* value) {
    if (temporaries_.empty())
        return value;
    const auto span = value->span;
    Values before;
    Values after;
    for (const auto& [object, wasBuilt] : std::exchange(temporaries_, {})) {
        const auto* flag = rules_.variable(wasBuilt, span);
        before.push_back(store(flag, number(0, span)));
        after.insert(after.begin(),
                     rules_.make({ExprKind::Choose, types_.voidType(), span, flag,
                                  destroy(rules_.variable(object, span), span), number(0, span)}));
    }
    const auto* cleaned =
        value->type->isScalar()
            ? holding(value, [&](const Expr* held) { return rules_.sequence(inOrder(after, span), held); })
            : inOrder({value, inOrder(after, span)}, span);
    return rules_.sequence(inOrder(before, span), cleaned);
}

const Expr* CppParser::elementAt(const Expr* array, const Expr* index) {
    return objectAt(rules_.binary(Operator::Add, array, index, array->span));
}

const Expr* CppParser::forEachIndex(const Expr* count, bool isBackwards,
                                    const std::function<const Expr*(const Expr*)>& step) {
    const auto span = count->span;
    const auto* done = rules_.variable(addLocal(types_.intType(), span), span);
    const auto* one = number(1, span);
    const auto* last = rules_.binary(Operator::Subtract, count, one, span);
    const Restore ownTemporaries(temporaries_, {});
    const auto* work =
        endTemporaries(step(isBackwards ? rules_.binary(Operator::Subtract, last, done, span) : done));
    const auto top = newTarget().label;
    const auto test = newTarget().label;
    auto* block = &unit_.blocks.emplace_back();
    block->statements = {
        {StmtKind::Evaluate, span, store(done, number(0, span))},
        {StmtKind::Jump, span, nullptr, test},
        {StmtKind::Mark, span, nullptr, top},
        {StmtKind::Evaluate, span, work},
        {StmtKind::Evaluate, span, store(done, rules_.binary(Operator::Add, done, one, span))},
        {StmtKind::Mark, span, nullptr, test},
        {StmtKind::Jump, span, rules_.binary(Operator::Less, done, count, span), top}};
    return rules_.make(
        {.kind = ExprKind::Statements, .type = types_.voidType(), .span = span, .c = work, .block = block});
}

bool CppParser::needsDestroying(const Type& type) const {
    const auto* self = classOf(innermostElement(type));
    return self && !self->isPlainToDestroy;
}

/// As exactly its own type.
const Expr* CppParser::destroy(const Expr* object, Span span) {
    if (!object->type->is(TypeKind::Array))
        return callFunction(*classOf(*object->type)->destructor, object, {}, span, false);
    return forEachIndex(number(object->type->count.value_or(0), span), true,
                        [&](const Expr* index) { return destroy(elementAt(object, index), span); });
}

} // namespace diorama::c::cpp
