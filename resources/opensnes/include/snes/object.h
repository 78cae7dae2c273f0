// The pool of objects, their callbacks and their collisions.
#pragma once

#include <snes/types.h>

#include <snes/object_record.h>

#define OB_MAX 80
#define OB_SIZE 64
#define OB_TYPE_MAX 64

// The object that was loaded last: in a callback, its own.
extern t_objs objWorkspace;

void objInitEngine(void);
void objInitGravity(u16 gravity, u16 friction);
void objInitFriction1D(u16 amount);
void objInitFunctions(u8 type, void (*init)(u16 x, u16 y, u16 type, u16 minx, u16 maxx),
                      void (*update)(u16 slot), void (*refresh)(u16 slot));

// Gives a handle, or 0 if the pool is full.
u16 objNew(u8 type, u16 x, u16 y);
u16 objGetCurrentId(void);
// Loads the object and gives its slot plus 1, or 0 if it is gone.
u16 objGetPointer(u16 handle);
void objKill(u16 handle);
void objKillCurrent(void);
void objKillAll(void);

void objLoadObjects(const u8* table);
void objUpdateAll(void);
void objRefreshAll(void);

// These take a slot or a handle.
void objUpdateXY(u16 object);
void objCollidMap(u16 object);
void objCollidMap1D(u16 object);
void objCollidMapWithSlopes(u16 object);
u16 objCollidObj(u16 first, u16 second);

// What older projects use for objGetCurrentId, the result of objGetPointer, and objKillCurrent.
extern u16 objgetid, objptr;
extern u8 objtokill;
