// Calls each family of engine functions once, and keeps what they answer.
#include "Game/LiveActor/ActorStateBase.hpp"
#include "Game/Util.hpp"

class Probe : public LiveActor {
public:
    Probe(const char* name) : LiveActor(name) {}

    void init(const JMapInfoIter& row) override;
    void countOn() { mOns++; }
    void countOff() { mOffs++; }
    void exeDance();
    void exeRest();

    TVec3f mHit, mNormal, mFront, mPoint;
    bool mHitsOwnGround = false, mHitsUpward = true, mFlagArgument = false;
    s32 mOns = 0, mOffs = 0, mDanced = 0, mArgument = 0, mPointArgument = 0;
    f32 mEased = 0, mAbsent = 0;
};

namespace NrvProbe {
NEW_NERVE(Dance, Probe, Dance);
NERVE(Rest);
INIT_NERVE_NEW(Rest, Probe, exeRest);
} // namespace NrvProbe

void Probe::init(const JMapInfoIter& row) {
    MR::initDefaultPos(this, row);
    initModelManagerWithAnm("Probe", nullptr, false);
    MR::connectToSceneNpc(this);
    MR::calcFrontVec(&mFront, this);
    MR::getJMapInfoArg0WithInit(row, &mArgument);
    MR::getJMapInfoArg0WithInit(row, &mFlagArgument);
    MR::getJMapInfoArg7WithInit(row, &mAbsent);
    if (MR::useStageSwitchReadA(this, row))
        MR::listenStageSwitchOnOffA(this, MR::Functor(this, &Probe::countOn),
                                    MR::Functor(this, &Probe::countOff));
    if (MR::isConnectedWithRail(row)) {
        initRailRider(row);
        MR::calcRailPointPos(&mPoint, this, 1);
        MR::getNextRailPointArg0NoInit(this, &mPointArgument);
    }
    MR::initShadowVolumeSphere(this, 30.0f);
    MR::invalidateClipping(this);
    initNerve(GET_NERVE(Probe, Dance));
    appear();
}

void Probe::exeDance() {
    if (MR::isFirstStep(this)) {
        MR::startBck(this, "Dance", nullptr);
        MR::emitEffect(this, "Sparkle");
        Triangle triangle;
        mHitsOwnGround = MR::getFirstPolyOnLineToMap(&mHit, &triangle, mPosition, TVec3f(0, -1000, 0));
        mNormal = *triangle.getNormal(0);
        mHitsUpward = MR::isExistMapCollision(mPosition, TVec3f(0, 1000, 0));
    }
    mDanced = getNerveStep();
    mEased = MR::calcNerveEaseInOutValue(this, 60, 0.0f, 10.0f);
    MR::setNerveAtBckStopped(this, GET_NERVE(Probe, Rest));
}

void Probe::exeRest() {}

// Turns its switch on for frames 2 and 3.
class Blinker : public LiveActor {
public:
    Blinker(const char* name) : LiveActor(name) {}

    void init(const JMapInfoIter& row) override {
        MR::connectToSceneMapObjMovement(this);
        MR::needStageSwitchWriteA(this, row);
        MR::invalidateClipping(this);
        appear();
    }
    void control() override { ++mFrame == 2 || mFrame == 3 ? MR::onSwitchA(this) : MR::offSwitchA(this); }

    s32 mFrame = 0;
};

// Falls on to whatever is below, and can be carried and thrown.
class Crate : public LiveActor {
public:
    Crate(const char* name) : LiveActor(name) {}

    void init(const JMapInfoIter& row) override {
        MR::initDefaultPos(this, row);
        initModelManagerWithAnm("Crate", nullptr, false);
        MR::connectToSceneMapObj(this);
        initHitSensor(1);
        MR::addHitSensorMapObj(this, "body", 4, 45.0f, TVec3f(0.0f, 35.0f, 0.0f));
        initBinder(30.0f, 30.0f, 0);
        MR::invalidateClipping(this);
        appear();
    }
    void control() override {
        mBaseHeight = getBaseMtx()[1][3];
        mIsTaken = MR::getTaken(this);
        if (mIsTaken)
            return MR::zeroVelocity(this);
        MR::reboundVelocityFromCollision(this);
        MR::addVelocityToGravity(this, 2.0f);
    }
    bool receiveMsgTake(HitSensor*, HitSensor*) override { return true; }
    bool receiveMsgThrow(HitSensor*, HitSensor*) override {
        MR::getPlayerThrowVec(&mVelocity);
        mVelocity *= 20;
        return true;
    }

    bool mIsTaken = false;
    f32 mBaseHeight = 0;
};
