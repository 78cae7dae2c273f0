// The number types and small macros that every file of a checkout takes for granted.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef signed char s8;
typedef unsigned char u8;
typedef short s16;
typedef unsigned short u16;
typedef int s32;
typedef unsigned int u32;
typedef long long s64;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;

typedef f32 Vec2f[2], Vec3f[3], Vec4f[4], Mat4[4][4];
typedef s16 Vec3s[3], Vec4s[4];
typedef s32 Vec3i[3];

typedef u32 BehaviorScript, LevelScript, GeoLayout;
typedef s16 Collision, TerrainData, MacroObject, Trajectory, Movtex, PaintingData;
typedef s8 RoomData;
typedef u8 Texture;
typedef u64 Gfx;

// HackerSM64's.
typedef s16 Angle;
typedef u16 ModelID16;
typedef u32 ModelID32;

#define TRUE 1
#define FALSE 0
#define UNUSED __attribute__((unused))
#define ALIGNED8 __attribute__((aligned(8)))
#define ALIGNED16 __attribute__((aligned(16)))
#define ARRAY_COUNT(array) ((s32) (sizeof(array) / sizeof((array)[0])))

#include "parameters.h"
