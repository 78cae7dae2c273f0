// The pool of objects, the map that they meet, and its camera.
#pragma once

#include <snes.h>

#include "../../include/snes/object_record.h"

#define OB_MAX 80
#define OB_SIZE 64
#define OB_TYPE_MAX 64

#define T_LADDE T_LADDER

// The engine itself tests for 0x2000 and writes 0x4000 and 0x8000, whatever these three say.
#define ACT_CLIMB 0x08
#define ACT_DIE 0x10
#define ACT_BURN 0x20

extern t_objs objbuffers[OB_MAX];
// The handle that objNew last gave, and the slot plus 1 that objGetPointer found.
extern u16 objgetid, objptr;
// An update sets it to have its object killed.
extern u8 objtokill;

void objInitEngine(void);
void objInitGravity(u16 gravity, u16 friction);
void objInitFunctions(u8 type, void* init, void* update, void* refresh);
u16 objNew(u8 type, u16 x, u16 y);
void objGetPointer(u16 handle);
void objKill(u16 handle);
void objKillAll(void);
void objLoadObjects(const void* table);
void objUpdateAll(void);
void objRefreshAll(void);
void objUpdateXY(u16 slot);
void objCollidMap(u16 slot);
void objCollidMap1D(u16 slot);
void objCollidMapWithSlopes(u16 slot);
u16 objCollidObj(u16 first, u16 second);

extern u16 x_pos, y_pos;

void mapLoad(const void* cells, const void* tiles, const void* attributes);
void mapSetMapOptions(u8 options);
void mapUpdate(void);
void mapVblank(void);
void mapUpdateCamera(u16 x, u16 y);
u16 mapGetMetaTile(u16 x, u16 y);
u16 mapGetMetaTilesProp(u16 x, u16 y);
