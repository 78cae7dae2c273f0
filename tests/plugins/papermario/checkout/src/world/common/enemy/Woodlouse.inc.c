#include "sprite/npc/Woodlouse.h"

API_CALLABLE(N(Crawl)) {
    Npc* npc = get_npc_unsafe(script->owner2.npcID);

    npc->curAnim = ANIM_Woodlouse_Crawl;
    npc->pos.z += stride_of(script->owner1.enemy->npcSettings->level) * 0.25f;
    return ApiStatus_BLOCK;
}

EvtScript N(EVS_Crawl) = {
    Call(N(Crawl))
    Return
    End
};

NpcSettings N(NpcSettings_Woodlouse) = { .height = 10, .radius = 20, .level = ACTOR_LEVEL_WOODLOUSE, .ai = &N(EVS_Crawl) };
