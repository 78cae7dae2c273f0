// What moving scenery is built from, where the checkout has not written it.
#include "Game/MapObj/CoinRotater.hpp"
#include "Game/MapObj/MapObjConnector.hpp"
#include "Game/Util/MapPartsUtil.hpp"
#include "Game/Util/MtxUtil.hpp"

namespace {
template <class T>
bool ofRail(const LiveActor* actor, const char* column, T* out) {
    return Preview::readIfSet(Preview::rider(actor).mRow, column, out);
}
template <class T>
bool ofPoint(const LiveActor* actor, const char* column, T* out) {
    return Preview::readIfSet(Preview::rider(actor).point(MR::getCurrentRailPointNo(actor)), column, out);
}

void spin(TMtx34f& turn, f32& degrees, f32 eachFrame) {
    degrees = MR::repeatDegree(degrees + eachFrame);
    Preview::makeYaw(turn, degrees);
}

TPos3f placeOf(const LiveActor* actor) {
    TPos3f place;
    MR::makeMtxTR(place, actor);
    return place;
}
TPos3f placeOf(const CollisionParts* ground) {
    const LiveActor* owner = ground->mHitSensor->mHost;
    MtxPtr followed = ground->mFollowed ? ground->mFollowed : owner->getBaseMtx();
    return followed ? TPos3f(followed) : placeOf(owner);
}
} // namespace

bool MR::getMapPartsArgMoveConditionType(s32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "MoveConditionType", out);
}
bool MR::getMapPartsArgRotateSpeed(f32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "RotateSpeed", out);
}
bool MR::getMapPartsArgRotateAngle(f32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "RotateAngle", out);
}
bool MR::getMapPartsArgRotateAxis(s32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "RotateAxis", out);
}
bool MR::getMapPartsArgRotateAccelType(s32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "RotateAccelType", out);
}
bool MR::getMapPartsArgRotateStopTime(s32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "RotateStopTime", out);
}
bool MR::getMapPartsArgRotateType(s32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "RotateType", out);
}
s32 MR::getMapPartsArgShadowType(s32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "ShadowType", out);
}
bool MR::getMapPartsArgSignMotionType(s32* out, const JMapInfoIter& row) {
    return Preview::readIfSet(row, "SignMotionType", out);
}

bool MR::getMapPartsArgMovePosture(s32* out, const LiveActor* actor) {
    return ofRail(actor, "path_arg0", out);
}
bool MR::getMapPartsArgMoveStopType(s32* out, const LiveActor* actor) {
    return ofRail(actor, "path_arg1", out);
}
bool MR::getMapPartsArgRailInitPosType(s32* out, const LiveActor* actor) {
    return ofRail(actor, "path_arg4", out);
}
bool MR::getMapPartsArgMoveSpeed(f32* out, const LiveActor* actor) {
    return ofPoint(actor, "point_arg0", out);
}
bool MR::getMapPartsArgMoveTimeToNextPoint(s32* out, const LiveActor* actor) {
    return ofPoint(actor, "point_arg0", out);
}
bool MR::getMapPartsArgAccelTime(s32* out, const LiveActor* actor) {
    return ofPoint(actor, "point_arg1", out);
}
bool MR::getMapPartsArgStopTime(s32* out, const LiveActor* actor) {
    return ofPoint(actor, "point_arg5", out);
}
bool MR::getMapPartsArgSpeedCalcType(s32* out, const LiveActor* actor) {
    return ofPoint(actor, "point_arg7", out);
}

// A part warns as it starts (1) or while it waits (2). Three more adds a warning before it vanishes.
bool MR::isMapPartsSignMotionTypeMoveStart(s32 type) {
    return type > 0 && type % 3 == 1;
}
bool MR::isMapPartsSignMotionTypeMoveWait(s32 type) {
    return type > 0 && type % 3 == 2;
}
bool MR::hasMapPartsMoveStartSignMotion(s32 type) {
    return type > 0 && type % 3 != 0;
}

void CoinRotater::movement() {
    spin(mRotateYMtx, _C, 8);
    spin(mWaterRotateMtx, _10, 4);
    spin(mHiSpeedRotateYMtx, _14, 16);
}

/// Looks for ground behind `away`. `_4` keeps its collision if it can move, and `_8` the host's place on it.
bool MapObjConnector::attach(const TVec3f& away) {
    Triangle ground;
    if (!Preview::castRay(mHost->mPosition + away * 50, away * -500, mHost, nullptr, &ground))
        return false;
    const LiveActor* owner = ground.mSensor ? ground.mSensor->mHost : nullptr;
    if (owner && owner->mCollisionParts) {
        _4 = (u32)owner->mCollisionParts;
        _8.invert(placeOf(owner->mCollisionParts));
        _8.concat(placeOf(mHost));
    }
    return true;
}

void MapObjConnector::connect(LiveActor* actor) {
    if (!_4)
        return;
    TPos3f& base = Preview::model(actor).mBaseMtx;
    base.concat(placeOf((const CollisionParts*)_4), _8);
    base.getTrans(actor->mPosition);
}
