#pragma once

#include "core/base/diagnostics.h"

namespace diorama {

/// As `lineColumnAt`, but after the first call for these bytes it costs the same anywhere in a large file.
/// Empty in a binary file.
std::optional<LineColumn> placeIn(const Bytes& bytes, std::uint32_t offset);

} // namespace diorama
