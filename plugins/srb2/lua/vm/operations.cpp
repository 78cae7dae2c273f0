// What the operators do to anything but plain numbers and tables: conversions, metatables and errors.
#include "plugins/srb2/lua/arithmetic.h"
#include "plugins/srb2/lua/vm/machine.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace diorama::srb2::lua {
namespace {

constexpr int longestChain = 100;

bool isHosts(Value value) {
    return value.tag() == Tag::Record || value.tag() == Tag::Handle;
}

bool isText(Value value) {
    return value.isString() || value.isNumber();
}

std::string_view handlerNameOf(Operator op) {
    switch (op) {
    case Operator::Add: return "__add";
    case Operator::Subtract: return "__sub";
    case Operator::Multiply: return "__mul";
    case Operator::Divide: return "__div";
    case Operator::Remainder: return "__mod";
    case Operator::Power: return "__pow";
    case Operator::Negate: return "__unm";
    case Operator::BitAnd: return "__and";
    case Operator::BitOr: return "__or";
    case Operator::BitXor: return "__xor";
    case Operator::ShiftLeft: return "__shl";
    case Operator::ShiftRight: return "__shr";
    case Operator::BitNot: return "__not";
    default: return "__concat";
    }
}

} // namespace

std::string_view typeNameOf(Value value) {
    switch (value.tag()) {
    case Tag::Nil: return "nil";
    case Tag::Boolean: return "boolean";
    case Tag::Number: return "number";
    case Tag::String: return "string";
    case Tag::Table: return "table";
    case Tag::Closure:
    case Tag::Native: return "function";
    case Tag::Coroutine: return "thread";
    default: return "userdata";
    }
}

std::string describeType(Value value) {
    return value.isNil()                ? "nil"
           : value.tag() == Tag::Record ? "an object"
                                        : fmt::format("a {}", typeNameOf(value));
}

std::optional<std::int32_t> parseNumber(std::string_view text, int base) {
    constexpr std::string_view blanks = " \t\n\v\f\r";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative || text.starts_with('+'));
    if ((base == 10 || base == 16) && (text.starts_with("0x") || text.starts_with("0X"))) {
        text.remove_prefix(2);
        base = 16;
    }
    auto size = std::numeric_limits<std::uint64_t>::max();
    if (text.empty() ||
        std::from_chars(text.data(), text.data() + text.size(), size, base).ptr != text.data() + text.size())
        return std::nullopt;
    // Only a decimal goes through a double in the game, so only the others wrap.
    return base == 10 ? cutToNumber(isNegative ? -static_cast<double>(size) : static_cast<double>(size))
                      : static_cast<std::int32_t>(isNegative ? 0 - size : size);
}

std::optional<std::int32_t> Machine::toNumber(Value value) const {
    constexpr std::size_t longestNumber = 1024;
    if (value.isNumber())
        return value.number();
    return value.isString() && textOf(value).size() < longestNumber ? parseNumber(textOf(value))
                                                                    : std::nullopt;
}

Value Machine::handlerOf(Value value, Event event) const {
    const auto metatable = value.isTable() ? tableOf(value).metatable : 0;
    return metatable ? get(at<Table>(metatable), word(event)) : Value();
}

Value Machine::handlerFor(Operator op, Value left, Value right) const {
    const auto name = findString(handlerNameOf(op));
    for (const auto side : {left, right})
        if (side.isTable() && tableOf(side).metatable && !name.isNil())
            if (const auto handler = get(at<Table>(tableOf(side).metatable), name); !handler.isNil())
                return handler;
    return {};
}

Value Machine::sharedHandler(Value left, Value right, Event event) const {
    const auto handler = handlerOf(left, event);
    return handler == handlerOf(right, event) ? handler : Value();
}

Value Machine::global(Value name, bool keeps) {
    auto value = get(shelf(Shelf::Globals), name);
    bool lasts = !value.isNil();
    if (!lasts && name.isString()) {
        spend(20);
        value = host_.global(name, lasts);
    }
    if (lasts && keeps)
        stringOf(name).global = value;
    return value;
}

Value Machine::index(Value owner, Value key) {
    for (int link = 0; link < longestChain; ++link) {
        if (isHosts(owner))
            return host_.index(owner, key);
        if (owner.isString())
            return get(shelf(Shelf::StringMethods), key);
        if (!owner.isTable())
            fail(fmt::format("{} is {}, so it has no {}", culprit(), describeType(owner),
                             key.isString() ? fmt::format("field '{:.60}'", textOf(key)) : "items"));
        if (&tableOf(owner) == &shelf(Shelf::Globals))
            return global(key, false);
        const auto value = get(tableOf(owner), key);
        const auto handler = value.isNil() ? handlerOf(owner, Event::Index) : Value();
        if (handler.isNil())
            return value;
        if (handler.isFunction())
            return call(handler, {owner, key});
        spend(4);
        owner = handler;
    }
    fail("these tables' __index lead round in a circle");
}

void Machine::rawSet(Table& table, Value key, Value value) {
    if (key.isNil())
        fail("a table's key cannot be nil");
    if (&table == &shelf(Shelf::Globals) && key.isString())
        stringOf(key).global = {};
    spend(4);
    set(table, key, value);
}

