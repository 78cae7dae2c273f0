#pragma once

namespace MR {
f32 sinDegree(f32);
f32 cosDegree(f32);
inline f32 pi() { return PI; }
inline f32 toRadian(f32 degrees) { return degrees * PI_180; }
inline f32 toDegree(f32 radians) { return radians * (180.0f / PI); }
inline f32 sin(f32 radians) { return sinDegree(toDegree(radians)); }
inline f32 cos(f32 radians) { return cosDegree(toDegree(radians)); }
inline f32 sqrt(f32 x) { return sqrtf(x); }
inline f32 abs(f32 x) { return fabsf(x); }
inline s32 abs(s32 x) { return x < 0 ? -x : x; }
inline f32 min(f32 a, f32 b) { return a < b ? a : b; }
inline f32 max(f32 a, f32 b) { return a > b ? a : b; }
inline f32 clamp(f32 x, f32 low, f32 high) { return x < low ? low : x > high ? high : x; }
inline s32 clamp(s32 x, s32 low, s32 high) { return x < low ? low : x > high ? high : x; }
inline f32 mod(f32 x, f32 by) { return fmodf(x, by); }
inline f32 repeat(f32 x, f32 low, f32 range) { return low + fmodf(range + (x - low), range); }
inline f32 repeatDegree(f32 x) { return repeat(x, 0, 360); }
inline void repeatDegree(f32* x) { *x = repeatDegree(*x); }
inline bool isEqualString(const char* a, const char* b) { return strcmp(a, b) == 0; }

inline f32 getRandom() { return Preview::random(); }
inline f32 getRandom(f32 low, f32 high) { return low + (high - low) * getRandom(); }
inline s32 getRandom(s32 low, s32 high) { return getRandom(f32(low), f32(high)); }
inline f32 getRandomDegree() { return getRandom(0.0f, 360.0f); }
inline bool isHalfProbability() { return getRandom() < 0.5f; }

inline f32 getInterpolateValue(f32 rate, f32 from, f32 to) { return from + (to - from) * rate; }
inline f32 getLinerValue(f32 x, f32 from, f32 to, f32 end) { return getInterpolateValue(x / end, from, to); }
inline f32 getLinerValueFromMinMax(f32 x, f32 low, f32 high, f32 from, f32 to) {
    return getLinerValue(clamp(x, low, high) - low, from, to, high - low);
}
inline f32 getEaseInValue(f32 x, f32 from, f32 to, f32 end) {
    return getInterpolateValue(1 - cosDegree(x / end * 90), from, to);
}
inline f32 getEaseOutValue(f32 x, f32 from, f32 to, f32 end) {
    return getInterpolateValue(sinDegree(x / end * 90), from, to);
}
inline f32 getEaseInOutValue(f32 x, f32 from, f32 to, f32 end) {
    return getInterpolateValue((1 - cosDegree(x / end * 180)) / 2, from, to);
}

inline bool isNearZero(f32 x, f32 within = 0.001f) { return fabsf(x) < within; }
inline bool isNearZero(const TVec3f& v, f32 within = 0.001f) {
    return fabsf(v.x) <= within && fabsf(v.y) <= within && fabsf(v.z) <= within;
}
inline bool isSameDirection(const TVec3f& a, const TVec3f& b, f32 within = 0.01f) {
    return isNearZero(a.cross(b), within);
}
inline void normalize(TVec3f* v) { v->normalize(); }
inline void normalize(const TVec3f& v, TVec3f* out) { out->normalize(v); }
inline bool normalizeOrZero(const TVec3f& v, TVec3f* out) { return Preview::findDirection(v, out); }
inline bool normalizeOrZero(TVec3f* v) { return normalizeOrZero(*v, v); }
inline void separateScalarAndDirection(f32* length, TVec3f* direction, const TVec3f& v) {
    *length = v.length();
    normalizeOrZero(v, direction);
}
inline f32 vecKillElement(const TVec3f& v, const TVec3f& unit, TVec3f* out) {
    f32 along = v.dot(unit);
    *out = v - unit * along;
    return along;
}
inline void vecBlend(const TVec3f& from, const TVec3f& to, TVec3f* out, f32 rate) {
    *out = from * (1 - rate) + to * rate;
}
inline void rotateVecDegree(TVec3f* out, const TVec3f& v, const TVec3f& axis, f32 degrees) {
    TVec3f unit = axis / axis.length();
    TVec3f level = v.killElement(unit);
    *out = v - level + level * cosf(toRadian(degrees)) + unit.cross(level) * sinf(toRadian(degrees));
}
inline void rotateVecDegree(TVec3f* v, const TVec3f& axis, f32 degrees) {
    rotateVecDegree(v, *v, axis, degrees);
}

/// Turns about the unit vector `normal`, by no more than the angle with this cosine. True once it is there.
inline bool turnVecToVecCosOnPlane(TVec3f* v, const TVec3f& goal, const TVec3f& normal, f32 cosine) {
    return Preview::turnOnPlane(v, goal, normal, cosine);
}

inline void makeMtxTR(MtxPtr out, const TVec3f& position, const TVec3f& degrees) {
    Preview::makeRotation(out, degrees);
    ((TPos3f*)out)->setTrans(position);
}
inline void makeMtxRotate(MtxPtr out, const TVec3f& degrees) { makeMtxTR(out, TVec3f(0), degrees); }
inline void setMtxTrans(MtxPtr out, f32 x, f32 y, f32 z) { ((TPos3f*)out)->setTrans(x, y, z); }
inline void setMtxTrans(MtxPtr out, const TVec3f& position) { ((TPos3f*)out)->setTrans(position); }
inline void extractMtxTrans(MtxPtr from, TVec3f* out) { ((TPos3f*)from)->getTrans(*out); }
inline void makeMtxUpFront(TPos3f* out, const TVec3f& up, const TVec3f& front) {
    Preview::makeUpFront(out->mMtx, up, front);
}
inline void makeMtxFrontUp(TPos3f* out, const TVec3f& front, const TVec3f& up) {
    TVec3f x, z;
    z.normalize(front);
    x.normalize(up.cross(z));
    out->setXYZDir(x, z.cross(x), z);
}
inline void makeMtxUpNoSupport(TPos3f* out, const TVec3f& up) {
    bool isAlongZ = fabsf(up.z) >= fabsf(up.x) && fabsf(up.z) >= fabsf(up.y);
    makeMtxUpFront(out, up, isAlongZ ? TVec3f(0, 1, 0) : TVec3f(0, 0, 1));
}
inline void makeMtxUpFrontPos(TPos3f* out, const TVec3f& up, const TVec3f& front, const TVec3f& position) {
    makeMtxUpFront(out, up, front);
    out->setTrans(position);
}
inline void makeMtxFrontUpPos(TPos3f* out, const TVec3f& front, const TVec3f& up, const TVec3f& position) {
    makeMtxFrontUp(out, front, up);
    out->setTrans(position);
}
inline void makeMtxUpNoSupportPos(TPos3f* out, const TVec3f& up, const TVec3f& position) {
    makeMtxUpNoSupport(out, up);
    out->setTrans(position);
}
} // namespace MR
