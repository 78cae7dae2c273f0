#pragma once
#include "types.h"
#include "object_fields.h"
#include "model_ids.h"
#define OBJ_FLAG_UPDATE_GFX_POS_AND_ANGLE 1
enum ObjectList { OBJ_LIST_PLAYER, OBJ_LIST_GENACTOR = 4, OBJ_LIST_DEFAULT = 8 };
#define HOPPER_BP_BOLD (1 << 2)
