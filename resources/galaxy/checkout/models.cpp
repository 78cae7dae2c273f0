// More of the stand-in for animation and joints.
#include "Game/Util/JointUtil.hpp"
#include "Game/Util/LiveActorUtil.hpp"
#include "Game/Util/ModelUtil.hpp"

void MR::setBaseTRMtx(LiveActor* actor, const TPos3f& place) {
    Preview::model(actor).mBaseMtx = place;
}
void MR::setBaseTRMtx(LiveActor* actor, const TQuat4f& turn) {
    TPos3f& base = Preview::model(actor).mBaseMtx;
    base.setQuat(turn);
    base.setTrans(actor->mPosition);
}

J3DFrameCtrl* MR::getBckCtrl(const LiveActor* actor) {
    return &getBckTrack(actor);
}
J3DFrameCtrl* MR::getBtkCtrl(const LiveActor* actor) {
    return &getBtkTrack(actor);
}
J3DFrameCtrl* MR::getBrkCtrl(const LiveActor* actor) {
    return &getBrkTrack(actor);
}
J3DFrameCtrl* MR::getBtpCtrl(const LiveActor* actor) {
    return &getBtpTrack(actor);
}
J3DFrameCtrl* MR::getBpkCtrl(const LiveActor* actor) {
    return &getBpkTrack(actor);
}
J3DFrameCtrl* MR::getBvaCtrl(const LiveActor* actor) {
    return &getBvaTrack(actor);
}

const char* MR::getPlayingBckName(const LiveActor* actor) {
    return getBckTrack(actor).name;
}
bool MR::isActionStart(const LiveActor* actor, const char* name) {
    return isBckPlaying(actor, name);
}
bool MR::isBckLooped(const LiveActor* actor) {
    return isBckStopped(actor);
}
bool MR::isAnyAnimStopped(const LiveActor* actor, const char*) {
    return isBckStopped(actor);
}
bool MR::isAnyAnimOneTimeAndStopped(const LiveActor* actor, const char*) {
    return isBckStopped(actor);
}

bool MR::checkPassBckFrame(const LiveActor* actor, f32 frame) {
    const J3DFrameCtrl& track = getBckTrack(actor);
    return !track.isStopped() && track.mFrame <= frame && frame < track.mFrame + track.mRate;
}

MtxPtr MR::getJointMtx(const LiveActor* actor, int) {
    return Preview::model(actor).mBaseMtx;
}
void MR::copyJointPos(const LiveActor* actor, int, TVec3f* out) {
    Preview::model(actor).mBaseMtx.getTrans(*out);
}
void MR::copyJointScale(const LiveActor* actor, const char*, TVec3f* out) {
    *out = actor->mScale;
}

/// With no model to measure, it keeps the usual radius.
void MR::setClippingTypeSphereContainsModelBoundingBox(LiveActor* actor, f32 margin) {
    setClippingTypeSphere(actor, 300 + margin);
}
void MR::calcModelBoundingRadius(f32* out, const LiveActor*) {
    *out = 300;
}
f32 MR::getCollisionBoundingSphereRange(const LiveActor*) {
    return 300;
}
