// The prize. If it has an SW_APPEAR, it stays hidden until that turns on.
#include "Game/LiveActor/HitSensor.hpp"
#include "Game/LiveActor/LiveActor.hpp"
#include "Game/Util.hpp"

class Star : public LiveActor {
public:
    Star(const char* pName) : LiveActor(pName) {}

    virtual void init(const JMapInfoIter& rIter);
    virtual void control() { mRotation.y = mRotation.y < 357.0f ? mRotation.y + 3.0f : 0.0f; }
    virtual void attackSensor(HitSensor* pOwn, HitSensor* pOther);
};

void Star::init(const JMapInfoIter& rIter) {
    MR::initDefaultPos(this, rIter);
    initModelManagerWithAnm("Star", nullptr, false);
    MR::connectToSceneMapObj(this);
    initHitSensor(1);
    MR::addHitSensorMapObj(this, "body", 4, 90.0f, TVec3f(0.0f, 0.0f, 0.0f));
    if (MR::useStageSwitchReadAppear(this, rIter)) {
        MR::syncStageSwitchAppear(this);
        makeActorDead();
    } else {
        makeActorAppeared();
    }
}

void Star::attackSensor(HitSensor*, HitSensor* pOther) {
    if (!MR::isSensorPlayer(pOther))
        return;
    MR::startSound(this, "SE_SY_STAR_GET");
    kill();
}
