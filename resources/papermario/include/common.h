// Everything that a map's sources may use. The game's other shared headers all lead here.
#pragma once

#include <stddef.h>

typedef signed char s8, b8;
typedef unsigned char u8;
typedef short s16, b16;
typedef unsigned short u16;
typedef long s32, b32, Bytecode, ApiStatus, HitID;
typedef unsigned long u32, AnimID;
typedef long long s64;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;
typedef enum { false, true } bool;
typedef Bytecode EvtScript[];
typedef s32 EntityScript[], EntityModelScript[];

typedef struct Vec3f {
    f32 x, y, z;
} Vec3f;
typedef struct Vec3i {
    s32 x, y, z;
} Vec3i;
typedef struct Vec3s {
    s16 x, y, z;
} Vec3s;
typedef struct Vec2f {
    f32 x, y;
} Vec2f;
typedef struct Vec2i {
    s32 x, y;
} Vec2i;
typedef struct VecXZf {
    f32 x, z;
} VecXZf;
typedef struct Vec4f {
    f32 x, y, z, yaw;
} Vec4f;
typedef Vec4f EntryList[];
typedef f32 Matrix4f[4][4];
typedef union {
    s32 m[4][4];
    s64 alignment;
} Mtx;
typedef union {
    u32 words[2];
    s64 alignment;
} Gfx;

#define nullptr ((void*)0)
#define TRUE 1
#define FALSE 0
#define BSS
#define UNK_PTR void*
// The length of a frame, against the US game's.
#define DT 1
#define PI 3.141592f
#define PI_D 3.141592
#define TAU 6.28318f
#define DEG_TO_RAD(degrees) ((degrees) * TAU / 360.0f)
#define SQ(n) ((n) * (n))
#define ARRAY_COUNT(array) ((s32)(sizeof(array) / sizeof((array)[0])))
#define ENTRY_COUNT(entries) ARRAY_COUNT(entries)
#define MESSAGE_ID(section, index) (((section) << 16) + (index))
#define ASSERT(holds)                                                                                        \
    if (!(holds))                                                                                            \
        diorama_panic(#holds);
#define PANIC() diorama_panic("PANIC")
#define API_CALLABLE(function) ApiStatus function(Evt* script, bool isInitialCall)
#define NO_COLLIDER (-1)
#define COLLISION_WITH_NPC_BIT 0x2000
#define COLLISION_WITH_ENTITY_BIT 0x4000
#define AI_TEMP_STATE functionTemp[0]
#define AI_TEMP_STATE_AFTER_SUSPEND functionTemp[1]

#define NAME_PREFIX
#define NAME_SUFFIX
#define DIORAMA_JOIN(space, prefix, name, suffix) space##_##prefix##name##suffix
#define DIORAMA_NAME(...) DIORAMA_JOIN(__VA_ARGS__)
#define N(name) DIORAMA_NAME(NAMESPACE, NAME_PREFIX, name, NAME_SUFFIX)
#define A(name) DIORAMA_NAME(AREA, NAME_PREFIX, name, NAME_SUFFIX)

// Each group needs those before it.
#include "diorama/constants.h"

#include "diorama/structs.h"

#include "diorama/evt_macros.h"
#include "diorama/npc_macros.h"

#include "diorama/blueprints.h"
#include "diorama/callables.h"
#include "diorama/functions.h"

#include "diorama/entities.h"
