// A platform that goes to and fro on its rail, at the speed in Obj_arg0. If it has an SW_A, it waits for
// that. Its collision is the mesh or KCL named RailPlatform.
#include "Game/LiveActor/LiveActor.hpp"
#include "Game/LiveActor/Nerve.hpp"
#include "Game/Util.hpp"

class RailPlatform : public LiveActor {
public:
    RailPlatform(const char* pName) : LiveActor(pName), mSpeed(6.0f) {}

    virtual void init(const JMapInfoIter& rIter);

    void exeRest();
    void exeTravel();

private:
    f32 mSpeed;
};

namespace {
NEW_NERVE(Rest, RailPlatform, Rest);
NEW_NERVE(Travel, RailPlatform, Travel);
} // namespace

void RailPlatform::init(const JMapInfoIter& rIter) {
    MR::initDefaultPos(this, rIter);
    MR::getJMapInfoArg0NoInit(rIter, &mSpeed);
    if (MR::isConnectedWithRail(rIter)) {
        initRailRider(rIter);
        MR::moveCoordAndTransToNearestRailPos(this);
    }
    initModelManagerWithAnm("RailPlatform", nullptr, false);
    MR::connectToSceneCollisionMapObj(this);
    initHitSensor(1);
    MR::initCollisionParts(this, "RailPlatform", MR::addBodyMessageSensorMapObj(this), nullptr);
    MR::useStageSwitchReadA(this, rIter);
    MR::invalidateClipping(this);
    initNerve(&Rest::sInstance);
    makeActorAppeared();
}

void RailPlatform::exeRest() {
    bool isPowered = !MR::isValidSwitchA(this) || MR::isOnSwitchA(this);
    if (MR::isExistRail(this) && isPowered && MR::isGreaterStep(this, 120))
        setNerve(&Travel::sInstance);
}

void RailPlatform::exeTravel() {
    MR::moveCoordAndFollowTrans(this, MR::calcNerveEaseInOutValue(this, 40, 0.0f, mSpeed));
    if (MR::isRailReachedGoal(this)) {
        MR::reverseRailDirection(this);
        setNerve(&Rest::sInstance);
    }
}
