// The actors that need no source: the player and the gravity fields.
namespace {
Preview::Player sPlayer;
HitSensor* sMessageSensor;

class PlayerActor : public LiveActor {
public:
    PlayerActor(f32 radius, f32 height) : LiveActor("Mario") {
        initModelManagerWithAnm("Mario", nullptr, false);
        initHitSensor(1);
        MR::addHitSensor(this, "body", ATYPE_PLAYER, 32, radius, TVec3f(0, height, 0));
        MR::invalidateClipping(this);
        makeActorAppeared();
    }
    bool receiveMessage(u32 message, HitSensor* sender, HitSensor* receiver) override {
        return message == ACTMES_APART ? receiveMsgApart(sender, receiver)
                                       : Preview::messagePlayer(message, sender);
    }
    MtxPtr getTakingMtx() const override { return sPlayer.hands; }
};

/// Hosts the system's sensor, and that of ground that has no class.
class Nobody : public LiveActor {
public:
    Nobody() : LiveActor("system") {}
};
} // namespace

class GlobalGravityObj : public LiveActor {
public:
    GlobalGravityObj(const char* name) : LiveActor(name) {}

    void init(const JMapInfoIter& placement) override {
        mPlacement = placement;
        MR::initDefaultPos(this, placement);
        if (MR::useStageSwitchReadA(this, placement) | MR::useStageSwitchReadB(this, placement))
            MR::connectToSceneMapObjMovement(this);
        MR::invalidateClipping(this);
        makeActorAppeared();
        MR::useStageSwitchSleep(this, placement);
    }
    void makeActorAppeared() override { LiveActor::makeActorAppeared(), movement(); }
    void makeActorDead() override { LiveActor::makeActorDead(), movement(); }
    void movement() override {
        bool waitsForA = MR::isValidSwitchA(this) && !MR::isOnSwitchA(this);
        bool isEndedByB = MR::isValidSwitchB(this) && MR::isOnSwitchB(this);
        Preview::enableGravity(mPlacement, !MR::isDead(this) && !waitsForA && !isEndedByB);
    }

private:
    JMapInfoIter mPlacement;
};

Preview::Player& Preview::player() { return sPlayer; }

HitSensor* MR::getMessageSensor() { return sMessageSensor; }

extern "C" Preview::Player* previewCreatePlayer(f32 radius, f32 height) {
    sPlayer.actor = new PlayerActor(radius, height);
    return &sPlayer;
}

extern "C" HitSensor* previewCreateMessageSensor() {
    return sMessageSensor = new HitSensor(ATYPE_MESSAGE_SENSOR, 0, 0, new Nobody);
}
