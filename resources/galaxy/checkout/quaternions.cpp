// Quaternions, by the usual formulas. The game's own are assembly, or not in its decompilation.
#include "Game/Util/MathUtil.hpp"
#include "JSystem/JGeometry/TMatrix.hpp"

using Preview::matrix;
using Preview::vector;

namespace {
void store(Quaternion* out, const TVec3f& axisPart, f32 w) {
    vector(out) = axisPart;
    out->w = w;
}

void mix(Quaternion* out, const Quaternion* a, f32 ofA, const Quaternion* b, f32 ofB) {
    store(out, vector(a) * ofA + vector(b) * ofB, a->w * ofA + b->w * ofB);
}
} // namespace

f32 PSQUATDotProduct(const Quaternion* a, const Quaternion* b) {
    return vector(a).dot(vector(b)) + a->w * b->w;
}

void PSQUATMultiply(const Quaternion* a, const Quaternion* b, Quaternion* out) {
    store(out, vector(b) * a->w + vector(a) * b->w + vector(a).cross(vector(b)),
          a->w * b->w - vector(a).dot(vector(b)));
}

void PSMTXQuat(Mtx out, const Quaternion* q) {
    const f32 twice = 2 / PSQUATDotProduct(q, q);
    matrix(out).identity();
    for (int at = 0; at < 3; at++) {
        const TVec3f axis = matrix(out).column(at);
        const TVec3f side = vector(q).cross(axis);
        matrix(out).setColumn(at, axis + (side * q->w + vector(q).cross(side)) * twice);
    }
}

void C_QUATMtx(Quaternion* out, const Mtx m) {
    const f32 trace = m[0][0] + m[1][1] + m[2][2];
    const TVec3f skew(m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1]);
    if (trace >= 0) {
        const f32 w = sqrtf(trace + 1) / 2;
        return store(out, skew / (4 * w), w);
    }
    // Near half a turn, only the largest part of the axis can be divided by.
    int main = m[1][1] > m[0][0] ? 1 : 0;
    main = m[2][2] > m[main][main] ? 2 : main;
    const f32 largest = sqrtf(2 * m[main][main] - trace + 1) / 2;
    for (int at = 0; at < 3; at++)
        (&out->x)[at] = at == main ? largest : (m[at][main] + m[main][at]) / (4 * largest);
    out->w = (&skew.x)[main] / (4 * largest);
}

void C_QUATSlerp(const Quaternion* from, const Quaternion* to, Quaternion* out, f32 rate) {
    const f32 cosine = PSQUATDotProduct(from, to);
    const f32 way = cosine < 0 ? -1 : 1;
    if (cosine * way > 0.99999f)
        return mix(out, from, 1 - rate, to, rate * way);
    const f32 angle = acosf(cosine * way);
    mix(out, from, sinf((1 - rate) * angle) / sinf(angle), to, way * sinf(rate * angle) / sinf(angle));
}

void JMAQuatLerp(const Quaternion* from, const Quaternion* to, f32 rate, Quaternion* out) {
    mix(out, from, 1 - rate, to, PSQUATDotProduct(from, to) < 0 ? -rate : rate);
}

template <>
void JGeometry::TVec4<f32>::scale(f32 by) {
    mix(this, this, by, this, 0);
}

template <>
void JGeometry::TQuat4<f32>::normalize(const TQuat4f& other) {
    *this = other;
    normalize();
}

template <>
void JGeometry::TQuat4<f32>::slerp(const TQuat4f& to, f32 rate) {
    TQuat4f goal;
    goal.normalize(to);
    normalize();
    C_QUATSlerp(this, &goal, this, rate);
}

template <>
void JGeometry::TQuat4<f32>::setRotate(const TVec3f& from, const TVec3f& to) {
    setRotate(from, to, 1.0f);
}

/// About x first, then y, then z.
template <>
void JGeometry::TQuat4<f32>::setEuler(f32 aboutX, f32 aboutY, f32 aboutZ) {
    const f32 angles[] = {aboutX, aboutY, aboutZ};
    store(this, TVec3f(0.0f), 1);
    for (int axis = 0; axis < 3; axis++) {
        Quaternion turn = {0, 0, 0, cosf(angles[axis] / 2)};
        (&turn.x)[axis] = sinf(angles[axis] / 2);
        PSQUATMultiply(&turn, this, this);
    }
}

template <>
void JGeometry::TQuat4<f32>::getEuler(TVec3f& out) const {
    TRot3f turn;
    PSMTXQuat(turn.mMtx, this);
    turn.getEuler(out);
}

template <>
void JGeometry::TRotation3<TMtx34f>::getQuat(TQuat4f& out) const {
    C_QUATMtx(&out, mMtx);
}

/// `moment` lies along the axis, and its length is the angle in radians.
void MR::rotateQuatMoment(TQuat4f* turn, const TVec3f& moment) {
    const f32 angle = moment.length();
    if (isNearZero(angle))
        return;
    Quaternion step;
    store(&step, moment * (sinf(angle / 2) / angle), cosf(angle / 2));
    PSQUATMultiply(&step, (Quaternion*)turn, (Quaternion*)turn);
}

void MR::rotateQuatRollBall(TQuat4f* turn, const TVec3f& moved, const TVec3f& up, f32 radius) {
    rotateQuatMoment(turn, up.cross(moved) / radius);
}

namespace {
TVec3f axisOf(const TQuat4f* turn, int column) {
    TPos3f axes;
    PSMTXQuat(axes, (const Quaternion*)turn);
    return axes.column(column);
}

/// Swings one of its axes a share of the way to `goal`. If that is straight behind, it swings about `spare`.
void swing(TQuat4f* turn, int column, const TVec3f& goal, f32 share, int spare) {
    const TVec3f from = axisOf(turn, column);
    TVec3f about = from.cross(goal);
    const f32 angle = atan2f(about.length(), from.dot(goal));
    if (MR::normalizeOrZero(&about))
        about = axisOf(turn, spare);
    if (!MR::isNearZero(goal))
        MR::rotateQuatMoment(turn, about * (angle * share));
}

/// The second axis turns only about the first.
void blend(TQuat4f* turn, int first, const TVec3f& firstGoal, f32 firstShare, int second,
           const TVec3f& secondGoal, f32 secondShare) {
    swing(turn, first, firstGoal, firstShare, second);
    const TVec3f pivot = axisOf(turn, first);
    swing(turn, second, secondGoal - pivot * pivot.dot(secondGoal), secondShare, first);
    turn->normalize(*turn);
}
} // namespace

void MR::blendQuatUpFront(TQuat4f* turn, const TVec3f& up, const TVec3f& front, f32 ofUp, f32 ofFront) {
    blend(turn, 1, up, ofUp, 2, front, ofFront);
}
void MR::blendQuatUpFront(TQuat4f* out, const TQuat4f& from, const TVec3f& up, const TVec3f& front, f32 ofUp,
                          f32 ofFront) {
    blend(&(*out = from), 1, up, ofUp, 2, front, ofFront);
}
void MR::blendQuatFrontUp(TQuat4f* turn, const TVec3f& front, const TVec3f& up, f32 ofFront, f32 ofUp) {
    blend(turn, 2, front, ofFront, 1, up, ofUp);
}
void MR::blendQuatFrontUp(TQuat4f* out, const TQuat4f& from, const TVec3f& front, const TVec3f& up,
                          f32 ofFront, f32 ofUp) {
    blend(&(*out = from), 2, front, ofFront, 1, up, ofUp);
}
