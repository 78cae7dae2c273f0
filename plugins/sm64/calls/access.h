// An object's fields as vectors, flags and numbered slots.
#pragma once

#include "plugins/sm64/calls/constants.h"
#include "plugins/sm64/runtime/world.h"

namespace diorama::sm64 {

inline Vec3f placeOf(const Object& o) {
    return {o.oPosX, o.oPosY, o.oPosZ};
}
inline void moveTo(Object& o, const Vec3f& place) {
    o.oPosX = place[0];
    o.oPosY = place[1];
    o.oPosZ = place[2];
}
inline Vec3f homeOf(const Object& o) {
    return {o.oHomeX, o.oHomeY, o.oHomeZ};
}
inline Vec3f velocityOf(const Object& o) {
    return {o.oVelX, o.oVelY, o.oVelZ};
}
inline void setVelocity(Object& o, const Vec3f& velocity) {
    o.oVelX = velocity[0];
    o.oVelY = velocity[1];
    o.oVelZ = velocity[2];
}
inline Vec3f relativePlaceOf(const Object& o) {
    return {o.oParentRelativePosX, o.oParentRelativePosY, o.oParentRelativePosZ};
}
inline Vec3i faceAngles(const Object& o) {
    return {o.oFaceAnglePitch, o.oFaceAngleYaw, o.oFaceAngleRoll};
}
inline Vec3i moveAngles(const Object& o) {
    return {o.oMoveAnglePitch, o.oMoveAngleYaw, o.oMoveAngleRoll};
}
inline Vec3i angularVelocity(const Object& o) {
    return {o.oAngleVelPitch, o.oAngleVelYaw, o.oAngleVelRoll};
}
inline void setFaceAngles(Object& o, const Vec3i& angles) {
    o.oFaceAnglePitch = angles[0];
    o.oFaceAngleYaw = angles[1];
    o.oFaceAngleRoll = angles[2];
}
inline void setMoveAngles(Object& o, const Vec3i& angles) {
    o.oMoveAnglePitch = angles[0];
    o.oMoveAngleYaw = angles[1];
    o.oMoveAngleRoll = angles[2];
}
inline void scaleEvenly(Object& o, float scale) {
    o.header.gfx.scale.fill(scale);
}
inline Object& marioOf(const Host& host) {
    return host.object(host.ram.marioObject);
}

template <class Field>
void setBits(Field& field, std::uint32_t bits, bool on = true) {
    field = static_cast<Field>(on ? field | bits : field & ~bits);
}
template <class Field>
void clearBits(Field& field, std::uint32_t bits) {
    setBits(field, bits, false);
}
inline void setRendered(Object& o, bool on) {
    setBits(o.header.gfx.node.flags, render_bit::active, on);
}
inline void setHidden(Object& o, bool on) {
    setBits(o.header.gfx.node.flags, render_bit::invisible, on);
}
inline void setTangible(Object& o, bool on) {
    o.oIntangibleTimer = on ? 0 : -1;
}
inline void markForDeletion(Object& o) {
    o.activeFlags = 0;
}

/// A slot of `rawData` that a behaviour, or a caller, gives a meaning to.
template <class T>
struct RawField {
    int slot;

    T of(const Object& o) const {
        T value;
        std::memcpy(&value, reinterpret_cast<const std::byte*>(&o) + offset(), sizeof(T));
        return value;
    }
    void set(Object& o, const T& value) const {
        std::memcpy(reinterpret_cast<std::byte*>(&o) + offset(), &value, sizeof(T));
    }

private:
    std::size_t offset() const {
        if (slot < 0 || slot + sizeof(T) / 4 > rawDataSlots)
            throw c::Fault(fmt::format("an object has no field number {}", slot));
        return rawDataOffset + slot * 4;
    }
};

} // namespace diorama::sm64
