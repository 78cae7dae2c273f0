// For a check: ties a problem to the placement and the field at fault, so that the editor leads there.
#pragma once

#include "core/base/diagnostics.h"
#include "core/level/level.h"

namespace diorama {

/// Where the field is written, or else the placement.
inline Span spanOfField(const Placement& placement, std::string_view field) {
    const auto* own = placement.find(field);
    return own && own->span.file ? own->span : placement.span;
}

inline Diagnostic& blame(Diagnostic& problem, const Placement& placement, std::string_view field = {}) {
    problem.placement = placement.id;
    problem.field = field;
    return problem;
}

} // namespace diorama
