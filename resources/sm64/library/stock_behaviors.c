/* The game's own scripts that the preview has. Their functions are natives, in plugins/sm64/calls.
   A script of the same name in the user's files takes the place of one here. */

#define DRAWN OR_INT(oFlags, OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE)
#define DRAWN_WITH(flags) OR_INT(oFlags, OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE | (flags))
#define DRIFTING DRAWN_WITH(OBJ_FLAG_MOVE_XZ_USING_FVEL | OBJ_FLAG_MOVE_Y_WITH_TERMINAL_VEL)
#define SPRITE BILLBOARD(), SET_INT(oAnimState, -1)
#define NEXT_PICTURE ADD_INT(oAnimState, 1)
#define SHOW_PICTURES(count) BEGIN_REPEAT(count), NEXT_PICTURE, END_REPEAT()
#define FOREVER(function) BEGIN_LOOP(), CALL_NATIVE(function), END_LOOP()
#define SPIN_FOREVER(function) BEGIN_LOOP(), CALL_NATIVE(function), NEXT_PICTURE, END_LOOP()
#define LIE_FLAT SET_INT(oFaceAnglePitch, 0), SET_INT(oFaceAngleYaw, 0), SET_INT(oFaceAngleRoll, 0)
#define LOOT_PHYSICS SET_OBJ_PHYSICS(30, -400, -70, 1000, 1000, 200, 0, 0)

const BehaviorScript bhvMario[] = {
    BEGIN(OBJ_LIST_PLAYER), SET_HITBOX(37, 160), SET_INT(oIntangibleTimer, 0),
    OR_INT(oFlags, OBJ_FLAG_0100), OR_INT(oUnk94, 1), FOREVER(bhv_mario_update),
};
const BehaviorScript bhvStaticObject[] = { BEGIN(OBJ_LIST_DEFAULT), DRAWN, BREAK() };

/* Places that warps lead to. */
const BehaviorScript bhvSpinAirborneWarp[] = { BREAK() };
const BehaviorScript bhvSpinAirborneCircleWarp[] = { BREAK() };
const BehaviorScript bhvInstantActiveWarp[] = { BREAK() };
const BehaviorScript bhvAirborneWarp[] = { BREAK() };
const BehaviorScript bhvHardAirKnockBackWarp[] = { BREAK() };
const BehaviorScript bhvDeathWarp[] = { BREAK() };
const BehaviorScript bhvFlyingWarp[] = { BREAK() };
const BehaviorScript bhvSwimmingWarp[] = { BREAK() };

/* What an object without OBJ_FLAG_HOLDABLE runs once it is held, dropped or thrown. */
const BehaviorScript bhvCarrySomething3[] = { BEGIN(OBJ_LIST_DEFAULT), BREAK() };
const BehaviorScript bhvCarrySomething4[] = { BEGIN(OBJ_LIST_DEFAULT), BREAK() };
const BehaviorScript bhvCarrySomething5[] = { BEGIN(OBJ_LIST_DEFAULT), BREAK() };

/* Coins. */
const BehaviorScript bhvYellowCoin[] = {
    BEGIN(OBJ_LIST_LEVEL), DRAWN_WITH(OBJ_FLAG_COMPUTE_DIST_TO_MARIO), BILLBOARD(),
    CALL_NATIVE(bhv_yellow_coin_init), FOREVER(bhv_yellow_coin_loop),
};
const BehaviorScript bhvOneCoin[] = {
    BEGIN(OBJ_LIST_LEVEL), SET_INT(oBhvParams2ndByte, 1), GOTO(bhvYellowCoin + 1),
};
const BehaviorScript bhvTemporaryYellowCoin[] = {
    BEGIN(OBJ_LIST_LEVEL), DRAWN, BILLBOARD(), CALL_NATIVE(bhv_yellow_coin_init), FOREVER(bhv_temp_coin_loop),
};
const BehaviorScript bhvCoinFormation[] = {
    BEGIN(OBJ_LIST_SPAWNER), DRAWN_WITH(OBJ_FLAG_COMPUTE_DIST_TO_MARIO),
    CALL_NATIVE(bhv_coin_formation_init), FOREVER(bhv_coin_formation_loop),
};
const BehaviorScript bhvCoinFormationSpawn[] = {
    BEGIN(OBJ_LIST_LEVEL), DRAWN, BILLBOARD(), FOREVER(bhv_coin_formation_spawn_loop),
};
const BehaviorScript bhvSingleCoinGetsSpawned[] = {
    BEGIN(OBJ_LIST_LEVEL), DRAWN, BILLBOARD(), LOOT_PHYSICS,
    CALL_NATIVE(bhv_spawned_coin_init), SPIN_FOREVER(bhv_spawned_coin_loop),
};
const BehaviorScript bhvSpawnedBlueCoin[] = {
    BEGIN(OBJ_LIST_LEVEL), DRAWN, SPRITE, LOOT_PHYSICS, SET_FLOAT(oCoinBaseVelY, 20),
    CALL_NATIVE(bhv_spawned_coin_init), SET_INT(oDamageOrCoinValue, 5), SET_HITBOX(120, 64),
    SPIN_FOREVER(bhv_spawned_coin_loop),
};
const BehaviorScript bhvMovingYellowCoin[] = {
    BEGIN(OBJ_LIST_LEVEL), DRAWN, SPRITE,
    CALL_NATIVE(bhv_moving_yellow_coin_init), SPIN_FOREVER(bhv_moving_yellow_coin_loop),
};
const BehaviorScript bhvBlueCoinJumping[] = {
    BEGIN(OBJ_LIST_GENACTOR), DRAWN_WITH(OBJ_FLAG_COMPUTE_DIST_TO_MARIO | OBJ_FLAG_COMPUTE_ANGLE_TO_MARIO), SPRITE,
    CALL_NATIVE(bhv_blue_coin_sliding_jumping_init), SPIN_FOREVER(bhv_blue_coin_jumping_loop),
};

