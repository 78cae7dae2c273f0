// Collision, macro objects and trajectories: runs of `s16`.
#pragma once

#define COL_INIT() 0x40
#define COL_VERTEX_INIT(count) count
#define COL_VERTEX(x, y, z) x, y, z
#define COL_TRI_INIT(surface, count) surface, count
#define COL_TRI(a, b, c) a, b, c
#define COL_TRI_SPECIAL(a, b, c, force) a, b, c, force
#define COL_TRI_STOP() 0x41
#define COL_END() 0x42
#define COL_SPECIAL_INIT(count) 0x43, count
#define COL_WATER_BOX_INIT(count) 0x44, count
#define COL_WATER_BOX(id, x1, z1, x2, z2, y) id, x1, z1, x2, z2, y

#define SPECIAL_OBJECT(preset, x, y, z) preset, x, y, z
#define SPECIAL_OBJECT_WITH_YAW(preset, x, y, z, yaw) preset, x, y, z, yaw
#define SPECIAL_OBJECT_WITH_YAW_AND_PARAM(preset, x, y, z, yaw, parameter) preset, x, y, z, yaw, parameter

// As in the game, `yaw` has no parentheses: of `90 + 45`, only the 45 is scaled.
#define MACRO_OBJECT_WITH_BHV_PARAM(preset, yaw, x, y, z, parameter) (s16) ((yaw * 16 / 45) << 9 | (preset + 31)), x, y, z, parameter
#define MACRO_OBJECT_WITH_BEH_PARAM MACRO_OBJECT_WITH_BHV_PARAM
#define MACRO_OBJECT(preset, yaw, x, y, z) MACRO_OBJECT_WITH_BHV_PARAM(preset, yaw, x, y, z, 0)
#define MACRO_OBJECT_END() 30

#define TRAJECTORY_POS(id, x, y, z) id, x, y, z
#define TRAJECTORY_END() -1
