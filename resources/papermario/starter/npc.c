#include "glade.h"

#include "world/common/enemy/ai/GuardAI.inc.c"
#include "world/common/enemy/ai/PatrolNoAttackAI.inc.c"

EvtScript N(EVS_NpcInteract_Gardener) = {
    IfFalse(MF_GateOpen)
        Call(SpeakToPlayer, NPC_SELF, 0, 0, 0, Ref("The blue switch opens my garden. Mind the beetle!"))
    Else
        Call(SpeakToPlayer, NPC_SELF, 0, 0, 0, Ref("Whatever is in the chest is yours."))
    EndIf
    Return
    End
};

NpcSettings N(NpcSettings_Gardener) = {
    .height = 34,
    .radius = 26,
    .level = 99,
    .onInteract = &N(EVS_NpcInteract_Gardener),
};

MobileAISettings N(AISettings_Beetle) = {
    .moveSpeed = 1.5f,
    .moveTime = 40,
    .waitTime = 25,
    .alertRadius = 70.0f,
    .playerSearchInterval = 2,
    .chaseSpeed = 2.8f,
    .chaseTurnRate = 40,
    .chaseUpdateInterval = 3,
    .chaseRadius = 90.0f,
    .unk_AI_2C = 1,
};

EvtScript N(EVS_NpcAI_Beetle) = {
    Call(BasicAI_Main, Ref(N(AISettings_Beetle)))
    Return
    End
};

NpcSettings N(NpcSettings_Beetle) = {
    .height = 22,
    .radius = 24,
    .level = 5,
    .ai = &N(EVS_NpcAI_Beetle),
    .onHit = &EnemyNpcHit,
    .onDefeat = &EnemyNpcDefeat,
    .actionFlags = AI_ACTION_JUMP_WHEN_SEE_PLAYER,
};

MobileAISettings N(AISettings_Scout) = {
    .moveSpeed = 2.2f,
    .moveTime = 30,
    .waitTime = 15,
    .alertRadius = 55.0f,
    .playerSearchInterval = 2,
    .chaseSpeed = 3.2f,
    .chaseTurnRate = 40,
    .chaseUpdateInterval = 3,
    .chaseRadius = 70.0f,
    .unk_AI_2C = 1,
};

EvtScript N(EVS_NpcAI_Scout) = {
    Call(N(PatrolNoAttackAI_Main), Ref(N(AISettings_Scout)))
    Return
    End
};

NpcSettings N(NpcSettings_Scout) = {
    .height = 28,
    .radius = 22,
    .level = 7,
    .ai = &N(EVS_NpcAI_Scout),
    .onHit = &EnemyNpcHit,
    .onDefeat = &EnemyNpcDefeat,
    .actionFlags = AI_ACTION_JUMP_WHEN_SEE_PLAYER,
};

GuardAISettings N(AISettings_Sentry) = {
    .playerSearchInterval = 4,
    .chaseSpeed = 3.0f,
    .chaseTurnRate = 30,
    .chaseUpdateInterval = 4,
    .chaseRadius = 65.0f,
    .chaseOffsetDist = 15.0f,
    .unk_AI_20 = 1,
};

EvtScript N(EVS_NpcAI_Sentry) = {
    Call(N(GuardAI_Main), Ref(N(AISettings_Sentry)))
    Return
    End
};

NpcSettings N(NpcSettings_Sentry) = {
    .height = 38,
    .radius = 26,
    .level = 9,
    .ai = &N(EVS_NpcAI_Sentry),
    .onHit = &EnemyNpcHit,
    .onDefeat = &EnemyNpcDefeat,
    .actionFlags = AI_ACTION_JUMP_WHEN_SEE_PLAYER,
};

NpcData N(NpcData_Gardener) = {
    .id = NPC_Gardener,
    .pos = { -270.0f, 0.0f, -30.0f },
    .yaw = 270,
    .settings = &N(NpcSettings_Gardener),
    .flags = COMMON_PASSIVE_FLAGS,
    .drops = NO_DROPS,
};

NpcData N(NpcData_Beetle) = {
    .id = NPC_Beetle,
    .pos = { -140.0f, 0.0f, 80.0f },
    .yaw = 270,
    .territory = {
        .wander = {
            .isFlying = false,
            .moveSpeedOverride = NO_OVERRIDE_MOVEMENT_SPEED,
            .wanderShape = SHAPE_CYLINDER,
            .centerPos = { -140, 0, 80 },
            .wanderSize = { 40 },
            .detectShape = SHAPE_CYLINDER,
            .detectPos = { -140, 0, 80 },
            .detectSize = { 110 },
        }
    },
    .settings = &N(NpcSettings_Beetle),
    .flags = ENEMY_FLAG_IGNORE_ENTITY_COLLISION,
    .drops = NO_DROPS,
};

NpcData N(NpcData_Scout) = {
    .id = NPC_Scout,
    .pos = { 60.0f, 0.0f, 50.0f },
    .yaw = 270,
    .territory = {
        .patrol = {
            .isFlying = false,
            .moveSpeedOverride = NO_OVERRIDE_MOVEMENT_SPEED,
            .numPoints = 4,
            .points = {
                { 40, 0, 50 },
                { 190, 0, 40 },
                { 200, 0, 125 },
                { 50, 0, 120 },
            },
            .detectShape = SHAPE_RECT,
            .detectPos = { 120, 0, 75 },
            .detectSize = { 120, 80 },
        }
    },
    .settings = &N(NpcSettings_Scout),
    .flags = ENEMY_FLAG_IGNORE_ENTITY_COLLISION,
    .drops = NO_DROPS,
};

NpcData N(NpcData_Sentry) = {
    .id = NPC_Sentry,
    .pos = { 350.0f, 0.0f, 40.0f },
    .yaw = 270,
    .territory = {
        .wander = {
            .isFlying = false,
            .moveSpeedOverride = NO_OVERRIDE_MOVEMENT_SPEED,
            .wanderShape = SHAPE_CYLINDER,
            .centerPos = { 350, 0, 40 },
            .wanderSize = { 270 }, // for a guard, its yaw
            .detectShape = SHAPE_CYLINDER,
            .detectPos = { 340, 0, 50 },
            .detectSize = { 85 },
        }
    },
    .settings = &N(NpcSettings_Sentry),
    .flags = ENEMY_FLAG_IGNORE_ENTITY_COLLISION,
    .drops = NO_DROPS,
};

NpcGroupList N(DefaultNPCs) = {
    NPC_GROUP(N(NpcData_Gardener)),
    NPC_GROUP(N(NpcData_Beetle), 0x0001),
    NPC_GROUP(N(NpcData_Scout), 0x0002),
    NPC_GROUP(N(NpcData_Sentry), 0x0003),
    {}
};
