#pragma once

#include <algorithm>
#include <cstdint>

namespace diorama::galaxy {

/// For an id, a switch or a mask, which a table may hold in a column of floats. Nothing that a column of
/// integers can hold is changed.
inline std::int64_t wholeNumber(double finite) {
    return static_cast<std::int64_t>(std::clamp<double>(finite, INT32_MIN, UINT32_MAX));
}

} // namespace diorama::galaxy
