#include "core/c/allowance.h"

#include <fmt/core.h>

#include <utility>

namespace diorama::c {
namespace {

/// Of a thread's 8 MB. The limits on nesting come long before this, unless several kinds combine.
constexpr std::uintptr_t mostStackBytes = 6 << 20;

constinit thread_local Allowance* innermost = nullptr;
constinit thread_local Allowance::Limits limits;

[[gnu::always_inline]] inline std::uintptr_t stackPointer() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

} // namespace

Allowance::Lowered::Lowered(Limits lower) : outer_(std::exchange(limits, lower)) {}

Allowance::Lowered::~Lowered() {
    limits = outer_;
}

Allowance::Allowance(Span start)
    : outer_(std::exchange(innermost, this)), stackTop_(outer_ ? outer_->stackTop_ : stackPointer()),
      place_(start) {}

Allowance::~Allowance() {
    innermost = outer_;
}

void Allowance::beginSource(FileId source) {
    place_ = {source};
    spent_.steps = 0;
}

void Allowance::reach(Span place) {
    if (innermost && place.file)
        innermost->place_ = place;
    spendSteps(1);
}

void Allowance::spendSteps(std::size_t steps) {
    if (!innermost)
        return;
    if ((innermost->spent_.steps += steps) > limits.steps)
        throw Exhausted{innermost->place_,
                        fmt::format("reading this takes more than {} steps; simplify it", limits.steps)};
    if (stackPointer() + mostStackBytes < innermost->stackTop_)
        throw Exhausted{innermost->place_, "this code nests too deeply; split it"};
}

void Allowance::spendBytes(std::size_t bytes) {
    if (innermost && (innermost->spent_.bytes += bytes) > limits.bytes)
        throw Exhausted{
            innermost->place_,
            fmt::format("reading this takes more than {} MB of memory; make it smaller", limits.bytes >> 20)};
}

} // namespace diorama::c
