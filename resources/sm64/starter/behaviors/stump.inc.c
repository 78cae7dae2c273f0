#include "../models.h"

#define STUMP_REACH 2200.0f
#define STUMP_INTERVAL 50
#define HOPPER_LIFE 240

void bhv_hills_stump_loop(void) {
    if (o->oDistanceToMario < STUMP_REACH && o->oTimer % STUMP_INTERVAL == 10
        && o->oHillsStumpHoppers < o->oBhvParams2ndByte) {
        spawn_object_relative(0, 0, 100, 0, o, MODEL_HILLS_HOPPER, bhvHillsHopper);
        o->oHillsStumpHoppers++;
    }
}

void bhv_hills_hopper_loop(void) {
    cur_obj_update_floor_and_walls();
    if (o->oMoveFlags & OBJ_MOVE_MASK_ON_GROUND) {
        o->oMoveAngleYaw += 0x2000;
        o->oVelY = 22.0f + random_float() * 10.0f;
    }
    cur_obj_move_standard(78);

    if ((o->oInteractStatus & INT_STATUS_WAS_ATTACKED) || o->oTimer > HOPPER_LIFE) {
        o->parentObj->oHillsStumpHoppers--;
        obj_mark_for_deletion(o);
    }
    o->oInteractStatus = 0;
}
