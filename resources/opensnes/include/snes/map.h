// The scrolling map, its camera, and what its tiles do to objects.
#pragma once

#include <snes/types.h>

#include <snes/object_record.h>

#define ACT_CLIMB 0x2000
#define ACT_DIE 0x4000
#define ACT_BURN 0x8000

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
