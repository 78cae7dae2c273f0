#include "wood_01.h"

#import "world/common/enemy/Woodlouse.inc.c"
#import "world/common/enemy/Woodlouse.inc.c"
#include "owl_settings.c"

NpcData N(Woodlouse) = {
    .id = 1,
    .settings = &N(NpcSettings_Woodlouse),
    .pos = { 100.0f, 50.0f, -60.0f },
    .flags = ENEMY_FLAG_GRAVITY,
    .animations = { .idle = ANIM_Woodlouse_Idle },
};

NpcData N(Owl) = {
    .id = 6,
    .settings = &N(NpcSettings_Owl),
    .pos = { NPC_DISPOSE_LOCATION },
    .init = &N(EVS_OwlInit),
    .flags = ENEMY_FLAG_PASSIVE,
};

NpcGroupList N(DefaultNPCs) = { NPC_GROUP(N(Woodlouse)), NPC_GROUP(N(Owl)), {} };
