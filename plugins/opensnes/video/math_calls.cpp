// <snes/math.h> and <snes/fixed32.h>. Products and quotients round toward zero.
#include "plugins/opensnes/video/calls.h"

#include <bit>
#include <cmath>

namespace diorama::opensnes::video {

namespace {

using c::Call;
using Fixed = std::int16_t;
using Fixed32 = std::int32_t;
using Wide = std::int64_t;

// Neither of the SDK's tables follows a formula.
constexpr std::array<Fixed, 65> quarterSine{0,   6,   13,  19,  25,  31,  37,  44,  50,  56,  62,  68,  74,
                                            80,  86,  92,  97,  103, 109, 115, 120, 126, 131, 136, 142, 147,
                                            152, 157, 162, 167, 171, 176, 181, 185, 189, 193, 197, 201, 205,
                                            209, 212, 216, 219, 222, 225, 228, 231, 234, 236, 238, 241, 243,
                                            245, 247, 248, 250, 251, 252, 253, 254, 255, 255, 256, 256, 256};
constexpr std::array<Byte, 65> angleOfSlope{
    0,  1,  1,  2,  3,  4,  5,  6,  6,  7,  8,  9,  10, 10, 11, 12, 13, 14, 14, 15, 16, 17,
    17, 18, 19, 19, 20, 21, 21, 22, 23, 23, 24, 24, 25, 25, 26, 26, 27, 27, 27, 28, 28, 28,
    29, 29, 29, 30, 30, 30, 30, 31, 31, 31, 31, 31, 31, 32, 32, 32, 32, 32, 32, 32, 32};

int sine(int angle) {
    const int height = quarterSine[64 - std::abs((angle & 127) - 64)];
    return (angle & 128) != 0 ? -height : height;
}

int ease(int part) {
    return part * part / 255;
}

int squareRoot(int value) {
    return static_cast<int>(std::sqrt(value));
}

int angleOf(int y, int x) {
    const auto longer = static_cast<unsigned>(std::max(std::abs(x), std::abs(y)));
    if (longer == 0)
        return 0;
    const int excessBits = std::max(0, static_cast<int>(std::bit_width(longer)) - 8);
    const int run = std::abs(x) >> excessBits;
    const int rise = std::abs(y) >> excessBits;
    const int acute = rise > run ? 64 - angleOfSlope[run * 64 / rise] : angleOfSlope[rise * 64 / run];
    const int upper = x < 0 ? 128 - acute : acute;
    return y < 0 ? -upper : upper;
}

Wide multiply32(Wide a, Wide b) {
    return a * b / 0x10000;
}

// Long division by zero sets every bit of the magnitude.
Wide divide32(Wide a, Wide b) {
    if (b == 0)
        return a < 0 ? 1 : -1;
    return a * 0x10000 / b;
}

Wide clamp(Wide value, Wide low, Wide high) {
    return value < low ? low : std::min(value, high);
}

/// A native of the C type `Result(Args...)`, which computes widely and then wraps.
template <class Result, class... Args>
c::Native wrapping(auto function) {
    return c::bind([function](Call&, Args... args) { return static_cast<Result>(function(args...)); });
}

c::Natives makeNatives() {
    const auto magnitude = [](Wide value) { return std::abs(value); };
    return {
        {"mul16", wrapping<Word, Word, Word>([](Wide a, Wide b) { return a * b; })},
        {"div16", wrapping<Word, Word, Word>([](int a, int b) { return b == 0 ? 0 : a / b; })},
        {"mod16", wrapping<Word, Word, Word>([](int a, int b) { return b == 0 ? 0 : a % b; })},
        {"sqrt16", wrapping<Word, Word>(squareRoot)},
        {"atan2_8", wrapping<Byte, Fixed, Fixed>(angleOf)},
        {"ease_in_quad", wrapping<Byte, Byte>(ease)},
        {"ease_out_quad", wrapping<Byte, Byte>([](int part) { return 255 - ease(255 - part); })},

        {"fixAbs", wrapping<Fixed, Fixed>(magnitude)},
        {"fixClamp", wrapping<Fixed, Fixed, Fixed, Fixed>(clamp)},
        {"fixMul", wrapping<Fixed, Fixed, Fixed>([](int a, int b) { return a * b / 256; })},
        {"fixDiv", wrapping<Fixed, Fixed, Fixed>([](int a, int b) { return b == 0 ? 0 : a * 256 / b; })},
        {"fixLerp", wrapping<Fixed, Fixed, Fixed, Byte>(
                        [](int from, int to, int part) { return from + asSigned(to - from) * part / 256; })},
        {"fixSqrt", wrapping<Fixed, Fixed>([](int value) { return squareRoot(std::max(value, 0)) * 16; })},
        {"fixSin", wrapping<Fixed, Byte>(sine)},
        {"fixCos", wrapping<Fixed, Byte>([](int angle) { return sine(angle + 64); })},

        {"fix32Abs", wrapping<Fixed32, Fixed32>(magnitude)},
        {"fix32Clamp", wrapping<Fixed32, Fixed32, Fixed32, Fixed32>(clamp)},
        {"fix32Min", wrapping<Fixed32, Fixed32, Fixed32>([](Wide a, Wide b) { return std::min(a, b); })},
        {"fix32Max", wrapping<Fixed32, Fixed32, Fixed32>([](Wide a, Wide b) { return std::max(a, b); })},
        {"fix32Mul", wrapping<Fixed32, Fixed32, Fixed32>(multiply32)},
        {"fix32Div", wrapping<Fixed32, Fixed32, Fixed32>(divide32)},
        {"fix32Lerp", wrapping<Fixed32, Fixed32, Fixed32, Fixed32>([](Wide from, Wide to, Wide part) {
             return from + multiply32(static_cast<Fixed32>(to - from), part);
         })},
        {"fix32Sin", wrapping<Fixed32, Byte>([](int angle) { return sine(angle) * 256; })},
        {"fix32Cos", wrapping<Fixed32, Byte>([](int angle) { return sine(angle + 64) * 256; })},
    };
}

} // namespace

void addMathCalls(c::CompileOptions& options) {
    static const auto natives = makeNatives();
    options.natives.insert(natives.begin(), natives.end());
    addTable(options, "sine_table", 256, 2, sine);
    addTable(options, "ease_quad_table", 256, 1, ease);
}

} // namespace diorama::opensnes::video
