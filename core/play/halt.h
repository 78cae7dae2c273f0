#pragma once

#include "core/base/diagnostics.h"

namespace diorama {

/// Thrown to end a frame, or the loading of a level. Unlike a `c::Fault`, it knows its place.
struct Halt {
    /// Empty if the stop token ended it.
    std::optional<Diagnostic> error;

    static Halt at(Span span, std::string message) {
        return {Diagnostic{Severity::Error, span, std::move(message)}};
    }
};

} // namespace diorama
