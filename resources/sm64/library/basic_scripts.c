// The player: a stand-in that you steer in the editor, and a puppet in a headless run.
const BehaviorScript bhvMario[] = {
    BEGIN(OBJ_LIST_PLAYER),
    SET_HITBOX(37, 160),
    OR_INT(oFlags, OBJ_FLAG_0100),
    OR_INT(oUnk94, 1),
    SET_INT(oIntangibleTimer, 0),
    BEGIN_LOOP(),
    CALL_NATIVE(bhv_mario_update),
    END_LOOP(),
};

// Shows its model, and does nothing else.
const BehaviorScript bhvStaticObject[] = {BEGIN(OBJ_LIST_DEFAULT), OR_INT(oFlags, 1), BREAK()};

// Where a warp drops the player, spinning. The second parameter byte is its warp node.
const BehaviorScript bhvSpinAirborneWarp[] = {BREAK()};
