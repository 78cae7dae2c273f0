// GCC's built-ins for counting and swapping bits.
#include "core/c/library/natives.h"

namespace diorama::c::library {
namespace {

using BitFunction = int (*)(std::uint64_t value, int width);

/// `bytes` is 0 for an `int`.
Native forWidth(BitFunction function, int bytes) {
    return [=](Call& call) {
        const int width = 8 * (bytes != 0 ? bytes : call.model().intBytes);
        const auto value = width == 64 ? call.arg<std::uint64_t>(0)
                                       : call.arg<std::uint32_t>(0) & ((std::uint64_t{1} << width) - 1);
        call.setResult(function(value, width));
    };
}

void addFamily(Natives& natives, const std::string& name, BitFunction function) {
    natives[name] = forWidth(function, 0);
    natives[name + "l"] = forWidth(function, 4);
    natives[name + "ll"] = forWidth(function, 8);
}

} // namespace

void addBitNatives(Natives& natives) {
    using Bits = std::uint64_t;
    addFamily(natives, "__builtin_clz",
              [](Bits bits, int width) { return std::countl_zero(bits) - (64 - width); });
    addFamily(natives, "__builtin_ctz",
              [](Bits bits, int width) { return bits ? std::countr_zero(bits) : width; });
    addFamily(natives, "__builtin_ffs", [](Bits bits, int) { return bits ? std::countr_zero(bits) + 1 : 0; });
    addFamily(natives, "__builtin_popcount", [](Bits bits, int) { return std::popcount(bits); });
    addFamily(natives, "__builtin_parity", [](Bits bits, int) { return std::popcount(bits) % 2; });
    natives["ffs"] = natives["__builtin_ffs"];
    natives["__builtin_bswap16"] = bind([](Call&, std::uint16_t bits) { return __builtin_bswap16(bits); });
    natives["__builtin_bswap32"] = bind([](Call&, std::uint32_t bits) { return __builtin_bswap32(bits); });
    natives["__builtin_bswap64"] = bind([](Call&, std::uint64_t bits) { return __builtin_bswap64(bits); });
}

} // namespace diorama::c::library
