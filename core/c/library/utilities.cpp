// Integer arithmetic, random numbers, the clock, and the ways in which a program ends.
#include "core/c/library/natives.h"

namespace diorama::c::library {
namespace {

template <class T>
T magnitudeOf(Call&, T value) {
    return static_cast<T>(value < 0 ? 0 - static_cast<std::uint64_t>(value)
                                    : static_cast<std::uint64_t>(value));
}

Address divide(Call& call, Address result, std::int64_t dividend, std::int64_t divisor, Size bytes) {
    if (divisor == 0)
        call.fail("division by zero");
    const bool negates = divisor == -1;
    writeInteger(call, result, negates ? 0 - static_cast<std::uint64_t>(dividend) : dividend / divisor,
                 bytes);
    writeInteger(call, result + bytes, negates ? 0 : dividend % divisor, bytes);
    return result;
}

template <class T>
Address divideAs(Call& call, Address result, T dividend, T divisor) {
    return divide(call, result, dividend, divisor, sizeof(T));
}

/// glibc's sequence: each term is the sum of those 3 and 31 before it.
std::uint32_t nextRandom(LibraryState& state) {
    auto& table = state.randomTable;
    const auto position = state.randomPosition;
    state.randomPosition = (position + 1) % table.size();
    return (table[(position + 3) % table.size()] += table[position]) >> 1;
}

void seedRandom(Call& call, std::uint32_t seed) {
    constexpr std::int64_t multiplier = 16807;
    constexpr std::int64_t modulus = INT32_MAX;
    constexpr int discarded = 310;
    auto& state = stateOf(call.machine());
    std::int64_t term = seed != 0 ? static_cast<std::int32_t>(seed) : 1;
    for (auto& entry : state.randomTable) {
        entry = static_cast<std::uint32_t>(term);
        term = (term * multiplier % modulus + modulus) % modulus;
    }
    state.randomPosition = 0;
    state.randomIsSeeded = 1;
    for (int count = 0; count < discarded; ++count)
        nextRandom(state);
}

std::uint32_t randomNumber(Call& call) {
    auto& state = stateOf(call.machine());
    if (state.randomIsSeeded == 0)
        seedRandom(call, 1);
    return nextRandom(state) & (call.model().intBytes == 2 ? INT16_MAX : INT32_MAX);
}

std::int32_t addExitHandler(Call& call, Address handler) {
    auto& state = stateOf(call.machine());
    if (state.exitHandlerCount == state.exitHandlers.size())
        return -1;
    state.exitHandlers[state.exitHandlerCount++] = handler;
    return 0;
}

void exitProgram(Call& call, std::int32_t status) {
    for (auto& state = stateOf(call.machine()); state.exitHandlerCount != 0;)
        call.invokeAddress(state.exitHandlers[--state.exitHandlerCount]);
    call.exit(status);
}

std::int32_t currentTime(Call& call, GuestPtr<std::int32_t> now) {
    if (now)
        call.memory().write(now, 0);
    return 0;
}

} // namespace

void addUtilityNatives(Natives& natives) {
    natives["abs"] = bind([](Call& call, std::int32_t value) { return GuestInt{magnitudeOf(call, value)}; });
    natives["labs"] = bind(magnitudeOf<std::int32_t>);
    natives["llabs"] = natives["imaxabs"] = bind(magnitudeOf<std::int64_t>);
    natives["div"] = bind([](Call& call, Address result, std::int32_t dividend, std::int32_t divisor) {
        return divide(call, result, dividend, divisor, call.model().intBytes);
    });
    natives["ldiv"] = bind(divideAs<std::int32_t>);
    natives["lldiv"] = bind(divideAs<std::int64_t>);

    natives["rand"] = bind(randomNumber);
    natives["srand"] = bind(seedRandom);

    natives["time"] = bind(currentTime);
    natives["clock"] = bind([](Call&) { return 0; });
    natives["difftime"] =
        bind([](Call&, std::int32_t end, std::int32_t start) { return static_cast<double>(end) - start; });

    natives["atexit"] = bind(addExitHandler);
    natives["exit"] = bind(exitProgram);
    natives["_Exit"] = [](Call& call) { call.exit(call.arg<std::int32_t>(0)); };
    natives["abort"] = [](Call& call) { call.fail("the program called abort"); };
    natives["__diorama_assertion_failed"] = [](Call& call) {
        call.fail("assertion failed: {}", call.stringArg(0));
    };
}

} // namespace diorama::c::library
