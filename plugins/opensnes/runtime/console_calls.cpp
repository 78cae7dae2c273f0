#include "plugins/opensnes/runtime/calls.h"
#include "plugins/opensnes/runtime/world.h"

#include <bit>

namespace diorama::opensnes {
namespace {

using c::Call;

constexpr Word randomTaps = 0b101101;
/// A state of 0 would never change.
constexpr Word stateForZero = 0xACE1;

Word nextRandom(Call& call) {
    auto& state = call.host<Host>().world.random;
    if (state == 0)
        state = stateForZero;
    return state = word((std::popcount(word(state & randomTaps)) & 1) << 15 | state >> 1);
}

void endFrame(Call& call) {
    verticalBlank(call.host<Host>().world, call.memory());
    call.suspend();
}

/// Only the first pad is plugged in.
c::Native padReader(int (*buttons)(Word now, Word before)) {
    return c::bind([buttons](Call& call, std::uint8_t pad) {
        const auto& world = call.host<Host>().world;
        return word(pad == 0 ? buttons(world.pad, world.formerPad) : 0);
    });
}

} // namespace

void addConsoleCalls(c::CompileOptions& options) {
    const auto held = padReader([](Word now, Word) -> int { return now; });
    options.natives.insert({
        {"WaitForVBlank", c::bind(endFrame)},
        {"padHeld", held},
        {"padRaw", held},
        {"padPressed", padReader([](Word now, Word before) { return now & ~before; })},
        {"padReleased", padReader([](Word now, Word before) { return before & ~now; })},
        {"rand", c::bind(nextRandom)},
        {"srand", c::bind([](Call& call, Word seed) { call.host<Host>().world.random = seed; })},
    });
}

} // namespace diorama::opensnes
