// An enemy that wanders round its planet and chases the player. A spin stuns it; a stomp flattens it, and
// turns on its SW_DEAD.
#include "Game/LiveActor/HitSensor.hpp"
#include "Game/LiveActor/LiveActor.hpp"
#include "Game/LiveActor/Nerve.hpp"
#include "Game/Util.hpp"

class Scuttler : public LiveActor {
public:
    Scuttler(const char* pName) : LiveActor(pName), mFront(0.0f, 0.0f, 1.0f), mHeading(0.0f, 0.0f, 1.0f) {}

    virtual void init(const JMapInfoIter& rIter);
    virtual void calcAndSetBaseMtx();
    virtual void attackSensor(HitSensor* pOwn, HitSensor* pOther);
    virtual bool receiveMsgPlayerAttack(u32 msg, HitSensor* pSender, HitSensor* pReceiver);

    void exeWander();
    void exeNotice();
    void exeChase();
    void exeStunned();
    void exeFlattened();

private:
    void walk(const TVec3f& rToward, f32 acceleration, f32 turnDegrees);

    TVec3f mFront;
    TVec3f mHeading;
};

namespace {
const f32 sSight = 600.0f;
const f32 sWanderPush = 0.25f;
const f32 sChasePush = 0.8f;

NEW_NERVE(Wander, Scuttler, Wander);
NEW_NERVE(Notice, Scuttler, Notice);
NEW_NERVE(Chase, Scuttler, Chase);
NEW_NERVE(Stunned, Scuttler, Stunned);
NEW_NERVE(Flattened, Scuttler, Flattened);
} // namespace

void Scuttler::init(const JMapInfoIter& rIter) {
    MR::initDefaultPos(this, rIter);
    initModelManagerWithAnm("Scuttler", nullptr, false);
    MR::calcFrontVec(&mFront, this);
    MR::connectToSceneEnemy(this);
    initHitSensor(1);
    MR::addHitSensorEnemy(this, "body", 8, 70.0f, TVec3f(0.0f, 55.0f, 0.0f));
    initBinder(50.0f, 50.0f, 0);
    MR::onCalcGravity(this);
    MR::useStageSwitchWriteDead(this, rIter);
    initNerve(&Wander::sInstance);
    makeActorAppeared();
}

// It stands upright on whichever side of the planet it is.
void Scuttler::calcAndSetBaseMtx() {
    TPos3f mtx;
    MR::calcMtxFromGravityAndZAxis(&mtx, this, mGravity, mFront);
    MR::setBaseTRMtx(this, mtx);
}

void Scuttler::attackSensor(HitSensor* pOwn, HitSensor* pOther) {
    if (!MR::isSensorPlayer(pOther) || isNerve(&Flattened::sInstance))
        return;
    if (isNerve(&Stunned::sInstance) || !MR::sendMsgEnemyAttack(pOther, pOwn))
        MR::sendMsgPush(pOther, pOwn);
}

bool Scuttler::receiveMsgPlayerAttack(u32 msg, HitSensor* pSender, HitSensor* pReceiver) {
    if (MR::isMsgPlayerTrample(msg) || MR::isMsgPlayerHipDrop(msg)) {
        setNerve(&Flattened::sInstance);
        return true;
    }
    if (!MR::isMsgPlayerSpinAttack(msg))
        return false;
    MR::setVelocityJump(this, 16.0f);
    MR::addVelocityMoveToDirection(this, pReceiver->mPosition - pSender->mPosition, 14.0f);
    setNerve(&Stunned::sInstance);
    return true;
}

void Scuttler::walk(const TVec3f& rToward, f32 acceleration, f32 turnDegrees) {
    MR::turnDirectionDegree(this, &mFront, rToward, turnDegrees);
    MR::addVelocityMoveToDirection(this, mFront, acceleration);
    MR::reboundVelocityFromCollision(this, 0.0f, 0.0f, 1.0f);
    MR::applyVelocityDampAndGravity(this, 1.2f, 0.85f, 0.92f, 1.0f, 0.1f);
}

void Scuttler::exeWander() {
    if (MR::isIntervalStep(this, 120))
        MR::rotateVecDegree(&mHeading, mFront, mGravity, MR::getRandom(-150.0f, 150.0f));
    walk(mHeading, sWanderPush, 2.0f);
    if (MR::isNearPlayer(this, sSight))
        setNerve(&Notice::sInstance);
}

void Scuttler::exeNotice() {
    if (MR::isFirstStep(this)) {
        MR::startSound(this, "SE_EM_SCUTTLER_NOTICE");
        MR::setVelocityJump(this, 14.0f);
    }
    walk(*MR::getPlayerPos() - mPosition, 0.0f, 10.0f);
    MR::setNerveAtStep(this, &Chase::sInstance, 35);
}

void Scuttler::exeChase() {
    walk(*MR::getPlayerPos() - mPosition, sChasePush, 2.5f);
    if (!MR::isNearPlayer(this, sSight * 1.5f))
        setNerve(&Wander::sInstance);
}

void Scuttler::exeStunned() {
    MR::rotateVecDegree(&mFront, mGravity, MR::calcNerveValue(this, 150, 20.0f, 0.0f));
    walk(mFront, 0.0f, 1.0f);
    MR::setNerveAtStep(this, &Wander::sInstance, 150);
}

void Scuttler::exeFlattened() {
    if (MR::isFirstStep(this)) {
        MR::startSound(this, "SE_EM_SCUTTLER_STOMPED");
        MR::invalidateHitSensors(this);
        MR::zeroVelocity(this);
    }
    mScale.y = MR::calcNerveEaseOutValue(this, 8, 1.0f, 0.2f);
    if (!MR::isStep(this, 40))
        return;
    MR::emitEffect(this, "Death");
    if (MR::isValidSwitchDead(this))
        MR::onSwitchDead(this);
    kill();
}
