#pragma once

class NameObjGroup : public NameObj {
public:
    NameObjGroup(const char* name, int room) : NameObj(name), _C(room), mObjects(new NameObj*[room]) {}

    void registerObj(NameObj*);
    s32 getObjectCount() const { return mObjectCount; }

    /// How many there is room for.
    s32 _C;
    s32 mObjectCount = 0;
    NameObj** mObjects;
};

class LiveActorGroup : public NameObjGroup {
public:
    LiveActorGroup(const char* name, int room) : NameObjGroup(name, room) {}

    void registerActor(LiveActor* actor) { registerObj(actor); }
    LiveActor* getActor(int index) const { return (LiveActor*)mObjects[index]; }
};

/// Holds one message, which every member gets early in the next frame.
class MsgSharedGroup : public LiveActorGroup {
public:
    MsgSharedGroup(const char* name, int room) : LiveActorGroup(name, room) {}

    void movement() override;
    void sendMsgToGroupMember(u32 message, HitSensor* sender, const char* sensorName) {
        mMessage = message, mSender = sender, mSensorName = sensorName;
    }

private:
    static const u32 NoMessage = 0xFFFFFFFF;
    u32 mMessage = NoMessage;
    HitSensor* mSender = nullptr;
    const char* mSensorName = nullptr;
};

namespace MR {
HitSensor* getMessageSensor();
MsgSharedGroup* joinToGroupArray(LiveActor*, const JMapInfoIter&, const char* name, s32 room);
inline MsgSharedGroup* getGroupFromArray(const LiveActor* actor) { return actor->mPreviewGroup; }
void sendMsgToGroupMember(u32 message, LiveActor*, HitSensor* sender, const char* sensorName);
void sendMsgToAllLiveActor(u32 message, LiveActor* except);
inline bool sendArbitraryMsg(u32 message, HitSensor* receiver, HitSensor* sender) {
    return receiver->receiveMessage(message, sender);
}

#define DIORAMA_SEND(Name, message)                                                                          \
    inline bool sendMsg##Name(HitSensor* to, HitSensor* from) {                                               \
        return to->receiveMessage(ACTMES_##message, from);                                                   \
    }
DIORAMA_SEND(Push, PUSH)
DIORAMA_SEND(Taken, TAKEN)
DIORAMA_SEND(Kick, KICK)
DIORAMA_SEND(Jump, JUMP)
DIORAMA_SEND(TouchJump, TOUCHJUMP)
DIORAMA_SEND(AwayJump, AWAYJUMP)
DIORAMA_SEND(EnemyAttack, ENEMY_ATTACK)
DIORAMA_SEND(EnemyAttackStrong, ENEMY_ATTACK_STRONG)
DIORAMA_SEND(EnemyAttackMaximum, ENEMY_ATTACK_MAXIMUM)
DIORAMA_SEND(EnemyAttackExplosion, ENEMY_ATTACK_EXPLOSION)
DIORAMA_SEND(EnemyAttackFire, ENEMY_ATTACK_FIRERUN)
DIORAMA_SEND(EnemyAttackElectric, ENEMY_ATTACK_ELECTRIC)
DIORAMA_SEND(EnemyAttackFreeze, ENEMY_ATTACK_FREEZE)
DIORAMA_SEND(EnemyAttackFlip, ENEMY_ATTACK_FLIP)
DIORAMA_SEND(EnemyAttackFlipWeak, ENEMY_ATTACK_FLIP_WEAK)
DIORAMA_SEND(EnemyAttackFlipJump, ENEMY_ATTACK_FLIP_JUMP)
DIORAMA_SEND(EnemyAttackFlipRot, ENEMY_ATTACK_FLIP_ROT)
DIORAMA_SEND(ToEnemyAttackBlow, TO_ENEMY_ATTACK_BLOW)
DIORAMA_SEND(ToEnemyAttackTrample, TO_ENEMY_ATTACK_TRAMPLE)

#define DIORAMA_IS(Name, message)                                                                            \
    inline bool isMsg##Name(u32 received) { return received == ACTMES_##message; }
DIORAMA_IS(PlayerSpinAttack, PLAYER_PUNCH)
DIORAMA_IS(PlayerTrample, PLAYER_TRAMPLE)
DIORAMA_IS(PlayerHipDrop, PLAYER_HIP_DROP)
DIORAMA_IS(PlayerHipDropFloor, PLAYER_HIP_DROP_FLOOR)
DIORAMA_IS(PlayerUpperPunch, PLAYER_UPPER_PUNCH)
DIORAMA_IS(PlayerKick, KICK)
DIORAMA_IS(JetTurtleAttack, JET_TURTLE_ATTACK)
DIORAMA_IS(FireBallAttack, FIREBALL_ATTACK)
DIORAMA_IS(FreezeAttack, FREEZE_ATTACK)
DIORAMA_IS(InvincibleAttack, INVINCIBLE_ATTACK)
DIORAMA_IS(StarPieceAttack, STAR_PIECE_ATTACK)
DIORAMA_IS(StarPieceReflect, IS_STAR_PIECE_REFLECT)
DIORAMA_IS(LockOnStarPieceShoot, IS_LOCKON_STAR_PIECE_SHOOT)
DIORAMA_IS(EnemyAttack, ENEMY_ATTACK)
DIORAMA_IS(ExplosionAttack, ENEMY_ATTACK_EXPLOSION)
DIORAMA_IS(ToEnemyAttackBlow, TO_ENEMY_ATTACK_BLOW)
DIORAMA_IS(ToEnemyAttackTrample, TO_ENEMY_ATTACK_TRAMPLE)
DIORAMA_IS(ItemGet, ITEM_GET)
DIORAMA_IS(FloorTouch, FLOOR_TOUCH)
DIORAMA_IS(WallTouch, WALL_TOUCH)
DIORAMA_IS(SpinStormRange, SPIN_STORM_RANGE)
DIORAMA_IS(AutoRushBegin, AUTORUSH_BEGIN)
DIORAMA_IS(RushCancel, RUSH_CANCEL)
DIORAMA_IS(UpdateBaseMtx, UPDATE_BASEMTX)
inline bool isMsgPlayerHitAll(u32 m) {
    return isMsgPlayerSpinAttack(m) || isMsgPlayerUpperPunch(m) || isMsgJetTurtleAttack(m) ||
           isMsgFireBallAttack(m) || isMsgFreezeAttack(m) || isMsgInvincibleAttack(m);
}
}