void Machine::assign(Value owner, Value key, Value value) {
    for (int link = 0; link < longestChain; ++link) {
        if (isHosts(owner))
            return host_.assign(owner, key, value);
        if (!owner.isTable())
            fail(fmt::format("{} is {}, so {} cannot be set", culprit(), describeType(owner),
                             key.isString() ? fmt::format("its field '{:.60}'", textOf(key)) : "its items"));
        auto& table = tableOf(owner);
        if (!table.metatable)
            return rawSet(table, key, value);
        const bool isNew = get(table, key).isNil();
        if (isNew && &table == &shelf(Shelf::Globals))
            return host_.assignGlobal(key, value);
        const auto handler = handlerOf(owner, isNew ? Event::NewIndex : Event::UsedIndex);
        if (handler.isNil())
            return rawSet(table, key, value);
        if (handler.isFunction()) {
            call(handler, {owner, key, value});
            return;
        }
        spend(4);
        owner = handler;
    }
    fail("these tables' __newindex lead round in a circle");
}

Value Machine::arithmetic(Operator op, Value left, Value right) {
    spend(10);
    const auto a = toNumber(left);
    const auto b = toNumber(right);
    if (a && b && dividesByZero(op, *b))
        fail(fmt::format("{} divides by zero", culprit()));
    if (a && b)
        return number(calculate(op, *a, *b));
    // Strings have a handler of their own for `+`, and the left side's comes first.
    const bool adds = op == Operator::Add;
    if (const auto handler = handlerFor(op, left, adds && left.isString() ? Value() : right);
        !handler.isNil())
        return call(handler, {left, right});
    if (!adds || (!left.isString() && !right.isString()))
        fail(fmt::format("{} does arithmetic on {}", culprit(), describeType(a ? right : left)));
    const auto first = toText(left);
    return string(first + toText(right));
}

Value Machine::length(Value value) {
    if (const auto handler = handlerOf(value, Event::Length); !handler.isNil())
        return call(handler, {value});
    if (value.isTable() || value.isString())
        return number(value.isTable() ? tableOf(value).length : stringOf(value).length);
    if (value.tag() != Tag::Handle)
        fail(fmt::format("{} asks for the length of {}", culprit(), describeType(value)));
    return host_.length(value);
}

// From the right, each run of strings and numbers at once.
Value Machine::join(Value* first, Value* last) {
    while (last != first) {
        if (!isText(last[-1]) || !isText(*last)) {
            const auto handler = handlerFor(Operator::Concatenate, last[-1], *last);
            if (handler.isNil())
                fail(fmt::format("{} joins {}", culprit(), describeType(isText(*last) ? last[-1] : *last)));
            last[-1] = call(handler, {last[-1], *last});
            --last;
            continue;
        }
        auto* start = last;
        while (start != first && isText(start[-1]))
            --start;
        std::string text;
        for (const auto part : std::span(start, last + 1)) {
            part.isString() ? text += textOf(part) : text += std::to_string(part.number());
            checkLength(text.size());
        }
        *start = string(text);
        last = start;
    }
    return *first;
}

bool Machine::isEqual(Value left, Value right) {
    const auto handler = sharedHandler(left, right, Event::Equal);
    return !handler.isNil() && call(handler, {left, right}).isTrue();
}

bool Machine::isLess(Value left, Value right) {
    if (left.isNumber() && right.isNumber())
        return left.number() < right.number();
    if (left.isString() && right.isString()) {
        spend(std::min(textOf(left).size(), textOf(right).size()) / 16);
        return textOf(left) < textOf(right);
    }
    const auto handler = sharedHandler(left, right, Event::Less);
    if (handler.isNil())
        fail(fmt::format("{} compares {} with {}", culprit(), describeType(left), describeType(right)));
    return call(handler, {left, right}).isTrue();
}

bool Machine::isNotAbove(Value left, Value right) {
    const auto handler = sharedHandler(left, right, Event::LessOrEqual);
    if (!handler.isNil())
        return call(handler, {left, right}).isTrue();
    return left.tag() == right.tag() ? !isLess(right, left) : isLess(left, right);
}

void Machine::beginCount(Value* counter) {
    for (auto& part : std::span(counter, 3)) {
        const auto converted = toNumber(part);
        if (!converted)
            fail(fmt::format("this 'for' counts with {}", describeType(part)));
        part = number(*converted);
    }
    *counter = number(counter->payload() - counter[2].payload());
}

std::string Machine::toText(Value value) {
    if (const auto handler = handlerOf(value, Event::ToString); !handler.isNil()) {
        value = call(handler, {value});
        if (!isText(value))
            fail("__tostring must return a string");
    }
    switch (value.tag()) {
    case Tag::Nil: return "nil";
    case Tag::Boolean: return value.isTrue() ? "true" : "false";
    case Tag::Number: return std::to_string(value.number());
    case Tag::String: spend(textOf(value).size() / 16); return std::string(textOf(value));
    default: return fmt::format("{}: 0x{:x}{:08x}", typeNameOf(value), value.extra(), value.payload());
    }
}

} // namespace diorama::srb2::lua
