// The `ease` library. The game works its powers out by rough logarithms, so all but `linear` are only close.
#include "plugins/srb2/lua/arithmetic.h"
#include "plugins/srb2/lua/library/standard.h"
#include "plugins/srb2/runtime/fixed.h"

#include <deque>
#include <fmt/core.h>
#include <numbers>

namespace diorama::srb2::lua {
namespace {

/// A curve as it eases in.
double curve(std::string_view name, double time, double overshoot) {
    if (name.ends_with("sine"))
        return 1 - std::cos(time * std::numbers::pi / 2);
    if (name.ends_with("expo"))
        return time == 0 ? 0 : std::exp2(10 * time - 10);
    if (name.ends_with("back"))
        return time * time * ((overshoot + 1) * time - overshoot);
    return std::pow(time, name.ends_with("quad")    ? 2
                          : name.ends_with("cubic") ? 3
                          : name.ends_with("quart") ? 4
                                                    : 5);
}

/// Its own name says which it is.
Value ease(Call& call) {
    const auto name = call.vm.nativeOf(call.arguments[-1]).name();
    const auto time = toUnits(call.number(0));
    const bool goesBothWays = name.starts_with("ease.inout");
    const auto overshoot = call[3].isNil() ? 1.70158 * (goesBothWays ? 1.525 : 1) : toUnits(call.number(3));
    const auto in = [&](double at) { return curve(name, at, overshoot); };
    const auto part = name == "ease.linear" ? time
                      : goesBothWays        ? (time < 0.5 ? in(2 * time) / 2 : 1 - in(2 - 2 * time) / 2)
                      : name.starts_with("ease.in") ? in(time)
                                                    : 1 - in(1 - time);
    const auto done = cutToNumber(part * fracUnit);
    const auto start = call.count > 2 ? call.numberOr(1, 0) : 0;
    const auto end = call.numberOr(call.count > 2 ? 2 : 1, fracUnit);
    call.vm.spend(20);
    return number(fixedMul(fracUnit - done, start) + fixedMul(done, end));
}

} // namespace

std::span<const Native> easingFunctions() {
    static std::deque<std::string> signatures;
    static const auto functions = [] {
        std::vector<Native> all{
            {"ease.linear(time, start, end)", "From start to end, as the time goes to FRACUNIT.", ease}};
        for (const auto* shape : {"sine", "quad", "cubic", "quart", "quint", "expo", "back"})
            for (const auto* way : {"in", "out", "inout"})
                all.push_back(
                    {signatures.emplace_back(fmt::format("ease.{}{}(time, start, end)", way, shape)),
                     "From start to end along a curve; close to the game's numbers.", ease});
        return all;
    }();
    return functions;
}

} // namespace diorama::srb2::lua
