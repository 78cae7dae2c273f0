#include "plugins/galaxy/geometry/maths.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace diorama::galaxy {
namespace {

constexpr std::uint32_t tableSteps = 16384;

struct SineAndCosine {
    float sine;
    float cosine;
};

SineAndCosine atStep(std::uint32_t step) {
    const double radians = 2 * std::numbers::pi * (step % tableSteps) / tableSteps;
    return {static_cast<float>(std::sin(radians)), static_cast<float>(std::cos(radians))};
}

std::uint32_t truncated(float number) {
    return std::abs(number) < 2e9F ? static_cast<std::uint32_t>(static_cast<std::int32_t>(number)) : 0;
}

SineAndCosine ofDegrees(float degrees) {
    const auto [sine, cosine] = atStep(truncated(std::abs(degrees) * 45.511112F));
    return {degrees < 0 ? -sine : sine, cosine};
}

SineAndCosine ofShortAngle(float degrees) {
    return atStep((truncated(degrees * 182.04445F) & 0xFFFF) >> 2);
}

Turn compose(const SineAndCosine& x, const SineAndCosine& y, const SineAndCosine& z) {
    const Vec3f tilted(z.cosine * y.sine, z.sine * y.sine, y.cosine);
    const Vec3f across(-z.sine, z.cosine, 0);
    return {Vec3f(z.cosine * y.cosine, z.sine * y.cosine, -y.sine), tilted * x.sine + across * x.cosine,
            tilted * x.cosine - across * x.sine};
}

} // namespace

Transform Transform::of(const Turn& turn, const Vec3f& position) {
    Transform transform;
    for (int row = 0; row < 3; ++row)
        transform.rows[row] = {turn[0][row], turn[1][row], turn[2][row], position[row]};
    return transform;
}

Vec3f Transform::undo(const Vec3f& point) const {
    return glm::inverse(turn()) * (point - position());
}

float sinDegree(float degrees) {
    return ofDegrees(degrees).sine;
}

float cosDegree(float degrees) {
    return ofDegrees(degrees).cosine;
}

Turn turnOf(const Vec3f& degrees) {
    return compose(ofDegrees(degrees.x), ofDegrees(degrees.y), ofDegrees(degrees.z));
}

Turn turnOfShortAngles(const Vec3f& degrees) {
    return compose(ofShortAngle(degrees.x), ofShortAngle(degrees.y), ofShortAngle(degrees.z));
}

bool isNearZero(const Vec3f& v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}) <= 0.001F;
}

bool isFinite(const Vec3f& v) {
    return std::isfinite(v.x + v.y + v.z);
}

Vec3f unitOrZero(const Vec3f& v) {
    return isNearZero(v) ? Vec3f(0) : glm::normalize(v);
}

Vec3f nearestOnSegment(const Vec3f& point, const Vec3f& from, const Vec3f& to) {
    const auto along = to - from;
    const auto length = squared(along);
    return length > 0 ? from + along * std::clamp(glm::dot(point - from, along) / length, 0.0F, 1.0F) : from;
}

} // namespace diorama::galaxy
