#pragma once

#include "core/base/span.h"

#include <vector>

namespace diorama {

/// The states, nerves or actions of a type, and the ways between them that its source spells out.
struct StateGraph {
    struct State {
        /// As `LiveObject::state` gives it.
        std::string name;
        Span span;
        /// A few words, such as its duration and its action.
        std::string detail;
    };
    struct Transition {
        /// Into `states`.
        std::size_t from = 0;
        std::size_t to = 0;
        /// Where it is made.
        Span span;
    };

    /// An object starts in the first.
    std::vector<State> states;
    std::vector<Transition> transitions;
    /// What the graph cannot show, such as a state that is computed; or why it is empty.
    std::string note;
};

} // namespace diorama
