// Finds the states of a behaviour in C or C++, and the ways between them, by following its functions while
// keeping track of which states the object can be in.
#pragma once

#include "core/c/written/outline.h"
#include "core/level/state_graph.h"

#include <set>
#include <tuple>

namespace diorama::c {

/// A graph, with the number that stands for each state in play.
struct StateMachine {
    StateGraph graph;
    /// One for each state.
    std::vector<std::int64_t> values;
    /// What comes before the number of a state that has no name.
    std::string noun;

    /// Empty if the graph is.
    std::string nameOf(std::int64_t value) const;
};

/// How an engine's code keeps its state.
struct StateSyntax {
    struct Call {
        std::string name;
        /// The one that gives the state.
        std::size_t argument = 0;
        /// It counts only if its first argument is `this`.
        bool takesThis = false;
    };

    std::string noun = "state";
    /// Without blanks, as "o->oAction". A `$` at the start stands for any name.
    std::vector<std::string> variables;
    /// The first always changes the state; the others may not.
    std::vector<Call> setters;
    /// They tell whether it is in a state.
    std::vector<Call> testers;
    /// They run the entry of a table of functions that the state chooses.
    std::vector<std::string> dispatchers;
    /// The engine's functions that choose a state themselves.
    std::vector<std::string> choosers;
    /// A parameter that is true only as the object starts.
    std::string startFlag;
    Outline::OtherConstants constants;
    /// In place of arithmetic, where states are not numbers.
    std::function<std::optional<std::int64_t>(Words)> valueOf;
};

/// These states, or all but these.
struct StateSet {
    bool isAllBut = false;
    std::set<std::int64_t> values;

    static StateSet all() { return {true}; }
    static StateSet only(std::int64_t value) { return {false, {value}}; }
    bool contains(std::int64_t value) const { return values.contains(value) != isAllBut; }
    StateSet operator~() const { return {!isAllBut, values}; }
    StateSet operator&(const StateSet& other) const;
    StateSet operator|(const StateSet& other) const { return ~(~*this & ~other); }
    bool operator<(const StateSet& other) const {
        return std::tie(isAllBut, values) < std::tie(other.isAllBut, other.values);
    }
};

class StateTracer {
public:
    StateTracer(const Outline& outline, StateSyntax syntax) : outline_(outline), syntax_(std::move(syntax)) {}

    /// What is not empty of `state` replaces what is known.
    void describe(std::int64_t value, const StateGraph::State& state);
    /// Unless its first state has been found already.
    void startIn(std::int64_t value);
    /// A function that runs as the object is made, and so may choose its first state.
    void traceStart(const Outline::Function& function);
    /// One that runs while it is in one of these states.
    void trace(const Outline::Function& function, const StateSet& states = StateSet::all());
    void addNote(std::string sentence);

    /// In the order in which they were met.
    const std::vector<std::int64_t>& values() const { return values_; }
    StateMachine finish() const;

private:
    class Walk;
    /// By parameter, the constants that a call passes.
    using Arguments = std::map<std::string_view, Words>;
    /// The states that a function is entered in, and where its constants are written.
    using Visit = std::pair<StateSet, std::vector<Span>>;
    struct Change {
        StateSet from;
        std::int64_t to = 0;
        Span span;
    };

    /// Gives the states that it can return in.
    StateSet follow(const Outline::Function& function, const StateSet& states,
                    const Arguments& arguments = {});
    StateGraph::State& stateOf(std::int64_t value);

    const Outline& outline_;
    StateSyntax syntax_;
    std::vector<std::int64_t> values_;
    std::map<std::int64_t, StateGraph::State> states_;
    std::vector<Change> changes_;
    std::optional<std::int64_t> start_;
    std::vector<std::string> notes_;
    std::map<const Outline::Function*, std::map<Visit, StateSet>> followed_;
    bool isStarting_ = false;
    int depth_ = 0;
};

} // namespace diorama::c
