// More of collision, on the preview's own solids.
#include "Game/LiveActor/Binder.hpp"
#include "Game/Map/CollisionParts.hpp"
#include "Game/Util/CollisionPartsFilter.hpp"
#include "Game/Util/LiveActorUtil.hpp"
#include "Game/Util/MapUtil.hpp"
#include "Game/Util/ModelUtil.hpp"

bool MR::isExistKcl(LiveActor*, const char* name) {
    return Preview::hasCollision(name);
}
bool MR::isExistCollisionResource(const LiveActor*, const char* name) {
    return Preview::hasCollision(name);
}

void MR::initCollisionPartsAutoEqualScaleOne(LiveActor* actor, const char* name, HitSensor* sensor,
                                             MtxPtr followed) {
    initCollisionParts(actor, name, sensor, followed);
}

void MR::initCollisionPartsFromResourceHolder(LiveActor* actor, const char* name, HitSensor* sensor,
                                              ResourceHolder*, MtxPtr followed) {
    initCollisionParts(actor, name, sensor, followed);
}

bool MR::isValidCollisionParts(LiveActor* actor) {
    return actor->mCollisionParts->mIsSolid;
}
void MR::setCollisionMtx(LiveActor* actor) {
    actor->mCollisionParts->follow(actor);
}
void MR::resetAllCollisionMtx(LiveActor* actor) {
    actor->mCollisionParts->follow(actor);
}

CollisionParts* MR::createCollisionPartsFromLiveActor(LiveActor*, const char* name, HitSensor* sensor,
                                                      MtxPtr followed, CollisionScaleType) {
    return new CollisionParts(name, sensor, followed);
}
CollisionParts* MR::createCollisionPartsFromLiveActor(LiveActor*, const char* name, HitSensor* sensor,
                                                      CollisionScaleType) {
    return new CollisionParts(name, sensor, nullptr);
}
void MR::setCollisionMtx(LiveActor* actor, CollisionParts* parts) {
    parts->follow(actor);
}
void CollisionParts::setMtx(const TPos3f& place) {
    Preview::placeCollision(mIndex, (MtxPtr)&place, 1, mIsSolid);
}
void CollisionParts::setMtx() {
    follow(mHitSensor->mHost);
}
void MR::validateCollisionParts(CollisionParts* parts) {
    parts->mIsSolid = true;
    parts->follow(parts->mHitSensor->mHost);
}
void MR::invalidateCollisionParts(CollisionParts* parts) {
    parts->mIsSolid = false;
    parts->follow(parts->mHitSensor->mHost);
}

void MR::setBinderOffsetVec(LiveActor* actor, const TVec3f* offset, bool isTurned) {
    Preview::binder(actor).mOffsetVec = offset;
    Preview::binder(actor).mIsOffsetTurned = isTurned;
}

bool MR::isBindedWallOfMap(const LiveActor* actor) {
    return isBindedWall(actor);
}

namespace {
bool isSkipped(const void* filter, const CollisionParts* parts) {
    return ((const CollisionPartsFilterBase*)filter)->isInvalidParts(parts);
}
} // namespace

void Binder::setCollisionPartsFilter(CollisionPartsFilterBase* filter) {
    mFilter = filter;
    mSkips = filter ? isSkipped : nullptr;
}

bool MR::getFirstPolyOnLineToMapAndMoveLimit(TVec3f* hit, Triangle* triangle, const TVec3f& from,
                                             const TVec3f& along) {
    return getFirstPolyOnLineToMap(hit, triangle, from, along);
}
bool MR::getFirstPolyOnLineToMapExceptSensor(TVec3f* hit, Triangle* triangle, const TVec3f& from,
                                             const TVec3f& along, const HitSensor* except) {
    return Preview::castRay(from, along, except ? except->mHost : nullptr, hit, triangle);
}
bool MR::isExistMapCollisionExceptActor(const TVec3f& from, const TVec3f& along, const LiveActor* except) {
    return Preview::castRay(from, along, except, nullptr, nullptr);
}
