// plugins/galaxy/runtime/guest.h mirrors the layouts of these classes.
#pragma once

class NameObj {
public:
    NameObj(const char* name) : mName(name) { Preview::addObject(this); }
    virtual ~NameObj() { Preview::stop("the scene still holds this object, so it must not be destroyed"); }

    virtual void init(const JMapInfoIter&) {}
    virtual void initAfterPlacement() {}
    virtual void movement() {}
    virtual void draw() const {}
    virtual void calcAnim() {}
    virtual void calcViewAndEntry() {}

    void initWithoutIter() { init(JMapInfoIter()); }
    void setName(const char* name) { mName = name; }
    const char* getName() const { return mName; }

    /// The preview has taken it out of play, so its code must not run.
    bool isStoppedByPreview() const { return mFlag & 0x8000; }

    const char* mName;
    u16 mFlag = 0;
    s16 mExecutorIdx = -1;
};

struct LiveActorFlag {
    bool mIsDead = true;
    bool mIsStoppedAnim = false;
    bool mIsNoCalcAnim = false;
    bool mIsNoCalcView = false;
    bool mIsHiddenModel = false;
    bool mIsNoBind = true;
    bool mIsCalcGravity = false;
    bool mIsClipped = false;
    bool mIsInvalidClipping = false;
};

class LiveActor : public NameObj {
public:
    LiveActor(const char* name);

    void movement() override;
    void calcAnim() override;
    virtual void appear() { makeActorAppeared(); }
    virtual void makeActorAppeared();
    virtual void kill() { makeActorDead(); }
    virtual void makeActorDead();
    virtual bool receiveMessage(u32 message, HitSensor* sender, HitSensor* receiver);
    virtual MtxPtr getBaseMtx() const { return (MtxPtr)mModelManager; }
    virtual MtxPtr getTakingMtx() const { return getBaseMtx(); }
    virtual void startClipped();
    virtual void endClipped();
    virtual void control() {}
    virtual void calcAndSetBaseMtx();
    virtual void updateHitSensor(HitSensor*) {}
    virtual void attackSensor(HitSensor*, HitSensor*) {}
    virtual bool receiveMsgPush(HitSensor*, HitSensor*) { return false; }
    virtual bool receiveMsgPlayerAttack(u32, HitSensor*, HitSensor*) { return false; }
    virtual bool receiveMsgEnemyAttack(u32, HitSensor*, HitSensor*) { return false; }
    virtual bool receiveMsgTake(HitSensor*, HitSensor*) { return false; }
    virtual bool receiveMsgTaken(HitSensor*, HitSensor*) { return false; }
    virtual bool receiveMsgThrow(HitSensor*, HitSensor*) { return false; }
    virtual bool receiveMsgApart(HitSensor* sender, HitSensor* receiver);
    virtual bool receiveOtherMsg(u32, HitSensor*, HitSensor*) { return false; }

    void setNerve(const Nerve* next) { Preview::needSpine(mSpine).setNerve(next); }
    bool isNerve(const Nerve* nerve) const { return Preview::needSpine(mSpine).getCurrentNerve() == nerve; }
    s32 getNerveStep() const { return Preview::needSpine(mSpine).mStep; }
    HitSensor* getSensor(const char* name) const;
    Binder* getBinder() const { return mBinder; }
    HitSensorKeeper* getSensorKeeper() const { return mSensorKeeper; }
    void calcAnmMtx();
    void updateBinder();

    void initModelManagerWithAnm(const char* model, const char* animations, bool);
    void initNerve(const Nerve* first) { mSpine = new Spine(this, first); }
    void initHitSensor(int count);
    void initBinder(f32 radius, f32 offsetY, u32 planes);
    void initRailRider(const JMapInfoIter&);
    void initStageSwitch(const JMapInfoIter&);
    void initEffectKeeper(int, const char*, bool) {}
    void initSound(int, bool) {}
    void initShadowControllerList(u32) {}

    TVec3f mPosition{0, 0, 0};
    TVec3f mRotation{0, 0, 0};
    TVec3f mScale{1, 1, 1};
    TVec3f mVelocity{0, 0, 0};
    TVec3f mGravity{0, -1, 0};
    ModelManager* mModelManager = nullptr;
    class ActorAnimKeeper* mAnimKeeper = nullptr;
    Spine* mSpine = nullptr;
    HitSensorKeeper* mSensorKeeper = nullptr;
    Binder* mBinder = nullptr;
    RailRider* mRailRider = nullptr;
    class EffectKeeper* mEffectKeeper = nullptr;
    class AudAnmSoundObject* mSoundObject = nullptr;
    LiveActorFlag mFlag;
    class ShadowControllerList* mShadowControllerList = nullptr;
    CollisionParts* mCollisionParts = nullptr;
    StageSwitchCtrl* mStageSwitchCtrl = nullptr;
    class StarPointerTarget* mStarPointerTarget = nullptr;
    class ActorLightCtrl* mActorLightCtrl = nullptr;
    class ActorPadAndCameraCtrl* mCameraCtrl = nullptr;

    // The preview's own.
    s32 mPreviewIndex;
    MsgSharedGroup* mPreviewGroup = nullptr;
};

namespace MR {
inline bool isDead(const LiveActor* actor) { return actor->mFlag.mIsDead; }
inline bool isClipped(const LiveActor* actor) { return actor->mFlag.mIsClipped; }
inline bool isInvalidClipping(const LiveActor* actor) { return actor->mFlag.mIsInvalidClipping; }
void initDefaultPos(LiveActor*, const JMapInfoIter&);
void resetPosition(LiveActor*);
inline void resetPosition(LiveActor* actor, const TVec3f& position) {
    actor->mPosition = position;
    resetPosition(actor);
}

void invalidateClipping(LiveActor*);
void validateClipping(LiveActor*);
inline void setClippingTypeSphere(LiveActor* actor, f32 radius, const TVec3f* centre = nullptr) {
    Preview::setClippingSphere(actor, radius, centre);
}
inline void setClippingFar50m(LiveActor* actor) { Preview::setClippingFar(actor, 5000); }
inline void setClippingFar100m(LiveActor* actor) { Preview::setClippingFar(actor, 10000); }
inline void setClippingFar200m(LiveActor* actor) { Preview::setClippingFar(actor, 20000); }
inline void setClippingFar300m(LiveActor* actor) { Preview::setClippingFar(actor, 30000); }
inline void setClippingFarMax(LiveActor* actor) { Preview::setClippingFar(actor, 800000); }
}
