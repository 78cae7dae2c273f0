#include "plugins/srb2/lua/game/image.h"

#include <algorithm>

namespace diorama::srb2::lua {

std::vector<std::uint32_t> Image::hookBits(std::int32_t typeCount) const {
    std::vector<std::uint32_t> bits(static_cast<std::size_t>(typeCount));
    for (std::size_t kind = 0; kind < hooks.size(); ++kind)
        for (const auto& hooked : hooks[kind])
            bits[static_cast<std::size_t>(hooked.type)] |= 1u << kind;
    for (auto& own : bits)
        own |= bits.front();
    return bits;
}

bool Image::canTakeOver(const Image& previous) const {
    // A closure that exists already has its routine's number, and a cell for each capture.
    const auto fits = [](const auto& now, const auto& before) {
        return now->name == before->name &&
               std::ranges::equal(now->captures, before->captures, {}, &Routine::Capture::name,
                                  &Routine::Capture::name);
    };
    const auto isUnchanged = [&](std::uint32_t number) {
        const auto& now = *program.routines[number];
        const auto& before = *previous.program.routines[number];
        return program.textOf(now, now.span) == previous.program.textOf(before, before.span);
    };
    return fingerprint == previous.fingerprint && hooks == previous.hooks &&
           std::ranges::equal(program.routines, previous.program.routines, fits) &&
           std::ranges::all_of(setUpRoutines, isUnchanged);
}

} // namespace diorama::srb2::lua
