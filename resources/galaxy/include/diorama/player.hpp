#pragma once

namespace Preview {
/// The puppet or the stand-in. Diorama moves it.
struct Player {
    LiveActor* actor;
    TVec3f centre;
    HitSensor* ground;
    TPos3f hands;
    bool isOnGround;
    bool isPounding;
    bool isHurt;
};
Player& player();
} // namespace Preview

namespace MR {
inline TVec3f* getPlayerPos() { return &Preview::player().actor->mPosition; }
inline TVec3f* getPlayerCenterPos() { return &Preview::player().centre; }
inline TVec3f* getPlayerVelocity() { return &Preview::player().actor->mVelocity; }
inline const TVec3f* getPlayerGravity() { return &Preview::player().actor->mGravity; }
inline MtxPtr getPlayerBaseMtx() { return Preview::player().actor->getBaseMtx(); }
inline void getPlayerSideVec(TVec3f* out) { ((TPos3f*)getPlayerBaseMtx())->getXDir(*out); }
inline void getPlayerUpVec(TVec3f* out) { ((TPos3f*)getPlayerBaseMtx())->getYDir(*out); }
inline void getPlayerFrontVec(TVec3f* out) { ((TPos3f*)getPlayerBaseMtx())->getZDir(*out); }
inline void getPlayerThrowVec(TVec3f* out) { getPlayerFrontVec(out); }
inline void getPlayerTakePos(TVec3f* out) { Preview::player().hands.getTrans(*out); }
inline bool isOnGroundPlayer() { return Preview::player().isOnGround; }
inline bool isPlayerHipDropFalling() { return Preview::player().isPounding; }
inline bool isPlayerDamaging() { return Preview::player().isHurt; }
inline bool isOnPlayer(const HitSensor* sensor) { return sensor && Preview::player().ground == sensor; }
inline bool isOnPlayer(const LiveActor* actor) {
    return Preview::player().ground && Preview::player().ground->mHost == actor;
}

inline bool isNear(const LiveActor* a, const TVec3f& to, f32 within) {
    return a->mPosition.squared(to) < within * within;
}
inline bool isNear(const LiveActor* a, const LiveActor* b, f32 within) {
    return isNear(a, b->mPosition, within);
}
inline bool isNear(const HitSensor* a, const HitSensor* b, f32 within) {
    return a->mPosition.squared(b->mPosition) < within * within;
}
inline bool isNearPlayer(const TVec3f& place, f32 within) {
    return isNear(Preview::player().actor, place, within);
}
inline bool isNearPlayer(const LiveActor* a, f32 within) { return isNear(a, *getPlayerPos(), within); }
inline bool isNearPlayerAnyTime(const LiveActor* a, f32 within) { return isNearPlayer(a, within); }
inline f32 calcDistance(const LiveActor* a, const TVec3f& to) { return a->mPosition.distance(to); }
inline f32 calcDistance(const LiveActor* a, const LiveActor* b) { return calcDistance(a, b->mPosition); }
inline f32 calcDistanceToPlayer(const TVec3f& place) { return place.distance(*getPlayerPos()); }
inline f32 calcDistanceToPlayer(const LiveActor* a) { return calcDistanceToPlayer(a->mPosition); }
} // namespace MR
