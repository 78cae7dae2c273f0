#pragma once

#include "core/base/span.h"

#include <vector>

namespace diorama {

/// Puts `text` in the place of `span`.
struct Patch {
    Span span;
    std::string text;
};

/// Their spans all refer to the files as they were before any of them, and do not overlap.
/// Insertions at one offset land in the order given.
using Patches = std::vector<Patch>;

} // namespace diorama
