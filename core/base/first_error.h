#pragma once

#include "core/base/diagnostics.h"

#include <algorithm>

namespace diorama {

/// Null if there is none.
inline const Diagnostic* firstError(const Diagnostics& diagnostics) {
    const auto found = std::ranges::find(diagnostics.all(), Severity::Error, &Diagnostic::severity);
    return found == diagnostics.all().end() ? nullptr : &*found;
}

} // namespace diorama
