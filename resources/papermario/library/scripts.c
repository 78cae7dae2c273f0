// The scripts and data that every map shares. A map's own definition of one of them wins.
#include "common.h"

#define SHARED __attribute__((weak))

DioramaCallable OnDefeatEnemy, DioramaEnterPartner, DioramaFollowPlayer;

// The game's plays an animation, which the preview does not show.
SHARED EvtScript EnemyNpcHit = { Return End };

SHARED EvtScript EnemyNpcDefeat = {
    Call(GetBattleOutcome, LVar0)
    IfEq(LVar0, OUTCOME_PLAYER_FLED)
        Call(OnPlayerFled, false)
        Return
    EndIf
    Call(DoNpcDefeat)
    End
};

SHARED EvtScript EVS_NpcDefeat = { Call(OnDefeatEnemy) Return End };

// For an enemy whose drops lack NPC_DROP_FLAG_80.
SHARED EnemyDrops DefaultEnemyDrops = { 0x80, 10, { { ITEM_MUSHROOM, 50, -1 } } };

// The player neither walks in nor leaves. LVar0 holds the script that binds the map's exits.
SHARED EvtScript EnterWalk = { Exec(LVar0) Return End };
SHARED EvtScript ExitWalk = { Return End };

EvtScript DioramaPartnerEnters = { Call(DioramaEnterPartner) Return End };
EvtScript DioramaPartnerFollows = { Call(DioramaFollowPlayer) Return End };
