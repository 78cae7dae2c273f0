#include <ultra64.h>
#include "sm64.h"
#include "behavior_data.h"
#include "model_ids.h"
#include "seq_ids.h"
#include "level_commands.h"
#include "game/level_update.h"

#include "models.h"

static const LevelScript hills_trees[] = {
    OBJECT(MODEL_HILLS_TREE, -2500, 222, 1300, 0, 180, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, -2650, 242, 2100, 0, 285, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, -2000, 36, 2500, 0, 60, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, -2600, 59, -300, 0, 300, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, -2650, 337, -2600, 0, 315, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, -600, 224, -2650, 0, 330, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, 400, 8, -2700, 0, 330, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, 2600, 279, -2600, 0, 285, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, 2650, 10, 500, 0, 315, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, 2500, 262, 1700, 0, 30, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, 2000, 276, 2600, 0, 90, 0, 0x00000000, bhvHillsTree),
    OBJECT(MODEL_HILLS_TREE, 2700, 326, 2600, 0, 15, 0, 0x00000000, bhvHillsTree),
    RETURN(),
};

static const LevelScript hills_actors[] = {
    OBJECT(MODEL_HILLS_FERRY, -640, 560, -1500, 0, 90, 0, 0x00140000, bhvHillsFerry),
    OBJECT(MODEL_HILLS_SAILS, -1850, 1220, -1760, 0, 0, 0, 0x00000000, bhvHillsSails),
    OBJECT(MODEL_HILLS_BEETLE, -1100, -5, 700, 0, 90, 0, 0x00050000, bhvHillsBeetle),
    OBJECT(MODEL_HILLS_BEETLE, -1500, 228, -400, 0, 135, 0, 0x00040000, bhvHillsBeetle),
    OBJECT_WITH_ACTS(MODEL_HILLS_BEETLE, 900, 5, 2300, 0, 0, 0, 0x00030000, bhvHillsBeetle, ACT_2 | ACT_3),
    OBJECT(MODEL_HILLS_STUMP, 1500, -5, 900, 0, 0, 0, 0x00030000, bhvHillsStump),
    OBJECT(MODEL_HILLS_CRATE, -450, 0, 1900, 0, 20, 0, 0x00000000, bhvHillsCrate),
    RETURN(),
};

const LevelScript level_hills_entry[] = {
    INIT_LEVEL(),
    ALLOC_LEVEL_POOL(),
    MARIO(MODEL_MARIO, 0x00000001, bhvMario),
    LOAD_MODEL_FROM_GEO(MODEL_HILLS_TREE, hills_tree_geo),
    LOAD_MODEL_FROM_GEO(MODEL_HILLS_FERRY, hills_ferry_geo),
    LOAD_MODEL_FROM_GEO(MODEL_HILLS_SAILS, hills_sails_geo),
    LOAD_MODEL_FROM_GEO(MODEL_HILLS_BEETLE, hills_beetle_geo),
    LOAD_MODEL_FROM_GEO(MODEL_HILLS_STUMP, hills_stump_geo),
    LOAD_MODEL_FROM_GEO(MODEL_HILLS_HOPPER, hills_hopper_geo),
    LOAD_MODEL_FROM_GEO(MODEL_HILLS_CRATE, hills_crate_geo),

    AREA(1, hills_area_1_geo),
        OBJECT(MODEL_NONE, 0, 300, 2100, 0, 180, 0, 0x000A0000, bhvSpinAirborneWarp),
        WARP_NODE(0x0A, LEVEL_BOB, 0x01, 0x0A, WARP_NO_CHECKPOINT),
        JUMP_LINK(hills_trees),
        JUMP_LINK(hills_actors),
        TERRAIN(hills_area_1_collision),
        MACRO_OBJECTS(hills_area_1_macro_objects),
        SET_BACKGROUND_MUSIC(0x0000, SEQ_LEVEL_GRASS),
        TERRAIN_TYPE(TERRAIN_GRASS),
    END_AREA(),

    FREE_LEVEL_POOL(),
    MARIO_POS(1, 180, 0, 0, 2100),
    CALL(0, lvl_init_or_update),
    CALL_LOOP(1, lvl_init_or_update),
    CLEAR_LEVEL(),
    SLEEP_BEFORE_EXIT(1),
    EXIT(),
};
