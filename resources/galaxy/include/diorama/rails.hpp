#pragma once

class RailRider {
public:
    explicit RailRider(const JMapInfoIter& placement) {
        Preview::attachRail(this, placement);
        mStartPos = mCurPos;
        mEndPos = at(mLength).mCurPos;
    }

    void setCoord(f32 coord) { mCoord = coord, Preview::followRail(this); }
    void setSpeed(f32 speed) { mSpeed = speed; }
    void move() { setCoord(mIsNotReverse ? mCoord + mSpeed : mCoord - mSpeed); }
    void moveToNearestPos(const TVec3f& position) { setCoord(Preview::nearestRailCoord(this, position)); }
    void reverse() { mIsNotReverse = !mIsNotReverse, Preview::followRail(this); }
    f32 getTotalLength() const { return mLength; }
    bool isLoop() const { return mIsClosed; }
    f32 distanceToGoal() const { return mIsNotReverse ? mLength - mCoord : mCoord; }
    s32 getNextPointNo() const {
        s32 next = mCurPoint + (mIsNotReverse ? 1 : -1);
        return mIsClosed ? (next + mPointCount) % mPointCount : MR::clamp(next, 0L, mPointCount - 1);
    }
    JMapInfoIter point(s32 number) const { return JMapInfoIter(mPoints, number); }
    /// One that goes forwards from there.
    RailRider at(f32 coord) const {
        RailRider other = *this;
        other.mIsNotReverse = true;
        other.setCoord(coord);
        return other;
    }

    s32 mRail;
    JMapInfoIter mRow;
    const JMapInfo* mPoints;
    s32 mPointCount;
    f32 mLength;
    f32 mCoord = 0;
    f32 mSpeed = 0;
    TVec3f mCurPos;
    TVec3f mCurDirection;
    s32 mCurPoint = 0;
    bool mIsNotReverse = true;
    bool mIsClosed;
    TVec3f mStartPos, mEndPos;
};

namespace Preview {
inline RailRider& rider(const LiveActor* actor) {
    return need(actor->mRailRider, "this actor has no rail yet; call initRailRider first");
}
template <typename T>
bool readRailArgument(const JMapInfoIter& row, const char* column, T* out) {
    return readIfSet(row, column, out);
}
/// The game passes the old value through an integer too.
inline bool readRailArgument(const JMapInfoIter& row, const char* column, f32* out) {
    *out = s32(*out);
    return readIfSet(row, column, out);
}
} // namespace Preview

namespace MR {
inline bool isExistRail(const LiveActor* a) { return a->mRailRider; }
inline bool isLoopRail(const LiveActor* a) { return Preview::rider(a).mIsClosed; }
inline bool isRailGoingToEnd(const LiveActor* a) { return Preview::rider(a).mIsNotReverse; }
inline bool isRailReachedGoal(const LiveActor* a) {
    return !isLoopRail(a) && isNearZero(Preview::rider(a).distanceToGoal());
}
inline bool isRailReachedNearGoal(const LiveActor* a, f32 within) {
    return Preview::rider(a).distanceToGoal() < within;
}
inline f32 getRailCoord(const LiveActor* a) { return Preview::rider(a).mCoord; }
inline f32 getRailCoordSpeed(const LiveActor* a) { return Preview::rider(a).mSpeed; }
inline f32 getRailTotalLength(const LiveActor* a) { return Preview::rider(a).mLength; }
inline const TVec3f& getRailPos(const LiveActor* a) { return Preview::rider(a).mCurPos; }
inline const TVec3f& getRailDirection(const LiveActor* a) { return Preview::rider(a).mCurDirection; }
inline s32 getRailPointNum(const LiveActor* a) { return Preview::rider(a).mPointCount; }
inline s32 getCurrentRailPointNo(const LiveActor* a) { return Preview::rider(a).mCurPoint; }
inline s32 getNextRailPointNo(const LiveActor* a) { return Preview::rider(a).getNextPointNo(); }
inline f32 getRailPointCoord(const LiveActor* a, s32 point) {
    return Preview::railPointCoord(&Preview::rider(a), point);
}
inline f32 calcNearestRailCoord(const LiveActor* a, const TVec3f& position) {
    return Preview::nearestRailCoord(&Preview::rider(a), position);
}
inline void calcRailPosAtCoord(TVec3f* out, const LiveActor* a, f32 coord) {
    *out = Preview::rider(a).at(coord).mCurPos;
}
inline void calcRailDirectionAtCoord(TVec3f* out, const LiveActor* a, f32 coord) {
    *out = Preview::rider(a).at(coord).mCurDirection;
}
inline void calcRailPointPos(TVec3f* out, const LiveActor* a, s32 point) {
    calcRailPosAtCoord(out, a, getRailPointCoord(a, point));
}

inline void setRailCoord(LiveActor* a, f32 coord) { Preview::rider(a).setCoord(coord); }
inline void setRailCoordSpeed(LiveActor* a, f32 speed) { Preview::rider(a).mSpeed = fabsf(speed); }
inline void reverseRailDirection(LiveActor* a) { Preview::rider(a).reverse(); }
inline void moveRailRider(LiveActor* a) { Preview::rider(a).move(); }
inline void moveCoord(LiveActor* a, f32 speed) { setRailCoordSpeed(a, speed), moveRailRider(a); }
inline void moveCoordToStartPos(LiveActor* a) { setRailCoord(a, 0); }
inline void moveCoordToEndPos(LiveActor* a) { setRailCoord(a, getRailTotalLength(a)); }
inline void moveCoordToRailPoint(LiveActor* a, s32 point) { setRailCoord(a, getRailPointCoord(a, point)); }
inline void moveCoordToNearestPos(LiveActor* a, const TVec3f& to) { Preview::rider(a).moveToNearestPos(to); }
inline void moveTransToCurrentRailPos(LiveActor* a) { a->mPosition = getRailPos(a); }
inline void moveCoordAndFollowTrans(LiveActor* a) { moveRailRider(a), moveTransToCurrentRailPos(a); }
inline void moveCoordAndFollowTrans(LiveActor* a, f32 speed) {
    moveCoord(a, speed), moveTransToCurrentRailPos(a);
}
inline void moveCoordAndTransToRailStartPoint(LiveActor* a) {
    moveCoordToStartPos(a), moveTransToCurrentRailPos(a);
}
inline void moveCoordAndTransToNearestRailPos(LiveActor* a) {
    moveCoordToNearestPos(a, a->mPosition);
    moveTransToCurrentRailPos(a);
}

#define DIORAMA_RAIL_ARGUMENT(n)                                                                             \
    template <typename T>                                                                                    \
    bool getRailArg##n##NoInit(const LiveActor* a, T* out) {                                                 \
        return Preview::readIfSet(Preview::rider(a).mRow, "path_arg" #n, out);                               \
    }                                                                                                        \
    template <typename T>                                                                                    \
    bool getCurrentRailPointArg##n##NoInit(const LiveActor* a, T* out) {                                     \
        return Preview::readRailArgument(Preview::rider(a).point(getCurrentRailPointNo(a)), "point_arg" #n,  \
                                         out);                                                               \
    }                                                                                                        \
    template <typename T>                                                                                    \
    bool getNextRailPointArg##n##NoInit(const LiveActor* a, T* out) {                                        \
        return Preview::readRailArgument(Preview::rider(a).point(getNextRailPointNo(a)), "point_arg" #n,     \
                                         out);                                                               \
    }
DIORAMA_EACH_ARGUMENT(DIORAMA_RAIL_ARGUMENT)
} // namespace MR
