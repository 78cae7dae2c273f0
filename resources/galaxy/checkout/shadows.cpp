// Some actors find the ground by their shadow. Here each shadow falls from its actor's position, along its
// gravity, for the game's usual length.
#include "Game/Util/ActorShadowUtil.hpp"

namespace {
const f32 DropLength = 1000;

struct Shadow {
    explicit Shadow(const LiveActor* actor) : point(actor->mPosition) {
        lands = Preview::castRay(actor->mPosition - actor->mGravity, actor->mGravity * DropLength, actor,
                                 &point, &ground);
        length = lands ? point.distance(actor->mPosition) : FLT_MAX;
    }

    TVec3f point;
    Triangle ground;
    bool lands;
    f32 length;
};
} // namespace

bool MR::isShadowProjected(const LiveActor* actor, const char*) {
    return Shadow(actor).lands;
}
bool MR::isShadowProjectedAny(const LiveActor* actor) {
    return Shadow(actor).lands;
}
void MR::getShadowProjectionPos(const LiveActor* actor, const char*, TVec3f* out) {
    *out = Shadow(actor).point;
}
void MR::getShadowProjectionNormal(const LiveActor* actor, const char*, TVec3f* out) {
    *out = Shadow(actor).ground.mNormal;
}
HitSensor* MR::getShadowProjectedSensor(const LiveActor* actor, const char*) {
    return Shadow(actor).ground.mSensor;
}
f32 MR::getShadowNearProjectionLength(const LiveActor* actor) {
    return Shadow(actor).length;
}

f32 MR::getShadowProjectionLength(const LiveActor* actor, const char*) {
    const Shadow shadow(actor);
    return shadow.lands ? shadow.length : -1;
}

void MR::setClippingRangeIncludeShadow(LiveActor* actor, TVec3f* centre, f32 radius) {
    const Shadow shadow(actor);
    *centre = (actor->mPosition + shadow.point) * 0.5f;
    setClippingTypeSphere(actor, radius + centre->distance(actor->mPosition), centre);
}
