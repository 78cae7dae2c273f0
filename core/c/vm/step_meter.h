#pragma once

#include <cstdint>

namespace diorama::c {

/// The steps that this thread has run since the meter was made. `RunSettings::maxSteps` ends one call; with
/// this, an engine ends a frame of many calls.
class StepMeter {
public:
    std::uint64_t spent() const { return total - start_; }
    /// For the virtual machine, and for an engine's own interpreters.
    static void count(std::uint64_t steps) { total += steps; }

private:
    static inline thread_local std::uint64_t total = 0;
    std::uint64_t start_ = total;
};

} // namespace diorama::c
