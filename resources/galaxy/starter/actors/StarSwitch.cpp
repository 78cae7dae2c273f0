// A button that turns on its SW_A when the player lands on it, or spins beside it.
#include "Game/LiveActor/HitSensor.hpp"
#include "Game/LiveActor/LiveActor.hpp"
#include "Game/LiveActor/Nerve.hpp"
#include "Game/Util.hpp"

class StarSwitch : public LiveActor {
public:
    StarSwitch(const char* pName) : LiveActor(pName) {}

    virtual void init(const JMapInfoIter& rIter);
    virtual void attackSensor(HitSensor* pOwn, HitSensor* pOther);
    virtual bool receiveMsgPlayerAttack(u32 msg, HitSensor* pSender, HitSensor* pReceiver);

    void exePressed();
};

namespace {
NERVE_DECL_NULL(Ready);
INIT_NERVE(Ready);
NEW_NERVE(Pressed, StarSwitch, Pressed);
} // namespace

void StarSwitch::init(const JMapInfoIter& rIter) {
    MR::initDefaultPos(this, rIter);
    initModelManagerWithAnm("StarSwitch", nullptr, false);
    MR::connectToSceneMapObj(this);
    initHitSensor(1);
    MR::addHitSensorMapObj(this, "body", 8, 80.0f, TVec3f(0.0f, 20.0f, 0.0f));
    MR::useStageSwitchWriteA(this, rIter);
    initNerve(&Ready::sInstance);
    makeActorAppeared();
}

void StarSwitch::attackSensor(HitSensor* pOwn, HitSensor* pOther) {
    if (MR::isSensorPlayer(pOther))
        MR::sendMsgPush(pOther, pOwn);
}

bool StarSwitch::receiveMsgPlayerAttack(u32, HitSensor*, HitSensor*) {
    return MR::trySetNerve(this, &Pressed::sInstance);
}

void StarSwitch::exePressed() {
    if (MR::isFirstStep(this)) {
        MR::startSound(this, "SE_OJ_SWITCH_ON");
        MR::invalidateHitSensors(this);
        if (MR::isValidSwitchA(this))
            MR::onSwitchA(this);
    }
    mScale.y = MR::calcNerveValue(this, 6, 1.0f, 0.3f);
}
