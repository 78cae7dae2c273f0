#include <ultra64.h>
#include "sm64.h"
#include "level_commands.h"

const LevelScript level_meadow_entry[] = {
    INIT_LEVEL(),
    LOAD_MIO0(0x07, _meadowSegmentRomStart, _meadowSegmentRomEnd),
    MARIO(MODEL_MARIO, 1, bhvMario),
    JUMP_LINK(script_func_global_1),
    AREA(1, meadow_geo),
        OBJECT(MODEL_HOPPER, 100, 0, 0, 0, 0, 0, 0, bhvHopper),
        OBJECT(MODEL_NONE, -200, 0, 0, 0, 0, 0, 0, bhvSinger),
        TERRAIN(meadow_collision),
        MACRO_OBJECTS(meadow_macro_objects),
    END_AREA(),
    MARIO_POS(1, 0, 0, 0, 800),
    CALL(0, lvl_init_or_update),
    EXIT(),
};
