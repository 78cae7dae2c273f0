#include "core/play/pokes.h"

#include "core/base/first_error.h"
#include "core/level/values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace diorama {
namespace {

std::string wishOf(const Poke& poke) {
    switch (poke.kind) {
    case Poke::Kind::Move: return fmt::format("move object {}", poke.object);
    case Poke::Kind::Spawn: return fmt::format("drop in an object of type {}", poke.name);
    case Poke::Kind::Set: break;
    }
    return fmt::format("set {} of object {} to '{}'", poke.name, poke.object, formatValue(poke.value));
}

template <class Number>
std::string bytesOf(Number number, std::size_t count = sizeof(Number)) {
    static_assert(std::endian::native == std::endian::little);
    return std::string(std::bit_cast<std::array<char, sizeof(Number)>>(number).data(), count);
}

} // namespace

void attemptPoke(Arena& arena, const Poke& poke, Observer& observer,
                 const std::function<void(Observer&)>& work) {
    const auto before = poke.kind == Poke::Kind::Spawn ? std::optional(arena.snapshot()) : std::nullopt;
    Observer inner{.onEvent = observer.onEvent};
    try {
        work(inner);
    } catch (const PokeRefusal& refusal) {
        inner.diagnostics.error({}, "{}", refusal.reason);
    }
    const auto* error = firstError(inner.diagnostics);
    if (!error)
        return observer.diagnostics.append(inner.diagnostics);
    observer.diagnostics.warning(error->span, "cannot {}: {}", wishOf(poke), error->message);
    if (before)
        arena.restore(*before);
}

void refuseGoneObject() {
    throw PokeRefusal{"there is no such live object"};
}

void refuseUnstoredField() {
    throw PokeRefusal{"it stores no such number"};
}

void requireWithin(const Vec3& position, double lowest, double highest) {
    for (int axis = 0; axis < 3; ++axis)
        if (!(position[axis] >= lowest && position[axis] <= highest))
            throw PokeRefusal{fmt::format("its {} must be from {} to {}", axisFields[axis], lowest, highest)};
}

std::int64_t wholeWithin(const Value& value, std::int64_t lowest, std::int64_t highest) {
    const auto number = numberOf(value);
    // Beyond this a double no longer holds every whole number.
    if (number && *number == std::trunc(*number) && std::abs(*number) <= 0x1p53)
        if (const auto whole = static_cast<std::int64_t>(*number); whole >= lowest && whole <= highest)
            return whole;
    throw PokeRefusal{fmt::format("it must be a whole number from {} to {}", lowest, highest)};
}

double realWithin(const Value& value, double lowest, double highest) {
    if (const auto number = numberOf(value); number && *number >= lowest && *number <= highest)
        return *number;
    throw PokeRefusal{fmt::format("it must be a number from {:g} to {:g}", lowest, highest)};
}

std::string bytesFor(const Value& value, StoredNumber stored) {
    if (stored.kind == StoredNumber::Kind::Real) {
        constexpr double largest = std::numeric_limits<float>::max();
        const auto number = realWithin(value, -largest, largest);
        return stored.bytes == sizeof(double) ? bytesOf(number) : bytesOf(static_cast<float>(number));
    }
    const auto range = std::int64_t{1} << std::min<std::size_t>(8 * stored.bytes, 53);
    const auto lowest = stored.kind == StoredNumber::Kind::Signed ? -range / 2 : 0;
    return bytesOf(wholeWithin(value, lowest, lowest + range - 1), stored.bytes);
}

Value valueIn(std::string_view bytes, StoredNumber::Kind kind) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), bytes.size());
    if (kind == StoredNumber::Kind::Real)
        return bytes.size() == sizeof(double) ? Value(std::bit_cast<double>(bits))
                                              : Value(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    const auto spare = kind == StoredNumber::Kind::Signed ? 64 - 8 * bytes.size() : 0;
    return static_cast<std::int64_t>(bits << spare) >> spare;
}

} // namespace diorama
