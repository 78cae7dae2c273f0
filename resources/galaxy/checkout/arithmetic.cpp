// The console's vector and matrix routines, and the game's tables of angles.
#include "Game/Util/MathUtil.hpp"
#include "Game/Util/MemoryUtil.hpp"
#include "JSystem/JGeometry/TMatrix.hpp"
#include "JSystem/JMath/JMATrigonometric.hpp"
#include "JSystem/JMath/JMath.hpp"

using Preview::matrix;
using Preview::vector;

extern const Vec gZeroVec = {0, 0, 0};

void PSVECAdd(const Vec* a, const Vec* b, Vec* out) {
    *out = vector(a) + vector(b);
}
void PSVECSubtract(const Vec* a, const Vec* b, Vec* out) {
    *out = vector(a) - vector(b);
}
void PSVECScale(const Vec* v, Vec* out, f32 by) {
    *out = vector(v) * by;
}
void PSVECNormalize(const Vec* v, Vec* out) {
    vector(out).normalize(vector(v));
}
void PSVECCrossProduct(const Vec* a, const Vec* b, Vec* out) {
    *out = vector(a).cross(vector(b));
}
f32 PSVECMag(const Vec* v) {
    return vector(v).length();
}
f32 C_VECMag(const Vec* v) {
    return vector(v).length();
}
f32 PSVECDotProduct(const Vec* a, const Vec* b) {
    return vector(a).dot(vector(b));
}
f32 PSVECDistance(const Vec* a, const Vec* b) {
    return vector(a).distance(vector(b));
}

void JMAVECScaleAdd(const Vec* scaled, const Vec* from, Vec* out, f32 by) {
    *out = vector(scaled) * by + vector(from);
}
void JMAVECLerp(const Vec* from, const Vec* to, Vec* out, f32 rate) {
    *out = (vector(to) - vector(from)) * rate + vector(from);
}

void PSMTXConcat(const Mtx a, const Mtx b, Mtx out) {
    matrix(out).concat(matrix(a), matrix(b));
}
void PSMTXMultVec(const Mtx m, const Vec* v, Vec* out) {
    matrix(m).mult(vector(v), vector(out));
}
void PSMTXMultVecSR(const Mtx m, const Vec* v, Vec* out) {
    *out = matrix(m).turned(vector(v));
}

u32 PSMTXInverse(const Mtx m, Mtx out) {
    const TPos3f& from = matrix(m);
    if (from.column(0).dot(from.column(1).cross(from.column(2))) == 0)
        return 0;
    matrix(out).invert(from);
    return 1;
}

void PSMTXTrans(Mtx out, f32 x, f32 y, f32 z) {
    matrix(out).identity();
    matrix(out).setTrans(x, y, z);
}

void PSMTXTransApply(const Mtx m, Mtx out, f32 x, f32 y, f32 z) {
    matrix(out) = matrix(m);
    matrix(out).setTrans(matrix(m).column(3) + TVec3f(x, y, z));
}

void PSMTXScale(Mtx out, f32 x, f32 y, f32 z) {
    matrix(out).setColumns(TVec3f(x, 0.0f, 0.0f), TVec3f(0.0f, y, 0.0f), TVec3f(0.0f, 0.0f, z), TVec3f(0.0f));
}

void PSMTXScaleApply(const Mtx m, Mtx out, f32 x, f32 y, f32 z) {
    Mtx scale;
    PSMTXScale(scale, x, y, z);
    PSMTXConcat(scale, m, out);
}

void JMAMTXApplyScale(const Mtx m, Mtx out, f32 x, f32 y, f32 z) {
    Mtx scale;
    PSMTXScale(scale, x, y, z);
    PSMTXConcat(m, scale, out);
}

void PSMTXRotAxisRad(Mtx out, const Vec* axis, f32 radians) {
    matrix(out).identity();
    for (int at = 0; at < 3; at++) {
        TVec3f turned;
        MR::rotateVecDegree(&turned, matrix(out).column(at), vector(axis), MR::toDegree(radians));
        matrix(out).setColumn(at, turned);
    }
}

void PSMTXRotRad(Mtx out, char axis, f32 radians) {
    TVec3f about(0.0f);
    (&about.x)[(axis | 0x20) - 'x'] = 1;
    PSMTXRotAxisRad(out, &about, radians);
}

template <>
void JGeometry::TMatrix34<TSMtxf>::multTranspose(const TVec3f& v, const TVec3f& out) const {
    const TVec3f offset = v - column(3);
    vector(&out).set(column(0).dot(offset), column(1).dot(offset), column(2).dot(offset));
}

template <>
void JGeometry::SMatrix34C<f32>::set(f32 xx, f32 yx, f32 zx, f32 x, f32 xy, f32 yy, f32 zy, f32 y, f32 xz,
                                     f32 yz, f32 zz, f32 z) {
    setColumns(TVec3f(xx, xy, xz), TVec3f(yx, yy, yz), TVec3f(zx, zy, zz), TVec3f(x, y, z));
}

template <>
void JGeometry::SMatrix34C<f32>::scale(f32 by) {
    setColumns(column(0) * by, column(1) * by, column(2) * by, column(3));
}

f32 JMASqrt(f32 x) {
    return JMAFastSqrt(x);
}
f32 JMAAsinRadian(f32 x) {
    return asinf(MR::clamp(x, -1.0f, 1.0f));
}
f32 JMath::fastReciprocal(f32 x) {
    return 1 / x;
}

template <>
JMath::TAtanTable<1024, f32>::TAtanTable() {}

template <>
f32 JMath::TAtanTable<1024, f32>::atan2_(f32 y, f32 x) const {
    return atan2f(y, x);
}

template <>
JMath::TAsinAcosTable<1024, f32>::TAsinAcosTable() {
    for (int at = 0; at < 1024; at++)
        mTable[at] = asinf(at / 1024.0f);
}

namespace JMath {
TAtanTable<1024, f32> sAtanTable;
TAsinAcosTable<1024, f32> sAsinAcosTable;
TSinCosTable<14, f32> sSinCosTable;
} // namespace JMath

namespace {
struct SineFiller {
    SineFiller() {
        const int count = ARRAY_SIZE(JMath::sSinCosTable.table);
        f32(*pairs)[2] = (f32(*)[2])JMath::sSinCosTable.table;
        for (int at = 0; at < count; at++)
            pairs[at][0] = pairs[(at + count * 3 / 4) % count][1] = ::sin(at * 6.283185307179586 / count);
    }
} sSineFiller;
} // namespace

namespace {
f32 shareAlong(const TVec3f& point, const TVec3f& from, const TVec3f& to) {
    return (point - from).dot(to - from) / (to - from).squared();
}
} // namespace

f32 MR::calcPerpendicFootToLine(TVec3f* foot, const TVec3f& point, const TVec3f& from, const TVec3f& to) {
    f32 share = shareAlong(point, from, to);
    *foot = from + (to - from) * share;
    return share;
}
f32 MR::calcPerpendicFootToLineInside(TVec3f* foot, const TVec3f& point, const TVec3f& from,
                                      const TVec3f& to) {
    f32 share = clamp(shareAlong(point, from, to), 0.0f, 1.0f);
    *foot = from + (to - from) * share;
    return share;
}

void MR::zeroMemory(void* bytes, u32 size) {
    memset(bytes, 0, size);
}
