#pragma once

#include "core/c/debug/inspector.h"

#include <tl/expected.hpp>

namespace diorama::c {

using LookUp = std::function<std::optional<Datum>(std::string_view name)>;

/// Names, numbers, `.`, `->`, `[]`, parentheses and `* / + - << >> & |`. It calls and writes nothing.
tl::expected<Datum, std::string> evaluateWatch(std::string_view text, const Inspector& inspector,
                                               const LookUp& lookUp);

} // namespace diorama::c