/* Effects. */
const BehaviorScript bhvGoldenCoinSparkles[] = {
    BEGIN(OBJ_LIST_DEFAULT), DRAWN, DISABLE_RENDERING(),
    BEGIN_REPEAT(3), CALL_NATIVE(bhv_golden_coin_sparkles_loop), END_REPEAT(), DEACTIVATE(),
};
const BehaviorScript bhvCoinSparkles[] = {
    BEGIN(OBJ_LIST_DEFAULT), DRAWN, SPRITE, SET_FLOAT(oGraphYOffset, 25), SHOW_PICTURES(8),
    BEGIN_REPEAT(2), CALL_NATIVE(bhv_coin_sparkles_loop), END_REPEAT(), DEACTIVATE(),
};
const BehaviorScript bhvSparkleSpawn[] = { BEGIN(OBJ_LIST_UNIMPORTANT), DRAWN, FOREVER(bhv_sparkle_spawn_loop) };
const BehaviorScript bhvSparkle[] = { BEGIN(OBJ_LIST_UNIMPORTANT), DRAWN, SPRITE, SHOW_PICTURES(9), DEACTIVATE() };
const BehaviorScript bhvWhitePuffExplosion[] = {
    BEGIN(OBJ_LIST_UNIMPORTANT), DRAWN, BILLBOARD(), FOREVER(bhv_white_puff_exploding_loop),
};
const BehaviorScript bhvBreakBoxTriangle[] = {
    BEGIN(OBJ_LIST_UNIMPORTANT), DRAWN,
    BEGIN_REPEAT(18),
        CALL_NATIVE(cur_obj_move_using_fvel_and_gravity), CALL_NATIVE(cur_obj_rotate_face_angle_using_vel),
    END_REPEAT(), DEACTIVATE(),
};
const BehaviorScript bhvBobombBullyDeathSmoke[] = {
    BEGIN(OBJ_LIST_UNIMPORTANT), DRIFTING, SPRITE,
    CALL_NATIVE(bhv_bobomb_bully_death_smoke_init), DELAY(1), SPIN_FOREVER(bhv_dust_smoke_loop),
};
const BehaviorScript bhvOrangeNumber[] = {
    BEGIN(OBJ_LIST_LEVEL), DRAWN, BILLBOARD(), SET_HOME(),
    CALL_NATIVE(bhv_orange_number_init), FOREVER(bhv_orange_number_loop),
};
const BehaviorScript bhvSoundSpawner[] = {
    BEGIN(OBJ_LIST_UNIMPORTANT), DRAWN, DELAY(3), CALL_NATIVE(bhv_sound_spawner_init), DELAY(30), DEACTIVATE(),
};
const BehaviorScript bhvObjectWaterWave[] = {
    BEGIN(OBJ_LIST_UNIMPORTANT), DRAWN, LIE_FLAT, CALL_NATIVE(bhv_object_water_wave_init), DELAY(6),
    BEGIN_LOOP(),
        CALL_NATIVE(bhv_object_water_wave_loop), NEXT_PICTURE,
        BEGIN_REPEAT(6), CALL_NATIVE(bhv_object_water_wave_loop), END_REPEAT(),
    END_LOOP(),
};
const BehaviorScript bhvObjectBubble[] = {
    BEGIN(OBJ_LIST_UNIMPORTANT), DRIFTING, SPRITE, CALL_NATIVE(bhv_object_bubble_init),
    SET_RANDOM_FLOAT(oVelY, 3, 6), SET_INT_RAND_RSHIFT(oMoveAngleYaw, 0, 0),
    DELAY(1), FOREVER(bhv_object_bubble_loop),
};
const BehaviorScript bhvBubbleSplash[] = {
    BEGIN(OBJ_LIST_DEFAULT), DRAWN, LIE_FLAT, SET_INT(oAnimState, -1),
    CALL_NATIVE(bhv_bubble_splash_init), SHOW_PICTURES(6), DEACTIVATE(),
};

/* Variables that behaviours pass to the sound and save functions. */
Vec3f gGlobalSoundSource;
s16 gCurrSaveFileNum = 1;
