// The scrolling map, its camera, and what its tiles do to objects.
#pragma once

#include <snes/types.h>

// Tile attributes. Anything above 0xFF is solid.
#define T_EMPTY 0
#define T_LADDER 1
#define T_FIRES 2
#define T_SPIKE 4
#define T_PLATE 8
#define T_SLOPEU1 0x20
#define T_SLOPED1 0x21
#define T_SLOPELU2 0x22
#define T_SLOPELD2 0x23
#define T_SLOPEUU2 0x24
#define T_SLOPEUD2 0x25
#define T_SOLID 0xFF00

// Values of an object's `action`.
#define ACT_STAND 0
#define ACT_WALK 1
#define ACT_JUMP 2
#define ACT_FALL 4
#define ACT_CLIMB 0x2000
#define ACT_DIE 0x4000
#define ACT_BURN 0x8000

#define MAP_OPT_1WAY 1
#define MAP_OPT_BG2 2

// The .m16, .t16 and .b16 tables.
void mapLoad(const u8* cells, const u8* tiles, const u8* attributes);
void mapSetMapOptions(u8 options);
void mapUpdate(void);
void mapVblank(void);

u16 mapGetMetaTile(u16 x, u16 y);
u16 mapGetMetaTilesProp(u16 x, u16 y);

void mapUpdateCamera(u16 x, u16 y);
u16 mapGetCameraX(void);
u16 mapGetCameraY(void);

// The camera, as older projects read it.
extern u16 x_pos, y_pos;
