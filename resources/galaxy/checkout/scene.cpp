// The scene: its own objects, its lists, and its camera.
#include "Game/Scene/SceneObjHolder.hpp"
#include "Game/Util/CameraUtil.hpp"
#include "Game/Util/LiveActorUtil.hpp"
#include "Game/Util/ObjUtil.hpp"

NameObj*& Preview::sceneObject(int id) {
    static NameObj* objects[SceneObj_NumMax];
    // One that stopped half-made must not serve the next actor.
    if (objects[id] && objects[id]->isStoppedByPreview())
        objects[id] = nullptr;
    return objects[id];
}

NameObj* Preview::adoptSceneObject(int id, u32 firstObject, NameObj* fresh) {
    // Its `init` may ask for it.
    NameObj*& slot = sceneObject(id);
    slot = fresh;
    fresh->initWithoutIter();
    shareObjects(firstObject);
    return fresh;
}

// The holder has nothing of its own.
SceneObjHolder* MR::getSceneObjHolder() {
    return (SceneObjHolder*)&Preview::sceneObject(0);
}
bool SceneObjHolder::isExist(int id) const {
    return Preview::sceneObject(id);
}
NameObj* SceneObjHolder::getObj(int id) const {
    return &Preview::need(Preview::sceneObject(id), "no actor has made this object of the scene");
}
NameObj* SceneObjHolder::create(int id) {
    return getObj(id);
}

void MR::connectToScenePlanet(LiveActor* actor) {
    Preview::connect(actor, MovementType_Planet, CalcAnimType_Planet);
}
void MR::connectToClippedMapParts(LiveActor* actor) {
    connectToSceneMapParts(actor);
}

// Only a cut scene or the pause menu holds an object still, so these have nothing to release.
void MR::requestMovementOn(NameObj*) {}
void MR::requestMovementOn(LiveActor*) {}

bool MR::isValidMovement(const LiveActor* actor) {
    return !isDead(actor) && !isClipped(actor);
}
bool MR::isValidCalcAnim(const LiveActor* actor) {
    return isValidMovement(actor);
}
void MR::calcAnimDirect(LiveActor* actor) {
    actor->calcAnmMtx();
}

void MR::setClippingFar(LiveActor* actor, f32 metres) {
    Preview::setClippingFar(actor, metres < 0 ? 800000 : metres * 100);
}

/// Each member of a group is clipped by itself here.
void MR::setGroupClipping(LiveActor* actor, const JMapInfoIter& placement, int) {
    s32 group;
    if (Preview::readIfSet(placement, "ClippingGroupId", &group))
        invalidateClipping(actor);
}

namespace {
/// Its columns are right, up, backwards and the eye.
TPos3f cameraPlace() {
    TVec3f eye, target, up;
    Preview::findCamera(&eye, &target, &up);
    TPos3f place;
    MR::makeMtxFrontUpPos(&place, eye - target, up, eye);
    return place;
}
} // namespace

const TVec3f MR::getCamPos() {
    return cameraPlace().column(3);
}
TVec3f MR::getCamXdir() {
    return cameraPlace().column(0);
}
TVec3f MR::getCamYdir() {
    return cameraPlace().column(1);
}
TVec3f MR::getCamZdir() {
    return -cameraPlace().column(2);
}
f32 MR::calcCameraDistanceZ(const TVec3f& point) {
    return fabsf((point - getCamPos()).dot(getCamZdir()));
}
f32 MR::getFovy() {
    return 45;
}
f32 MR::getAspect() {
    return 16.0f / 9;
}

const TPos3f& MR::getCameraInvViewMtx() {
    static TPos3f place;
    return place = cameraPlace();
}

const TPos3f& MR::getCameraViewMtx() {
    static TPos3f view;
    view.invert(cameraPlace());
    return view;
}

namespace {
bool isOutOfSight(const TVec3f& centre, f32 radius, f32 farthest) {
    const TPos3f camera = cameraPlace();
    const TVec3f offset = centre - camera.column(3);
    const f32 depth = -offset.dot(camera.column(2));
    const f32 upSlope = tanf(MR::getFovy() / 2 * 0.017453292f);
    const f32 slopes[] = {upSlope * MR::getAspect(), upSlope};
    for (int axis = 0; axis < 2; axis++)
        if (fabsf(offset.dot(camera.column(axis))) - depth * slopes[axis] >
            radius * sqrtf(1 + slopes[axis] * slopes[axis]))
            return true;
    return depth < -radius || depth > farthest + radius;
}
} // namespace

bool MR::isJudgedToClipFrustum(const TVec3f& centre, f32 radius) {
    return isOutOfSight(centre, radius, 800000);
}
bool MR::isJudgedToClipFrustum100m(const TVec3f& centre, f32 radius) {
    return isOutOfSight(centre, radius, 10000);
}
bool MR::isJudgedToClipFrustum300m(const TVec3f& centre, f32 radius) {
    return isOutOfSight(centre, radius, 30000);
}
