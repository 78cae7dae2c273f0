#include "models.h"

// A fir tree. The player cannot walk through its trunk.
const BehaviorScript bhvHillsTree[] = {
    BEGIN(OBJ_LIST_POLELIKE),
    OR_INT(oFlags, OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE),
    SET_INTERACT_TYPE(INTERACT_IGLOO_BARRIER),
    SET_HITBOX(/*Radius*/ 50, /*Height*/ 400),
    SET_INT(oIntangibleTimer, 0),
    BEGIN_LOOP(),
        SET_INT(oInteractStatus, 0),
    END_LOOP(),
};

// A platform that glides the way it faces, and back. The second parameter byte is how far, in hundreds.
const BehaviorScript bhvHillsFerry[] = {
    BEGIN(OBJ_LIST_SURFACE),
    OR_INT(oFlags, OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE),
    LOAD_COLLISION_DATA(hills_ferry_collision),
    SET_FLOAT(oDrawingDistance, 9000),
    SET_HOME(),
    BEGIN_LOOP(),
        CALL_NATIVE(bhv_hills_ferry_loop),
        CALL_NATIVE(load_object_collision_model),
    END_LOOP(),
};

// The windmill's sails, which turn with no C at all.
const BehaviorScript bhvHillsSails[] = {
    BEGIN(OBJ_LIST_DEFAULT),
    OR_INT(oFlags, OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE),
    BEGIN_LOOP(),
        ADD_INT(oFaceAngleRoll, 0x100),
    END_LOOP(),
};

// Patrols, and charges at a player who comes near. Stomp on it or punch it for a coin. The second parameter
// byte is how far it strays, in hundreds.
const BehaviorScript bhvHillsBeetle[] = {
    BEGIN(OBJ_LIST_PUSHABLE),
    OR_INT(oFlags, (OBJ_FLAG_COMPUTE_ANGLE_TO_MARIO | OBJ_FLAG_COMPUTE_DIST_TO_MARIO | OBJ_FLAG_SET_FACE_YAW_TO_MOVE_YAW | OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE)),
    SET_OBJ_PHYSICS(/*Wall hitbox radius*/ 60, /*Gravity*/ -400, /*Bounciness*/ 0, /*Drag strength*/ 0, /*Friction*/ 0, /*Buoyancy*/ 200, /*Unused*/ 0, 0),
    DROP_TO_FLOOR(),
    SET_HOME(),
    CALL_NATIVE(bhv_hills_beetle_init),
    BEGIN_LOOP(),
        CALL_NATIVE(bhv_hills_beetle_loop),
    END_LOOP(),
};

// A hollow stump that lets out hoppers while the player is near. The second parameter byte is how many may
// be out at once.
const BehaviorScript bhvHillsStump[] = {
    BEGIN(OBJ_LIST_LEVEL),
    OR_INT(oFlags, (OBJ_FLAG_COMPUTE_DIST_TO_MARIO | OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE)),
    DROP_TO_FLOOR(),
    SET_INTERACT_TYPE(INTERACT_IGLOO_BARRIER),
    SET_HITBOX(/*Radius*/ 115, /*Height*/ 130),
    SET_INT(oIntangibleTimer, 0),
    BEGIN_LOOP(),
        CALL_NATIVE(bhv_hills_stump_loop),
        SET_INT(oInteractStatus, 0),
    END_LOOP(),
};

// Bounces about and stings, until it is stomped on or gets tired. A stump makes these.
const BehaviorScript bhvHillsHopper[] = {
    BEGIN(OBJ_LIST_GENACTOR),
    OR_INT(oFlags, (OBJ_FLAG_SET_FACE_YAW_TO_MOVE_YAW | OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE)),
    SET_OBJ_PHYSICS(/*Wall hitbox radius*/ 40, /*Gravity*/ -250, /*Bounciness*/ 0, /*Drag strength*/ 0, /*Friction*/ 0, /*Buoyancy*/ 200, /*Unused*/ 0, 0),
    SET_INTERACT_TYPE(INTERACT_BOUNCE_TOP),
    SET_HITBOX(/*Radius*/ 48, /*Height*/ 76),
    SET_HURTBOX(/*Radius*/ 36, /*Height*/ 56),
    SET_INT(oDamageOrCoinValue, 1),
    SET_INT(oIntangibleTimer, 10),
    SET_RANDOM_INT(oMoveAngleYaw, /*Minimum*/ 0, /*Range*/ 0x7FFF),
    SUM_INT(oMoveAngleYaw, oMoveAngleYaw, oMoveAngleYaw),
    SET_FLOAT(oForwardVel, 8),
    SET_FLOAT(oVelY, 42),
    BEGIN_LOOP(),
        CALL_NATIVE(bhv_hills_hopper_loop),
    END_LOOP(),
};

// Punch it to pick it up, and again to throw it.
const BehaviorScript bhvHillsCrate[] = {
    BEGIN(OBJ_LIST_DESTRUCTIVE),
    OR_INT(oFlags, (OBJ_FLAG_HOLDABLE | OBJ_FLAG_COMPUTE_DIST_TO_MARIO | OBJ_FLAG_SET_FACE_YAW_TO_MOVE_YAW | OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE)),
    SET_OBJ_PHYSICS(/*Wall hitbox radius*/ 50, /*Gravity*/ -400, /*Bounciness*/ -40, /*Drag strength*/ 0, /*Friction*/ 0, /*Buoyancy*/ 600, /*Unused*/ 0, 0),
    SET_INTERACT_TYPE(INTERACT_GRABBABLE),
    SET_HITBOX(/*Radius*/ 55, /*Height*/ 80),
    SET_INT(oIntangibleTimer, 0),
    BEGIN_LOOP(),
        CALL_NATIVE(bhv_hills_crate_loop),
    END_LOOP(),
};
