#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"

#include <algorithm>
#include <numbers>

namespace diorama::sm64 {
namespace {

using Short = std::int16_t;

Random& randomOf(Host& host) {
    return host.world.calls.random;
}

void addRandomCalls(CallTable& table) {
    table.add("random_u16", [](Host& host) { return randomOf(host).next(); });
    table.add("random_float", [](Host& host) { return randomOf(host).nextFloat(); });
    table.add("random_sign", [](Host& host) { return randomOf(host).nextSign(); });
    table.add("random_f32_around_zero",
              [](Host& host, float range) { return randomOf(host).aroundZero(range); });
    table.add("random_linear_offset",
              [](Host& host, Short base, Short spread) { return randomOf(host).linearOffset(base, spread); });
    table.add("random_mod_offset", [](Host& host, Short base, Short step, Short choices) {
        if (choices == 0)
            throw c::Fault("random_mod_offset divides by its last argument, which is 0");
        return narrowed(base + step * (randomOf(host).next() % choices));
    });
}

template <class T>
bool clampInPlace(T& value, T least, T most) {
    const auto isAtLimit = value <= least || value >= most;
    value = value <= least ? least : std::min(value, most);
    return isAtLimit;
}

template <class T>
T approach(T value, T goal, T rise, T fall) {
    return value < goal ? std::min(value + rise, goal) : std::max(value - fall, goal);
}

float approachEvenly(float value, float goal, float step) {
    const auto gap = goal - value;
    return std::abs(gap) > step ? value + (gap < 0 ? -step : step) : goal;
}

bool stepUpTo(float& value, float limit, float step) {
    const auto next = value + step;
    const auto passes = step >= 0 ? next > limit : next < limit;
    value = passes ? limit : next;
    return passes;
}

int easeAngle(Short angle, Short goal, Short divisor) {
    const auto gap = narrowed(angle - goal);
    return divisor == 0 ? goal : narrowed(angle - gap / divisor);
}

bool oscillate(std::int32_t& value, float& speed, std::int32_t goal, float restingSpeed, float pull,
               float braking) {
    const auto before = wrapped(std::int64_t{value} - goal);
    value = wrapped(std::int64_t{value} + truncated(speed));
    const auto crossed = wrapped(std::int64_t{wrapped(std::int64_t{value} - goal)} * before) < 0;
    if (value == goal || (crossed && std::abs(speed) < restingSpeed)) {
        value = goal;
        speed = 0;
        return true;
    }
    const auto inwards = value < goal ? pull : -pull;
    speed += speed * inwards < 0 ? inwards * braking : inwards;
    return false;
}

bool turnSmoothly(Short& speed, std::int32_t& angle, Short goal, float share, Short acceleration,
                  Short slowest, Short fastest) {
    speed = turnToward(speed, truncated16(static_cast<float>(goal - narrowed(angle)) * share), acceleration);
    auto step = narrowed(std::abs(speed));
    clampInPlace(step, slowest, fastest);
    angle = turnToward(angle, goal, step);
    return angle == goal;
}

void addApproachCalls(CallTable& table) {
    table.add("clamp_f32", clampInPlace<float>);
    table.add("clamp_s16", clampInPlace<Short>);
    table.add("approach_f32", approach<float>);
    table.add("approach_s32", [](int value, int goal, int rise, int fall) {
        return wrapped(approach<std::int64_t>(value, goal, rise, fall));
    });
    table.add("approach_f32_ptr", approachInPlace);
    table.add("approach_f32_signed", stepUpTo);
    table.add("approach_f32_symmetric", approachEvenly);
    table.add("approach_s16_symmetric", turnToward);
    table.add("approach_f32_asymptotic",
              [](float value, float goal, float share) { return value + (goal - value) * share; });
    table.add("approach_s16_asymptotic", easeAngle);
    table.add("camera_approach_s16_symmetric", [](Short angle, Short goal, Short step) {
        return turnToward(angle, goal, narrowed(std::abs(step)));
    });
    table.add("camera_approach_f32_symmetric_bool", [](float& value, float goal, float step) {
        const auto gap = goal - value;
        value = goal - std::copysign(std::max(std::abs(gap) - std::abs(step), 0.0F), gap);
        return value != goal;
    });
    table.add("increment_velocity_toward_range", [](float value, float centre, float slack, float step) {
        return std::abs(value - centre) < slack ? 0 : value > centre ? -step : step;
    });
    table.add("oscillate_toward", oscillate);
    table.add("obj_smooth_turn", turnSmoothly);
}

Angle pitchOf(const Vec3f& v) {
    return atan2s(lateralLength(v), v[1]);
}

void offsetRotated(Vec3f& result, const Vec3f& origin, const Vec3f& offset, const Vec3s& angles) {
    const auto [pitch, yaw, roll] = angles;
    const auto [side, up, back] = offset;
    const auto ahead = up * sins(pitch) - back * coss(pitch);
    result = {origin[0] + ahead * sins(yaw) + side * coss(yaw),
              origin[1] + (back * sins(pitch) + up * coss(pitch)),
              origin[2] + ahead * coss(yaw) - side * sins(yaw)};
}

/// `matrix` in the frame of `camera`.
void removeCamera(Mat4& result, const Mat4& matrix, const Mat4& camera) {
    const auto rowOf = [](const Mat4& m, int row) { return Vec3f{m[row][0], m[row][1], m[row][2]}; };
    for (int row = 0; row < 4; ++row) {
        auto v = rotatedBack(camera, rowOf(matrix, row));
        if (row == 3)
            v = difference(v, rotatedBack(camera, rowOf(camera, 3)));
        result[row] = {v[0], v[1], v[2], identityMatrix[row][3]};
    }
}

void addVectorCalls(CallTable& table) {
    table.add("vec3f_set", [](Vec3f& v, float x, float y, float z) { return &(v = {x, y, z}); });
    table.add("vec3s_set", [](Vec3s& v, Short x, Short y, Short z) { return &(v = {x, y, z}); });
    for (const auto* name : {"vec3f_copy", "vec3f_copy_2"})
        table.add(name, [](Vec3f& v, const Vec3f& from) { return &(v = from); });
    table.add("vec3s_copy", [](Vec3s& v, const Vec3s& from) { return &(v = from); });
    table.add("vec3s_to_vec3f", [](Vec3f& v, const Vec3s& from) { return &(v = toFloats(from)); });
    table.add("vec3f_add", [](Vec3f& v, const Vec3f& more) { return &(v = sum(v, more)); });
    table.add("vec3f_sub", [](Vec3f& v, const Vec3f& less) { return &(v = difference(v, less)); });
    table.add("vec3f_sum", [](Vec3f& v, const Vec3f& a, const Vec3f& b) { return &(v = sum(a, b)); });
    table.add("vec3f_cross", [](Vec3f& v, const Vec3f& a, const Vec3f& b) { return &(v = cross(a, b)); });
    table.add("vec3f_normalize", [](Vec3f& v) { return &(v = normalised(v)); });
    table.add("vec3f_get_dist_and_angle",
              [](const Vec3f& from, const Vec3f& to, float& distance, Short& pitch, Short& yaw) {
                  const auto v = difference(to, from);
                  distance = length(v);
                  pitch = pitchOf(v);
                  yaw = yawOf(v);
              });
    table.add("vec3f_set_dist_and_angle",
              [](const Vec3f& from, Vec3f& to, float distance, Short pitch, Short yaw) {
                  const auto level = distance * coss(pitch);
                  to = sum(from, {level * sins(yaw), distance * sins(pitch), level * coss(yaw)});
              });
    table.add("calculate_yaw",
              [](const Vec3f& from, const Vec3f& to) { return yawOf(difference(to, from)); });
    table.add("calculate_pitch",
              [](const Vec3f& from, const Vec3f& to) { return pitchOf(difference(to, from)); });
    table.add("offset_rotated", offsetRotated);
    table.add("obj_rotate_towards_point", [](Object& o, const Vec3f& point, Short pitchOffset,
                                             Short yawOffset, Short pitchDivisor, Short yawDivisor) {
        const auto v = difference(point, placeOf(o));
        o.oMoveAnglePitch =
            easeAngle(narrowed(o.oMoveAnglePitch), narrowed(pitchOffset - pitchOf(v)), pitchDivisor);
        o.oMoveAngleYaw = easeAngle(narrowed(o.oMoveAngleYaw), narrowed(yawOf(v) + yawOffset), yawDivisor);
    });
    table.add("mtxf_identity", [](Mat4& matrix) { matrix = identityMatrix; });
    table.add("mtxf_copy", [](Mat4& matrix, const Mat4& from) { matrix = from; });
    table.add("mtxf_mul", [](Mat4& matrix, const Mat4& a, const Mat4& b) { matrix = product(a, b); });
    table.add("mtxf_rotate_zxy_and_translate", [](Mat4& matrix, const Vec3f& place, const Vec3s& angles) {
        matrix = rotationAndTranslation(angles, place);
    });
    table.add("mtxf_align_terrain_normal", [](Mat4& matrix, Vec3f& up, const Vec3f& place, Short yaw) {
        matrix = alignedWithNormal(std::exchange(up, normalised(up)), place, yaw);
    });
    table.add("create_transformation_from_matrices", removeCamera);
    table.add("linear_mtxf_mul_vec3f",
              [](const Mat4& matrix, Vec3f& result, const Vec3f& v) { result = rotated(matrix, v); });
    table.add("linear_mtxf_transpose_mul_vec3f",
              [](const Mat4& matrix, Vec3f& result, const Vec3f& v) { result = rotatedBack(matrix, v); });
    table.add("chain_segment_init", [](std::array<Short, 9>& segment) { segment = {}; });
}

} // namespace

bool approachInPlace(float& value, float goal, float step) {
    const auto signedStep = value > goal ? -step : step;
    const auto arrives = (value + signedStep - goal) * signedStep >= 0;
    value = arrives ? goal : value + signedStep;
    return arrives;
}

void addMathsCalls(CallTable& table) {
    addRandomCalls(table);
    addApproachCalls(table);
    addVectorCalls(table);
    table.add("sins", sins);
    table.add("coss", coss);
    table.add("atan2s", atan2s);
    table.add("atan2f",
              [](float z, float x) { return static_cast<float>(atan2s(z, x) * std::numbers::pi / 0x8000); });
    table.add("sqrtf", [](float value) { return std::sqrt(value); });
    for (const auto* name : {"absf", "absf_2"})
        table.add(name, [](float value) { return value < 0 ? -value : value; });
    table.add("absi", [](int value) { return wrapped(std::abs(std::int64_t{value})); });
    table.add("signum_positive", [](int value) { return value < 0 ? -1 : 1; });
    table.add("abs_angle_diff", angleBetween);
    table.add("obj_check_if_facing_toward_angle", [](std::uint32_t facing, std::uint32_t goal, Short range) {
        const auto gap = narrowed(goal - facing);
        return coss(gap) > 0 && sins(gap) > sins(-range) && sins(gap) < sins(range);
    });
    table.add("bit_shift_left", [](int bit) {
        if (bit < 0 || bit > 7)
            throw c::Fault(fmt::format("bit_shift_left takes 0 to 7, not {}", bit));
        return 1 << bit;
    });
    table.add("is_item_in_array", [](Host& host, std::int8_t item, c::Address items) {
        for (; host.memory.read<std::int8_t>(items) != -1; ++items)
            if (host.memory.peek<std::int8_t>(items) == item)
                return true;
        return false;
    });
    table.add("segmented_to_virtual", [](c::Address address) { return address; });
    table.add("virtual_to_segmented", [](int, c::Address address) { return address; });
}

} // namespace diorama::sm64
