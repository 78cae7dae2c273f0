#pragma once

#include "core/level/level.h"

#include <tl/expected.hpp>

#include <array>

namespace diorama {

/// The fields that hold a placement's position. An engine in two dimensions has no `z` in its schema.
inline constexpr std::array<std::string_view, 3> axisFields = {"x", "y", "z"};
inline constexpr std::string_view typeField = "type";

/// Empty for text, and for no value.
std::optional<double> numberOf(const Value& value);

/// Integers in decimal, floats as %.9g, no value as nothing.
std::string formatValue(const Value& value);
/// The same, with the names of a choice or of flags ("SOLID|0x40").
std::string formatValue(const Value& value, const FieldSchema& schema);
/// With every digit that a double needs to be read back.
std::string formatExactly(const Value& value);

/// What a user typed: text as it is, or arithmetic on numbers and the schema's names. `+=`, `-=`, `*=` and
/// `/=` start from `current`. A blank number is no value. The error is a reason that a message can end with.
tl::expected<Value, std::string> parseValue(std::string_view text, const FieldSchema& schema,
                                            const Value& current = {});

/// Why the field cannot take this value, as `parseValue` would say it. A schema with no range takes any
/// number.
std::optional<std::string> whyUnfit(const Value& value, const FieldSchema& schema);

/// The nearest value of the field's kind, in its range or not.
Value roundedFor(double number, const FieldSchema& schema);
double clampedFor(double number, const FieldSchema& schema);

/// Knows `x`, `y`, `z` and `type` for every engine. No value if the placement has no such field.
Value fieldValue(const Placement& placement, std::string_view field);

/// The level's own schema for a field, or plain text for one that only the placement has.
std::optional<FieldSchema> schemaFor(const Level& level, const Placement& placement, std::string_view field);

/// The schema's fields, `type`, `x`, `y` and `z`, then those that only some placement has.
std::vector<std::string> knownFields(const Level& level);

} // namespace diorama
