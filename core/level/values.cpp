#include "core/level/values.h"

#include "core/base/lists.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/level/arithmetic.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

/// Beyond this a double skips whole numbers.
constexpr double largestExactInteger = 0x1p53;

bool hasRange(const FieldSchema& schema) {
    return schema.minimum != 0 || schema.maximum != 0;
}

bool holdsText(const FieldSchema& schema) {
    return schema.kind == FieldKind::Text || schema.kind == FieldKind::Type;
}

std::optional<std::string> whyOutOfRange(double number, const FieldSchema& schema) {
    if (!std::isfinite(number))
        return "it must be a finite number";
    if (hasRange(schema) && (number < schema.minimum || number > schema.maximum))
        return fmt::format("it must be from {} to {}", schema.minimum, schema.maximum);
    return std::nullopt;
}

std::optional<std::string> whyUnfitType(const std::string& key, const FieldSchema& schema) {
    if (!hasRange(schema))
        return key.empty() ? std::optional<std::string>("it cannot be empty") : std::nullopt;
    if (const auto number = parseInteger(key))
        return whyOutOfRange(static_cast<double>(*number), schema);
    return fmt::format("it must be a whole number from {} to {}", schema.minimum, schema.maximum);
}

std::string flagNames(std::int64_t bits, const FieldSchema& schema) {
    std::vector<std::string> parts;
    for (const auto& [name, mask] : schema.names) {
        if (mask != 0 && (bits & mask) == mask) {
            parts.push_back(name);
            bits &= ~mask;
        }
    }
    if (bits != 0)
        parts.push_back(fmt::format("{:#x}", bits));
    return parts.empty() ? "0" : joinList(parts, "|");
}

tl::expected<double, std::string> parseNumber(std::string_view text, const FieldSchema& schema,
                                              const Value& current) {
    for (const auto& named : schema.names)
        if (equalsIgnoringCase(named.name, text))
            return static_cast<double>(named.value);
    const auto division = schema.kind == FieldKind::Real ? Division::Exact : Division::Truncating;
    if (text.find_first_of("+-*/") != 0 || text.substr(1, 1) != "=")
        return evaluateArithmetic(text, schema.names, division);
    const auto start = formatExactly(current);
    if (!parseReal(start))
        return tl::unexpected(std::string("there is no number to start from"));
    return evaluateArithmetic(text.substr(2), schema.names, division).and_then([&](double operand) {
        return evaluateArithmetic(fmt::format("{} {} {}", start, text.front(), operand), {}, division);
    });
}

tl::expected<Value, std::string> parseUnchecked(std::string_view text, const FieldSchema& schema,
                                                const Value& current) {
    if (schema.kind == FieldKind::Text)
        return Value(std::string(text));
    text = trim(text);
    if (schema.kind == FieldKind::Type && !hasRange(schema))
        return Value(std::string(text));
    if (text.empty())
        return Value();
    const auto number = parseNumber(text, schema, current);
    if (!number)
        return tl::unexpected(number.error());
    if (schema.kind == FieldKind::Real)
        return Value(*number);
    if (*number != std::trunc(*number))
        return tl::unexpected(std::string("it must be a whole number"));
    if (std::abs(*number) >= largestExactInteger)
        return tl::unexpected(whyOutOfRange(*number, schema).value_or("it is too large"));
    const auto whole = static_cast<std::int64_t>(*number);
    return schema.kind == FieldKind::Type ? Value(std::to_string(whole)) : Value(whole);
}

} // namespace

std::optional<double> numberOf(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return static_cast<double>(*integer);
    if (const auto* single = std::get_if<float>(&value))
        return *single;
    if (const auto* real = std::get_if<double>(&value))
        return *real;
    return std::nullopt;
}

std::string formatValue(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return std::to_string(*integer);
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    const auto real = numberOf(value);
    return real ? fmt::format("{:.9g}", *real) : "";
}

std::string formatValue(const Value& value, const FieldSchema& schema) {
    const auto* integer = std::get_if<std::int64_t>(&value);
    if (!integer)
        return formatValue(value);
    if (const auto named = std::ranges::find(schema.names, *integer, &NamedValue::value);
        named != schema.names.end())
        return named->name;
    return schema.kind == FieldKind::Flags ? flagNames(*integer, schema) : formatValue(value);
}

std::string formatExactly(const Value& value) {
    const auto* real = std::get_if<double>(&value);
    return real ? fmt::format("{}", *real) : formatValue(value);
}

tl::expected<Value, std::string> parseValue(std::string_view text, const FieldSchema& schema,
                                            const Value& current) {
    auto value = parseUnchecked(text, schema, current);
    if (const auto reason = value ? whyUnfit(*value, schema) : std::nullopt)
        return tl::unexpected(*reason);
    return value;
}

std::optional<std::string> whyUnfit(const Value& value, const FieldSchema& schema) {
    if (std::holds_alternative<std::monostate>(value)) {
        if (std::holds_alternative<std::monostate>(schema.fallback))
            return "it needs a value";
        return std::nullopt;
    }
    const auto* text = std::get_if<std::string>(&value);
    if (holdsText(schema) != (text != nullptr))
        return text ? "it must be a number" : "it must be text";
    if (text)
        return schema.kind == FieldKind::Type ? whyUnfitType(*text, schema) : std::nullopt;
    if (schema.kind != FieldKind::Real && !std::holds_alternative<std::int64_t>(value))
        return "it must be a whole number";
    return whyOutOfRange(*numberOf(value), schema);
}

Value roundedFor(double number, const FieldSchema& schema) {
    if (schema.kind == FieldKind::Real || !(std::abs(number) < largestExactInteger))
        return number;
    // Halves always go up, so objects that move together keep their spacing on both sides of zero.
    return static_cast<std::int64_t>(std::floor(number + 0.5));
}

double clampedFor(double number, const FieldSchema& schema) {
    return hasRange(schema) ? std::clamp(number, schema.minimum, schema.maximum) : number;
}

Value fieldValue(const Placement& placement, std::string_view field) {
    if (const auto* own = placement.find(field))
        return own->value;
    for (int axis = 0; axis < 3; ++axis)
        if (field == axisFields[axis])
            return placement.position[axis];
    return field == typeField ? Value(placement.type) : Value();
}

std::optional<FieldSchema> schemaFor(const Level& level, const Placement& placement, std::string_view field) {
    if (const auto* schema = level.findSchema(field))
        return *schema;
    if (placement.find(field))
        return FieldSchema{.name = std::string(field), .kind = FieldKind::Text, .fallback = std::string()};
    return std::nullopt;
}

std::vector<std::string> knownFields(const Level& level) {
    std::vector<std::string> names;
    const auto add = [&](std::string_view name) { addOnce(names, name); };
    for (const auto& schema : level.schema)
        add(schema.name);
    add(typeField);
    std::ranges::for_each(axisFields, add);
    for (const auto& placement : level.placements)
        for (const auto& field : placement.fields)
            add(field.name);
    return names;
}

} // namespace diorama
