#include "level_headers.h"
const LevelScript script_func_global_1[] = {
    LOAD_MODEL_FROM_GEO(MODEL_HOPPER, hopper_geo),
    RETURN(),
};
