#define OBJECT_FIELDS_INDEX_DIRECTLY
#include "sm64.h"

void bhv_mario_update(void), bhv_hopper_loop(void), bhv_roller_loop(void), bhv_singer_loop(void);
extern const struct Animation *const hopper_anims[];

/* A checkout spells out its own commands, and these are not the game's bytes. */
#define BEGIN(list) \
    0xEE000000
#define BREAK() 0xEE000001

const BehaviorScript bhvMario[] = { BEGIN(OBJ_LIST_PLAYER), BEGIN_LOOP(), CALL_NATIVE(bhv_mario_update), END_LOOP() };

const BehaviorScript bhvHopper[] = {
    BEGIN(OBJ_LIST_GENACTOR),
    OR_INT(oFlags, OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE),
    LOAD_ANIMATIONS(oAnimations, hopper_anims),
    ANIMATE(0),
#ifdef HOPPERS_ARE_QUICK
    SET_INT(oHopperHops, 100),
#endif
    BEGIN_LOOP(), CALL_NATIVE(bhv_hopper_loop), END_LOOP(),
};

const BehaviorScript bhvRoller[] = { BEGIN(OBJ_LIST_DEFAULT), BEGIN_LOOP(), CALL_NATIVE(bhv_roller_loop), END_LOOP() };
const BehaviorScript bhvSinger[] = { BEGIN(OBJ_LIST_DEFAULT), BEGIN_LOOP(), CALL_NATIVE(bhv_singer_loop), END_LOOP() };
const BehaviorScript bhvHopperStatue[] = { BEGIN(OBJ_LIST_DEFAULT), BREAK() };
