// Gravity, velocity and turning.
#pragma once

namespace MR {
inline bool calcGravityVector(const NameObj*, const TVec3f& position, TVec3f* out, GravityInfo*, u32) {
    return Preview::gravityAt(position, out);
}
inline bool calcGravityVector(const LiveActor* actor, TVec3f* out, GravityInfo*, u32) {
    return Preview::gravityAt(actor->mPosition, out);
}
inline void calcGravity(LiveActor* actor, const TVec3f& position) {
    TVec3f pull;
    Preview::gravityAt(position, &pull);
    if (!isNearZero(pull))
        actor->mGravity = pull;
}
inline void calcGravity(LiveActor* actor) { calcGravity(actor, actor->mPosition); }
inline void calcGravityOrZero(LiveActor* actor) {
    if (isBindedGround(actor))
        actor->mGravity = -*getGroundNormal(actor);
    calcGravity(actor);
}
inline bool isZeroGravity(const LiveActor* actor) {
    TVec3f pull;
    return !Preview::gravityAt(actor->mPosition, &pull);
}
inline bool isCalcGravity(const LiveActor* actor) { return actor->mFlag.mIsCalcGravity; }
inline void offCalcGravity(LiveActor* actor) { actor->mFlag.mIsCalcGravity = false; }
inline void onCalcGravity(LiveActor* actor) {
    if (!isDead(actor))
        calcGravity(actor);
    actor->mFlag.mIsCalcGravity = true;
}
inline void calcMtxFromGravityAndZAxis(TPos3f* out, const LiveActor* a, const TVec3f& gravity,
                                       const TVec3f& front) {
    Preview::standUpright(out->mMtx, Preview::baseOf(a).mMtx, gravity, front, a->mPosition);
}

inline void zeroVelocity(LiveActor* a) { a->mVelocity.zero(); }
inline void addVelocity(LiveActor* a, const TVec3f& more) { a->mVelocity += more; }
inline void attenuateVelocity(LiveActor* a, f32 keep) { a->mVelocity *= keep; }
inline void addVelocityToGravity(LiveActor* a, f32 amount) { a->mVelocity += a->mGravity * amount; }
inline void addVelocityToGravityOrGround(LiveActor* a, f32 amount) {
    a->mVelocity += (isBindedGround(a) ? -*getGroundNormal(a) : a->mGravity) * amount;
}
inline void addVelocityJump(LiveActor* a, f32 speed) { addVelocityToGravity(a, -speed); }
inline void setVelocityJump(LiveActor* a, f32 speed) { a->mVelocity = a->mGravity * -speed; }
inline void addVelocityMoveToDirection(LiveActor* a, const TVec3f& direction, f32 amount) {
    Preview::pushLevel(a, direction, amount);
}
inline void addVelocityMoveToTarget(LiveActor* a, const TVec3f& target, f32 amount) {
    addVelocityMoveToDirection(a, target - a->mPosition, amount);
}

inline bool reboundVelocityFromCollision(LiveActor* a, f32 bounce = 0, f32 least = 0, f32 keep = 1) {
    return isBinded(a) && Preview::rebound(&a->mVelocity, a->mBinder->mFixReactionVector, bounce, least, keep);
}

inline void applyVelocityDampAndGravity(LiveActor* a, f32 gravity, f32 keepOnGround, f32 keepInAir,
                                        f32 keepRising, f32 slowest) {
    Preview::dampAndFall(a, gravity, keepOnGround, keepInAir, keepRising, slowest);
}

inline void calcVecToTargetPosH(TVec3f* out, const LiveActor* a, const TVec3f& target, const TVec3f* down) {
    normalizeOrZero((target - a->mPosition).killElement(down ? *down : a->mGravity), out);
}
inline void calcVecToPlayerH(TVec3f* out, const LiveActor* a, const TVec3f* down) {
    calcVecToTargetPosH(out, a, *getPlayerPos(), down);
}
inline bool isFaceToTargetHorizontalDegree(const LiveActor* a, const TVec3f& target, const TVec3f& front,
                                           f32 degrees) {
    TVec3f toTarget, level;
    calcVecToTargetPosH(&toTarget, a, target, nullptr);
    normalizeOrZero(front.killElement(a->mGravity), &level);
    return level.dot(toTarget) >= cosDegree(degrees);
}
inline bool isFaceToPlayerHorizontalDegree(const LiveActor* a, const TVec3f& front, f32 degrees) {
    return isFaceToTargetHorizontalDegree(a, *getPlayerPos(), front, degrees);
}
inline void turnDirection(const LiveActor* a, TVec3f* front, const TVec3f& goal, f32 cosine) {
    turnVecToVecCosOnPlane(front, goal, a->mGravity, cosine);
}
inline void turnDirectionDegree(const LiveActor* a, TVec3f* front, const TVec3f& goal, f32 degrees) {
    turnDirection(a, front, goal, cosDegree(degrees));
}
inline void turnDirectionToTarget(const LiveActor* a, TVec3f* front, const TVec3f& target, f32 cosine) {
    turnDirection(a, front, target - a->mPosition, cosine);
}
inline void turnDirectionToTargetDegree(const LiveActor* a, TVec3f* front, const TVec3f& target,
                                        f32 degrees) {
    turnDirectionDegree(a, front, target - a->mPosition, degrees);
}
inline void turnDirectionToTargetUseGroundNormalDegree(const LiveActor* a, TVec3f* front,
                                                       const TVec3f& target, f32 degrees) {
    turnVecToVecCosOnPlane(front, target - a->mPosition, isBindedGround(a) ? *getGroundNormal(a) : a->mGravity,
                           cosDegree(degrees));
}
inline void turnDirectionToPlayerDegree(const LiveActor* a, TVec3f* front, f32 degrees) {
    turnDirectionToTargetDegree(a, front, *getPlayerPos(), degrees);
}

/// Acceleration, gravity, the share of the velocity that is kept, and degrees of turn.
struct ActorMoveParam {
    f32 _0, _4, _8, _C;
};

inline void moveAndTurnToDirection(LiveActor* a, TVec3f* front, const TVec3f& goal, f32 acceleration,
                                   f32 gravity, f32 keep, f32 degrees) {
    turnDirectionDegree(a, front, goal, degrees);
    TVec3f level;
    if (!normalizeOrZero(front->killElement(isBindedGround(a) ? *getGroundNormal(a) : a->mGravity), &level))
        *front = level;
    addVelocityMoveToDirection(a, *front, acceleration);
    attenuateVelocity(a, keep);
    reboundVelocityFromCollision(a);
    addVelocityToGravityOrGround(a, gravity);
}
inline void moveAndTurnToTarget(LiveActor* a, TVec3f* front, const TVec3f& target, f32 acceleration,
                                f32 gravity, f32 keep, f32 degrees) {
    moveAndTurnToDirection(a, front, target - a->mPosition, acceleration, gravity, keep, degrees);
}
inline void moveAndTurnToPlayer(LiveActor* a, TVec3f* front, f32 acceleration, f32 gravity, f32 keep,
                                f32 degrees) {
    moveAndTurnToTarget(a, front, *getPlayerPos(), acceleration, gravity, keep, degrees);
}
} // namespace MR
