#include "plugins/sm64/calls/maths.h"

#include <algorithm>
#include <numbers>

namespace diorama::sm64 {
namespace {

constexpr int sinesPerTurn = 4096;

const auto sines = [] {
    std::array<float, sinesPerTurn + sinesPerTurn / 4> table{};
    for (std::size_t i = 0; i < table.size(); ++i)
        if (i % (sinesPerTurn / 2) != 0)
            table[i] = static_cast<float>(std::sin(static_cast<double>(i) * std::numbers::pi / 2048));
    return table;
}();

const auto arctangents = [] {
    std::array<Angle, 1025> table{};
    for (std::size_t i = 0; i < table.size(); ++i)
        table[i] = narrowed(std::lround(std::atan(static_cast<double>(i) / 1024) * 32768 / std::numbers::pi));
    return table;
}();

/// Up to an eighth of a turn. The clamp only matters for a ratio that is not a number.
int octantAngle(float smaller, float larger) {
    if (larger == 0)
        return 0;
    return arctangents[std::clamp(truncated(smaller / larger * 1024 + 0.5F), 0, 1024)];
}

} // namespace

float sins(std::int32_t angle) {
    return sines[static_cast<std::uint16_t>(angle) >> 4];
}

float coss(std::int32_t angle) {
    return sines[(static_cast<std::uint16_t>(angle) >> 4) + sinesPerTurn / 4];
}

Angle atan2s(float z, float x) {
    const auto across = std::abs(x);
    const auto along = std::abs(z);
    auto angle = along >= across ? octantAngle(across, along) : 0x4000 - octantAngle(along, across);
    if (z < 0)
        angle = 0x8000 - angle;
    return narrowed(x < 0 ? -angle : angle);
}

Vec3f cross(const Vec3f& a, const Vec3f& b) {
    Vec3f result;
    for (int axis = 0; axis < 3; ++axis) {
        const auto u = (axis + 1) % 3, v = (axis + 2) % 3;
        result[axis] = a[u] * b[v] - b[u] * a[v];
    }
    return result;
}

Vec3f normalised(const Vec3f& v) {
    const auto factor = 1.0F / length(v);
    return {v[0] * factor, v[1] * factor, v[2] * factor};
}

Angle angleBetween(std::int32_t a, std::int32_t b) {
    return narrowed(std::min(std::abs(narrowed(std::int64_t{b} - a)), 0x7FFF));
}

Angle turnToward(std::int32_t from, Angle goal, Angle step) {
    const auto gap = narrowed(std::int64_t{goal} - from);
    if (std::abs(gap) <= step)
        return goal;
    return narrowed(std::int64_t{from} + (gap < 0 ? -step : step));
}

Mat4 rotationAndTranslation(const Vec3s& angles, const Vec3f& position) {
    const auto sx = sins(angles[0]), sy = sins(angles[1]), sz = sins(angles[2]);
    const auto cx = coss(angles[0]), cy = coss(angles[1]), cz = coss(angles[2]);
    return {{
        {cy * cz + sx * sy * sz, cx * sz, -sy * cz + sx * cy * sz, 0},
        {-cy * sz + sx * sy * cz, cx * cz, sy * sz + sx * cy * cz, 0},
        {cx * sy, -sx, cx * cy, 0},
        {position[0], position[1], position[2], 1},
    }};
}

Mat4 alignedWithNormal(const Vec3f& normal, const Vec3f& position, Angle yaw) {
    const auto up = normalised(normal);
    const auto left = normalised(cross(up, {sins(yaw), 0, coss(yaw)}));
    const std::array rows{left, up, normalised(cross(left, up)), position};
    auto matrix = identityMatrix;
    for (int row = 0; row < 4; ++row)
        std::ranges::copy(rows[row], matrix[row].begin());
    return matrix;
}

Mat4 scaled(Mat4 matrix, const Vec3f& scale) {
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            matrix[row][column] *= scale[row];
    return matrix;
}

Mat4 product(const Mat4& first, const Mat4& second) {
    auto matrix = identityMatrix;
    for (int row = 0; row < 4; ++row) {
        const Vec3f v{first[row][0], first[row][1], first[row][2]};
        std::ranges::copy(row < 3 ? rotated(second, v) : transformed(second, v), matrix[row].begin());
    }
    return matrix;
}

Vec3f rotated(const Mat4& matrix, const Vec3f& v) {
    const auto along = [&](int axis) { return dot({matrix[0][axis], matrix[1][axis], matrix[2][axis]}, v); };
    return {along(0), along(1), along(2)};
}

Vec3f rotatedBack(const Mat4& matrix, const Vec3f& v) {
    const auto along = [&](int axis) { return dot({matrix[axis][0], matrix[axis][1], matrix[axis][2]}, v); };
    return {along(0), along(1), along(2)};
}

Vec3f transformed(const Mat4& matrix, const Vec3f& point) {
    return sum(rotated(matrix, point), {matrix[3][0], matrix[3][1], matrix[3][2]});
}

std::uint16_t Random::next() {
    const unsigned state = seed == 22026 ? 0 : seed;
    const unsigned mixed = (state ^ state << 8) & 0xFFFF;
    const unsigned folded = ((mixed << 8 | mixed >> 8) & 0xFFFF) ^ (mixed & 0xFF) << 1;
    const unsigned half = folded >> 1 ^ 0xFF80;
    seed = static_cast<std::uint16_t>(folded % 2 != 0 ? half ^ 0x8180 : half == 43605 ? 0 : half ^ 0x1FF4);
    return seed;
}

} // namespace diorama::sm64
