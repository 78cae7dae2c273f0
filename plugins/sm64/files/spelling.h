// How a new value is written in an argument, keeping what it can of the old text.
#pragma once

#include "plugins/sm64/source/scan.h"

namespace diorama::sm64 {

/// A number keeps its style, and a name or a sum gets the difference added: `BRIDGE_X + 50`.
std::string spellCoordinate(const Argument& argument, std::string_view old, std::int64_t value);
/// A number keeps its style, and anything else gives way to a number.
std::string spellNumber(std::string_view old, std::int64_t value);
/// Of `BPARAM1(a) | BPARAM2(b)` and `(a << 24) | (b << 16)`, only the bytes that change are rewritten.
std::string spellParameter(const Argument& argument, std::string_view old, std::uint32_t value);
std::string spellActs(std::int64_t acts);

} // namespace diorama::sm64
