// The scripts and data that every map shares. A map's own definition of one of them wins.
#include "common.h"

#define SHARED __attribute__((weak))

DioramaCallable OnDefeatEnemy, DioramaEnterPartner, DioramaFollowPlayer;

#ifdef DIORAMA_CHECKOUT
// The host calls or starts these. The last three stand in for what a file that cannot be compiled defines.
void diorama_begin(MapSettings*, s32 story, s32 entry), diorama_step(void);
void* DioramaHooks[] = { diorama_begin, diorama_step };
EvtScript DioramaMakesNpcs = { Call(MakeNpcs, false, LVar0) Return End };
s32 DioramaNoMapSettings[sizeof(MapSettings) / sizeof(s32)];
NpcSettings DioramaPlainNpc = { .height = 24, .radius = 24 };
#else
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

// The player does not walk in. LVar0 holds the script that binds the map's exits.
SHARED EvtScript EnterWalk = { Exec(LVar0) Return End };
#endif

SHARED EvtScript EVS_NpcDefeat = { Call(OnDefeatEnemy) Return End };

// For an enemy whose drops lack NPC_DROP_FLAG_80.
SHARED EnemyDrops DefaultEnemyDrops = { 0x80, 10, { { ITEM_MUSHROOM, 50, -1 } } };

// The player never leaves the map.
SHARED EvtScript ExitWalk = { Return End };

EvtScript DioramaPartnerEnters = { Call(DioramaEnterPartner) Return End };
EvtScript DioramaPartnerFollows = { Call(DioramaFollowPlayer) Return End };

// The linker leaves out what nothing names, and a user may drop any of these into play.
EntityBlueprint* DioramaStockEntities[] = {
    &Entity_InertYellowBlock, &Entity_InertRedBlock, &Entity_BrickBlock, &Entity_MulticoinBlock,
    &Entity_Hammer1Block, &Entity_Hammer1BlockWideX, &Entity_Hammer1BlockWideZ, &Entity_Hammer1BlockTiny,
    &Entity_Hammer2Block, &Entity_Hammer2BlockWideX, &Entity_Hammer2BlockWideZ, &Entity_Hammer2BlockTiny,
    &Entity_Hammer3Block, &Entity_Hammer3BlockWideX, &Entity_Hammer3BlockWideZ, &Entity_Hammer3BlockTiny,
    &Entity_PushBlock, &Entity_PowBlock, &Entity_BlueWarpPipe, &Entity_GiantChest, &Entity_Chest,
    &Entity_HeartBlock, &Entity_HiddenPanel, &Entity_YellowBlock, &Entity_HiddenYellowBlock, &Entity_RedBlock,
    &Entity_HiddenRedBlock, &Entity_TriggerBlock, &Entity_SavePoint, &Entity_Signpost, &Entity_ScriptSpring,
    &Entity_SimpleSpring, &Entity_SuperBlock, &Entity_UltraBlock, &Entity_RedSwitch, &Entity_BlueSwitch,
    &Entity_HugeBlueSwitch, &Entity_GreenStompSwitch, &Entity_WoodenCrate, &Entity_BoardedFloor,
    &Entity_BombableRock, &Entity_BombableRockWide, &Entity_Padlock, &Entity_PadlockRedFrame,
    &Entity_PadlockRedFace, &Entity_PadlockBlueFace, &Entity_ArrowSign, &Entity_CymbalPlant,
    &Entity_PinkFlower, &Entity_SpinningFlower, &Entity_BellbellPlant, &Entity_TrumpetPlant,
    &Entity_Munchlesia, &Entity_StarBoxLauncher, &Entity_Tweester,
};
