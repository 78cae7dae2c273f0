#define BEETLE_SIGHT 450.0f

enum { BEETLE_PATROL, BEETLE_CHARGE, BEETLE_FLATTENED };

static struct ObjectHitbox sHillsBeetleHitbox = {
    /* interactType:      */ INTERACT_BOUNCE_TOP,
    /* downOffset:        */ 0,
    /* damageOrCoinValue: */ 1,
    /* health:            */ 1,
    /* numLootCoins:      */ 1,
    /* radius:            */ 85,
    /* height:            */ 95,
    /* hurtboxRadius:     */ 65,
    /* hurtboxHeight:     */ 70,
};

void bhv_hills_beetle_init(void) {
    obj_set_hitbox(o, &sHillsBeetleHitbox);
}

static void hills_beetle_patrol(void) {
    o->oForwardVel = 5.0f;
    if (cur_obj_lateral_dist_to_home() > o->oBhvParams2ndByte * 100.0f) {
        cur_obj_rotate_yaw_toward(cur_obj_angle_to_home(), 0x500);
    } else if (o->oDistanceToMario < BEETLE_SIGHT) {
        cur_obj_play_sound_2(SOUND_OBJ_GOOMBA_ALERT);
        o->oVelY = 22.0f;
        o->oAction = BEETLE_CHARGE;
    }
}

static void hills_beetle_charge(void) {
    o->oForwardVel = o->oTimer < 12 ? 0.0f : 14.0f;
    cur_obj_rotate_yaw_toward(o->oAngleToMario, 0x600);
    if (o->oTimer > 70) {
        o->oAction = BEETLE_PATROL;
    }
}

static void hills_beetle_flattened(void) {
    o->oForwardVel = 0.0f;
    obj_scale_xyz(o, 1.3f, 0.25f, 1.3f);
    if (o->oTimer == 15) {
        spawn_object(o, MODEL_YELLOW_COIN, bhvYellowCoin);
        obj_mark_for_deletion(o);
    }
}

static void (*sHillsBeetleActions[])(void) = {
    hills_beetle_patrol,
    hills_beetle_charge,
    hills_beetle_flattened,
};

void bhv_hills_beetle_loop(void) {
    cur_obj_update_floor_and_walls();
    cur_obj_call_action_function(sHillsBeetleActions);
    cur_obj_move_standard(-78);

    if (o->oInteractStatus & INT_STATUS_WAS_ATTACKED) {
        cur_obj_play_sound_2(SOUND_OBJ_STOMPED);
        cur_obj_become_intangible();
        o->oAction = BEETLE_FLATTENED;
    }
    o->oInteractStatus = 0;
}
