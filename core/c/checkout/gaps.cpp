#include "core/c/checkout/gaps.h"

#include "core/c/debug/debug_info.h"

#include <algorithm>

namespace diorama::c {

std::span<const Gap> gapsOf(const Program& program) {
    return program.debugInfo ? program.debugInfo->gaps : std::span<const Gap>();
}

const Gap* gapAt(const Program& program, Address address) {
    if (address < Gap::firstVariable)
        return nullptr;
    if (address < Program::firstFunctionAddress)
        address -= address % Gap::spacing;
    const auto gaps = gapsOf(program);
    const auto found = std::ranges::find(gaps, address, &Gap::address);
    return found == gaps.end() ? nullptr : &*found;
}

const Gap* gapThatCaused(const Program& program, const Diagnostic& trap) {
    const auto gaps = gapsOf(program);
    const auto found = std::ranges::find(gaps, trap.message, &Gap::message);
    return found == gaps.end() ? nullptr : &*found;
}

} // namespace diorama::c
