#include "core/c/written/state_tracer.h"

#include "core/base/lists.h"
#include "core/base/text_file.h"
#include "core/c/allowance.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::c {

StateSet StateSet::operator&(const StateSet& other) const {
    Allowance::spendSteps(4 * (values.size() + other.values.size()));
    StateSet both{isAllBut && other.isAllBut};
    for (const auto* side : {this, &other})
        for (const auto value : side->values)
            if (both.isAllBut || (contains(value) && other.contains(value)))
                both.values.insert(value);
    return both;
}

std::string StateMachine::nameOf(std::int64_t value) const {
    const auto found = std::ranges::find(values, value);
    return found != values.end() ? graph.states[found - values.begin()].name
           : values.empty()      ? ""
                                 : fmt::format("{} {}", noun, value);
}

StateGraph::State& StateTracer::stateOf(std::int64_t value) {
    const auto [entry, isNew] = states_.try_emplace(value);
    if (isNew) {
        values_.push_back(value);
        // `finish` sets each state against each other, and against each change.
        Allowance::spendSteps(values_.size() + changes_.size());
    }
    return entry->second;
}

void StateTracer::describe(std::int64_t value, const StateGraph::State& state) {
    auto& known = stateOf(value);
    known = {state.name.empty() ? known.name : state.name, state.span.file ? state.span : known.span,
             state.detail.empty() ? known.detail : state.detail};
}

void StateTracer::startIn(std::int64_t value) {
    stateOf(*(start_ = start_.value_or(value)));
}

void StateTracer::traceStart(const Outline::Function& function) {
    // A helper that it shares with the other functions means something else in each.
    const auto forgetVisits = [this] {
        for (auto& [followed, visits] : followed_)
            visits.clear();
    };
    forgetVisits();
    isStarting_ = true;
    trace(function);
    isStarting_ = false;
    forgetVisits();
}

void StateTracer::trace(const Outline::Function& function, const StateSet& states) {
    const bool wasStarting = isStarting_;
    try {
        const Allowance allowance(function.span);
        follow(function, states);
    } catch (const Allowance::Exhausted&) {
        depth_ = 0;
        isStarting_ = wasStarting;
        addNote(fmt::format("{} is too complex to follow to its end.", function.name));
    }
}

void StateTracer::addNote(std::string sentence) {
    Allowance::spendSteps(notes_.size() + sentence.size());
    addOnce(notes_, sentence);
}

StateMachine StateTracer::finish() const {
    StateMachine machine{.graph = {.note = joinList(notes_, " ")}, .values = values_, .noun = syntax_.noun};
    auto& values = machine.values;
    std::ranges::sort(values, {}, [&](std::int64_t value) { return std::pair(value != start_, value); });
    for (const auto value : values)
        if (auto& state = machine.graph.states.emplace_back(states_.at(value)); state.name.empty())
            state.name = state.detail.empty() ||
                                 std::ranges::count(states_, state.detail,
                                                    [](const auto& entry) { return entry.second.detail; }) > 1
                             ? fmt::format("{} {}", syntax_.noun, value)
                             : std::exchange(state.detail, {});
    std::set<std::pair<std::size_t, std::size_t>> drawn;
    for (const auto& [sources, target, span] : changes_) {
        const auto to = static_cast<std::size_t>(std::ranges::find(values, target) - values.begin());
        for (std::size_t from = 0; from < values.size(); ++from)
            if (from != to && sources.contains(values[from]) && drawn.emplace(from, to).second)
                machine.graph.transitions.push_back({from, to, span});
    }
    return machine;
}

} // namespace diorama::c
