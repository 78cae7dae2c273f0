#include "wood_01.h"
#include "effects.h"

static void countFrame(void) { evt_set_variable(NULL, MapVar(7), evt_get_variable(NULL, MapVar(7)) + 1); }

API_CALLABLE(N(Measure)) {
    EffectInstance* effect;

    fx_leaves(1.0f, &effect);
    effect->data.leaves->y = 5;
    start_rumble(1, 2);
    add_worker(countFrame);
    evt_set_variable(script, MapVar(1), dist2D(0, 0, 3, 4));
    evt_set_variable(script, MapVar(2), rand_int(5) >= 0);
    evt_set_variable(script, MapVar(3), gPlayerData.coins);
    evt_set_variable(script, MapVar(4), gItemTable[ITEM_ACORN_PIE].sellValue * 100 + gItemTable[ITEM_ACORN_PIE].typeFlags);
    evt_set_variable(script, MapVar(5), gCurrentEncounter.encounterList[1]->enemy[0]->npcID);
    return ApiStatus_DONE2;
}

EvtScript N(EVS_Measure) = {
    Call(N(Measure))
    Remember(6, ITEM_TIN_CUP2 * 10 + EFFECT_LEAVES)
    Return
    End
};
