// What every runtime's `poke` needs: refusing, and fitting a value to a field.
#pragma once

#include "core/play/runtime.h"

namespace diorama {

/// Thrown under `attemptPoke`. A message can end with the reason.
struct PokeRefusal {
    std::string reason;
};

/// Runs `work`. If that throws a `PokeRefusal` or reports an error, the observer gets a warning instead.
/// A spawn, which runs the game's code, is then taken back; a move or a set must refuse before it writes.
void attemptPoke(Arena& arena, const Poke& poke, Observer& observer,
                 const std::function<void(Observer&)>& work);

[[noreturn]] void refuseGoneObject();
[[noreturn]] void refuseUnstoredField();
/// Refuses a position with a coordinate outside these.
void requireWithin(const Vec3& position, double lowest, double highest);

/// How a world keeps a number.
struct StoredNumber {
    enum class Kind : std::uint8_t { Unsigned, Signed, Real };

    Kind kind = Kind::Signed;
    /// Up to 8.
    std::size_t bytes = 4;
};

/// These refuse a value that does not fit.
std::int64_t wholeWithin(const Value& value, std::int64_t lowest, std::int64_t highest);
double realWithin(const Value& value, double lowest, double highest);
/// In the host's byte order.
std::string bytesFor(const Value& value, StoredNumber stored);
/// The way back, from bytes that are as many as the number has.
Value valueIn(std::string_view bytes, StoredNumber::Kind kind);

} // namespace diorama
