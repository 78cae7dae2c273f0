// What the object types share. Speeds are in 256ths of a pixel a frame, and times are in frames.
#ifndef GAME_H
#define GAME_H

#include <snes.h>
#include <snes/map.h>
#include <snes/object.h>

// An object's type in the map is one of these numbers.
enum {
    TYPE_PLAYER = 0,
    TYPE_BEETLE = 1,
    TYPE_BURR = 2,
    TYPE_GEM = 3,
    TYPE_SPRING = 4,
    TYPE_LANTERN = 5,
};

// Pictures in res/sprites.png, eight to a row. An animation goes on from its first picture.
enum {
    FRAME_PLAYER_STAND = 0,
    FRAME_PLAYER_WALK = 2,
    FRAME_PLAYER_JUMP = 6,
    FRAME_PLAYER_HURT = 7,
    FRAME_PLAYER_CLIMB = 8,
    FRAME_BEETLE_WALK = 10,
    FRAME_BEETLE_FLAT = 12,
    FRAME_SPRING_READY = 13,
    FRAME_SPRING_OPEN = 14,
    FRAME_LANTERN_DARK = 15,
    FRAME_LANTERN_LIT = 16,
    FRAME_BURR = 18,
    FRAME_SPARKLE = 20,
    FRAME_GEM = 24,
    FRAME_NEW_WALKER = 28,
    FRAME_NEW_PICKUP = 29,
    FRAME_NEW_PLATFORM = 30,
    FRAME_NEW_SPAWNER = 31,
};

// Values of objWorkspace.dir. The pictures face right.
enum { FACING_RIGHT, FACING_LEFT };

// How other objects see a player and act on it, without leaving their own workspace.
typedef struct {
    u16 slot;
    s16 feet;         // the bottom of its box before it last moved
    s16 bounce;       // set this to throw it upward at that speed
    u16 hurt;         // set this to send it home
    s16 homeX, homeY; // where it comes back after being hurt
} Player;

extern u16 frameCount;

// These work on the object in the workspace.
u16 actorNew(u16 type, u16 x, u16 y, u16 frame);
s16 actorX(void);
s16 actorY(void);
void actorMoveTo(s16 x, s16 y);
void actorSetPatrol(u16 minx, u16 maxx);
void actorPatrol(s16 speed);
void actorFall(u16 slot);
void actorDraw(u16 frame);

u16 attributeAt(s16 x, s16 y);
u16 isSolid(s16 x, s16 y);
Player *playerTouching(u16 slot);

void playerInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx);
void playerUpdate(u16 slot);
void beetleInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx);
void beetleUpdate(u16 slot);
void burrInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx);
void burrUpdate(u16 slot);
void gemInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx);
void gemUpdate(u16 slot);
void springInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx);
void springUpdate(u16 slot);
void lanternInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx);
void lanternUpdate(u16 slot);

#endif
