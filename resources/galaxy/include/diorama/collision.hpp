// Solid shapes from KCL files, the binder that keeps an actor out of them, and rays.
#pragma once

class Triangle {
public:
    const TVec3f* getNormal(int) const { return &mNormal; }
    const TVec3f* getFaceNormal() const { return &mNormal; }
    bool isValid() const { return mParts >= 0; }

    s32 mParts = -1;
    HitSensor* mSensor = nullptr;
    TVec3f mNormal{0, 1, 0};
};

struct HitInfo {
    Triangle mParentTriangle;
    TVec3f mHitPos{0, 0, 0};
};

class Binder {
public:
    Binder(MtxPtr turn, f32 radius, f32 offsetY, u32 planes)
        : mTurn(turn), mRadius(radius), mOffsetY(offsetY), mPlanes(planes) {}

    void clear() {
        mGroundInfo = mWallInfo = mRoofInfo = HitInfo();
        mFixReactionVector.zero();
    }
    bool isBindedGround() const { return mGroundInfo.mParentTriangle.isValid(); }
    bool isBindedWall() const { return mWallInfo.mParentTriangle.isValid(); }
    bool isBindedRoof() const { return mRoofInfo.mParentTriangle.isValid(); }

    MtxPtr mTurn;
    f32 mRadius;
    f32 mOffsetY;
    u32 mPlanes;
    TVec3f mFixReactionVector{0, 0, 0};
    /// The deepest contact of each kind.
    HitInfo mGroundInfo, mWallInfo, mRoofInfo;
    /// Where the ground was when the actor last stood on it.
    TPos3f mGroundMtx;

    /// Takes the place of `mOffsetY`.
    const TVec3f* mOffsetVec = nullptr;
    bool mIsOffsetTurned = false;
    /// Says which solids to pass through.
    bool (*mSkips)(const void* filter, const CollisionParts*) = nullptr;
    const void* mFilter = nullptr;
};

class CollisionParts {
public:
    CollisionParts(const char* name, HitSensor* sensor, MtxPtr followed);

    /// Moves it to the matrix that it follows, or else to the actor.
    void follow(const LiveActor*);

    s32 mIndex;
    HitSensor* mHitSensor;
    MtxPtr mFollowed;
    bool mIsSolid = false;
    CollisionParts* mOlder;
};

namespace Preview {
inline Binder& binder(const LiveActor* actor) {
    return need(actor->mBinder, "this actor has no binder yet; call initBinder first");
}
inline void setSolid(LiveActor* actor, bool isSolid) {
    need(actor->mCollisionParts, "this actor has no collision yet; call MR::initCollisionParts first")
        .mIsSolid = isSolid;
    actor->mCollisionParts->follow(actor);
}
} // namespace Preview

namespace MR {
inline void initCollisionParts(LiveActor* actor, const char* name, HitSensor* sensor, MtxPtr followed) {
    actor->mCollisionParts = new CollisionParts(name, sensor, followed);
}
inline void initCollisionPartsAutoEqualScale(LiveActor* actor, const char* name, HitSensor* sensor,
                                             MtxPtr followed) {
    initCollisionParts(actor, name, sensor, followed);
}
inline void validateCollisionParts(LiveActor* actor) { Preview::setSolid(actor, true); }
inline void invalidateCollisionParts(LiveActor* actor) { Preview::setSolid(actor, false); }

inline void onBind(LiveActor* actor) { actor->mFlag.mIsNoBind = false; }
inline void offBind(LiveActor* actor) { actor->mFlag.mIsNoBind = true; }
inline bool isNoBind(const LiveActor* actor) { return actor->mFlag.mIsNoBind; }
inline void setBinderRadius(LiveActor* actor, f32 radius) { Preview::binder(actor).mRadius = radius; }
inline f32 getBinderRadius(const LiveActor* actor) { return Preview::binder(actor).mRadius; }
inline const TVec3f* getBindedFixReactionVector(const LiveActor* a) {
    return &Preview::binder(a).mFixReactionVector;
}

#define DIORAMA_CONTACT(Kind)                                                                                \
    inline bool isBinded##Kind(const LiveActor* a) { return a->mBinder && a->mBinder->isBinded##Kind(); }    \
    inline const TVec3f* get##Kind##Normal(const LiveActor* a) {                                             \
        return &Preview::binder(a).m##Kind##Info.mParentTriangle.mNormal;                                    \
    }                                                                                                        \
    inline const TVec3f* get##Kind##HitPos(const LiveActor* a) {                                             \
        return &Preview::binder(a).m##Kind##Info.mHitPos;                                                    \
    }                                                                                                        \
    inline HitSensor* get##Kind##Sensor(const LiveActor* a) {                                                \
        return Preview::binder(a).m##Kind##Info.mParentTriangle.mSensor;                                     \
    }
DIORAMA_CONTACT(Ground)
DIORAMA_CONTACT(Wall)
DIORAMA_CONTACT(Roof)
inline bool isBinded(const LiveActor* a) { return isBindedGround(a) || isBindedWall(a) || isBindedRoof(a); }
inline bool isOnGround(const LiveActor* a) {
    return isBindedGround(a) && a->mVelocity.dot(*getGroundNormal(a)) <= 0;
}

inline bool getFirstPolyOnLineToMap(TVec3f* hit, Triangle* triangle, const TVec3f& from,
                                    const TVec3f& along) {
    return Preview::castRay(from, along, nullptr, hit, triangle);
}
inline bool getFirstPolyOnLineToMapExceptActor(TVec3f* hit, Triangle* triangle, const TVec3f& from,
                                               const TVec3f& along, const LiveActor* except) {
    return Preview::castRay(from, along, except, hit, triangle);
}
inline bool isExistMapCollision(const TVec3f& from, const TVec3f& along) {
    return Preview::castRay(from, along, nullptr, nullptr, nullptr);
}
} // namespace MR
