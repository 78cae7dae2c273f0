#include "plugins/papermario/runtime/maths.h"

#include <cmath>
#include <numbers>

namespace diorama::papermario {
namespace {

/// By half degrees: what turns a slope, times 45, into its angle.
constexpr std::array<float, 91> slopeFactors{
    1.0f,      1.273187f, 1.27303f,  1.272768f, 1.272402f, 1.271932f, 1.271358f, 1.270681f, 1.269902f,
    1.269021f, 1.268038f, 1.266956f, 1.265774f, 1.264494f, 1.263116f, 1.261643f, 1.260075f, 1.258413f,
    1.256659f, 1.254815f, 1.252881f, 1.250859f, 1.248752f, 1.24656f,  1.244285f, 1.241929f, 1.239494f,
    1.236981f, 1.234393f, 1.231731f, 1.228997f, 1.226192f, 1.22332f,  1.220382f, 1.217379f, 1.214315f,
    1.211189f, 1.208006f, 1.204766f, 1.201471f, 1.198124f, 1.194727f, 1.191281f, 1.187787f, 1.18425f,
    1.180669f, 1.177047f, 1.173386f, 1.169687f, 1.165952f, 1.162184f, 1.158384f, 1.154553f, 1.150693f,
    1.146806f, 1.142893f, 1.138957f, 1.134998f, 1.131018f, 1.127019f, 1.123002f, 1.118969f, 1.11492f,
    1.110858f, 1.106783f, 1.102697f, 1.098601f, 1.094496f, 1.090384f, 1.086266f, 1.082142f, 1.078014f,
    1.073883f, 1.06975f,  1.065616f, 1.061482f, 1.057348f, 1.053216f, 1.049087f, 1.04496f,  1.040838f,
    1.036721f, 1.03261f,  1.028504f, 1.024406f, 1.020316f, 1.016234f, 1.01216f,  1.008097f, 1.004043f,
    1.0f};

constexpr float perRadian = static_cast<float>(32768 / std::numbers::pi);
constexpr float perDegree = 32768 / 180.0f;
constexpr std::uint32_t quarterTurn = 0x4000;

/// Of an angle in 65,536ths of a turn.
float sine(float angle, std::uint32_t phase) {
    static const auto quarterWave = [] {
        std::array<std::int16_t, 1024> wave{};
        for (std::size_t index = 0; index < wave.size(); ++index)
            wave[index] = static_cast<std::int16_t>(32767 * std::sin(index * std::numbers::pi / 2 / 1023));
        return wave;
    }();
    const auto step = (truncate(std::fmod(angle, 1048576.0f)) + phase) >> 4;
    const auto height = quarterWave[step & 0x400 ? 0x3FF - (step & 0x3FF) : step & 0x3FF];
    return static_cast<float>((step & 0x800 ? -height : height) * 3.051851e-05);
}

/// In integers, which wrap.
float power(std::int32_t base, int exponent) {
    std::uint32_t product = 1;
    while (exponent-- > 0)
        product *= static_cast<std::uint32_t>(base);
    return static_cast<float>(static_cast<std::int32_t>(product));
}

} // namespace

std::int32_t truncate(double value) {
    return std::abs(value) < 2147483648.0 ? static_cast<std::int32_t>(value) : INT32_MIN;
}

std::int32_t roundToInteger(float value) {
    return truncate(value + std::copysign(0.5, value));
}

float toRadians(float degrees) {
    return degrees * 6.28318f / 360.0f;
}

float sinRadians(float angle) {
    return sine(angle * perRadian, 0);
}

float cosRadians(float angle) {
    return sine(angle * perRadian, quarterTurn);
}

float sinDegrees(float angle) {
    return sine(angle * perDegree, 0);
}

float cosDegrees(float angle) {
    return sine(angle * perDegree, quarterTurn);
}

float wrapAngle(float angle) {
    if (std::isnan(angle))
        throw c::Fault("the game hangs here: an angle is not a number");
    if (std::abs(angle) > 3600)
        return static_cast<float>(truncate(angle) % 360);
    while (angle < 0)
        angle += 360;
    while (angle >= 360)
        angle -= 360;
    return angle;
}

float angleBetween(float from, float to) {
    if (std::abs(to - from) >= 180)
        to += to < from ? 360.0f : -360.0f;
    return to - from;
}

float yawTowards(const Vec3f& from, const Vec3f& to) {
    const float east = to.x - from.x, south = to.z - from.z;
    const bool isAlongX = std::abs(south) < std::abs(east);
    float offAxis = std::abs(isAlongX ? south / east : east / south) * 45;
    if (std::isnan(offAxis))
        return 0;
    offAxis *= slopeFactors[roundToInteger(2 * offAxis)];
    const bool sameSigns = (east >= 0) == (south >= 0);
    if (isAlongX)
        return (east >= 0 ? 90.0f : 270.0f) + (sameSigns ? offAxis : -offAxis);
    return (south >= 0 ? 180.0f : sameSigns ? 360.0f : 0.0f) + (sameSigns ? -offAxis : offAxis);
}

float levelDistance(const Vec3f& from, const Vec3f& to) {
    return distanceBetween({from.x, 0, from.z}, {to.x, 0, to.z});
}

float distanceBetween(const Vec3f& from, const Vec3f& to) {
    const float x = to.x - from.x, y = to.y - from.y, z = to.z - from.z;
    return std::sqrt(x * x + y * y + z * z);
}

void advance(Vec3f& point, float distance, float yaw) {
    point.x += distance * sinRadians(toRadians(yaw));
    point.z -= distance * cosRadians(toRadians(yaw));
}

float ease(std::int32_t easing, float from, float to, std::int32_t elapsed, std::int32_t duration) {
    if (duration == 0)
        return to;
    constexpr double pi = 3.141592;
    const auto remaining = static_cast<std::int32_t>(std::int64_t{duration} - elapsed);
    const float way = to - from, now = power(elapsed, 1), all = power(duration, 1),
                left = power(remaining, 1);
    const auto cosine = [](double angle) { return cosRadians(static_cast<float>(angle)); };
    const auto fading = [&](float swing) { return swing * left * left / (all * all); };
    const double quickening = power(elapsed, 2) / all * pi * 4;
    switch (easing) {
    case 0:
    case 1:
    case 2:
    case 3: return from + power(elapsed, easing + 1) * way / power(duration, easing + 1);
    case 4:
    case 5:
    case 6: return from + way - power(remaining, easing - 2) * way / power(duration, easing - 2);
    case 7: return to - fading(way * cosine(now / all * pi * 4));
    case 8: return to - fading(way * cosine(quickening / 15));
    case 9: return to - way * std::abs(fading(cosine(quickening / 40)));
    case 10: return static_cast<float>(from + way * (1.0 - cosine(now * pi / all)) * 0.5);
    case 11: return from + way * sinRadians(static_cast<float>(now * (pi / 2) / all));
    case 12: return static_cast<float>(from + way * (1.0 - cosine(now * (pi / 2) / all)));
    default: return 0;
    }
}

} // namespace diorama::papermario
