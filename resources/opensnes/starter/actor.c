// Position, patrolling and drawing, for the object in the workspace.
#include "game.h"

#define MAX_FALL_SPEED 0x0400 // much faster, and a fall could skip a whole tile
#define DEFAULT_PATROL 32     // pixels each way, where the map gives no range

extern u8 spriteGraphics[];

// Makes an object, loads it into the workspace and gives it a sprite. Returns 0 if the pool is full.
u16 actorNew(u16 type, u16 x, u16 y, u16 frame) {
    u16 handle = objNew(type, x, y);
    if (handle == 0)
        return 0;
    objGetPointer(handle);

    // No two live objects share a slot, so it serves as the sprite's number too.
    u16 sprite = handle & 0xFF;
    objWorkspace.sprnum = sprite;
    oambuffer[sprite].oamframeid = frame;
    oambuffer[sprite].oamattribute = OBJ_PRIO(2);
    oambuffer[sprite].oamrefresh = 1;
    OAM_SET_GFX(sprite, spriteGraphics);
    return handle;
}

// Byte 0 of a position is the fraction of a pixel.
s16 actorX(void) {
    return objWorkspace.xpos[1] | (objWorkspace.xpos[2] << 8);
}

s16 actorY(void) {
    return objWorkspace.ypos[1] | (objWorkspace.ypos[2] << 8);
}

void actorMoveTo(s16 x, s16 y) {
    objWorkspace.xpos[0] = 0;
    objWorkspace.xpos[1] = x;
    objWorkspace.xpos[2] = x >> 8;
    objWorkspace.ypos[0] = 0;
    objWorkspace.ypos[1] = y;
    objWorkspace.ypos[2] = y >> 8;
}

void actorSetPatrol(u16 minx, u16 maxx) {
    if (maxx <= minx) {
        s16 x = actorX();
        minx = x > DEFAULT_PATROL ? x - DEFAULT_PATROL : 0;
        maxx = x + DEFAULT_PATROL;
    }
    objWorkspace.xmin = minx;
    objWorkspace.xmax = maxx;
}

// Heads for one end of the patrol range, then the other.
void actorPatrol(s16 speed) {
    if (actorX() <= (s16)objWorkspace.xmin)
        objWorkspace.dir = FACING_RIGHT;
    else if (actorX() >= (s16)objWorkspace.xmax)
        objWorkspace.dir = FACING_LEFT;
    objWorkspace.xvel = objWorkspace.dir == FACING_LEFT ? -speed : speed;
}

// The engine follows a slope by whole pixels of speed. The fraction can carry a foot one pixel into the
// ground ahead, which the engine would then take for a wall.
static void stayAboveSlope(void) {
    s16 centre = actorX() + objWorkspace.xofs + (objWorkspace.width >> 1);
    s16 foot = actorY() + objWorkspace.yofs + objWorkspace.height - 1;
    if (objWorkspace.tilestand >= T_SLOPEU1 && objWorkspace.tilestand <= T_SLOPEUD2 && isSolid(centre, foot))
        actorMoveTo(actorX(), actorY() - 1);
}

// Moves by one frame under gravity, stopped by the map.
void actorFall(u16 slot) {
    if (objWorkspace.yvel > MAX_FALL_SPEED)
        objWorkspace.yvel = MAX_FALL_SPEED;
    objCollidMapWithSlopes(slot);
    objUpdateXY(slot);
    stayAboveSlope();
}

void actorDraw(u16 frame) {
    u16 sprite = objWorkspace.sprnum;
    if (!objWorkspace.onscreen)
        return;
    if (oambuffer[sprite].oamframeid != frame) {
        oambuffer[sprite].oamframeid = frame;
        oambuffer[sprite].oamrefresh = 1;
    }
    oambuffer[sprite].oamx = actorX() - mapGetCameraX();
    oambuffer[sprite].oamy = actorY() - mapGetCameraY();
    oambuffer[sprite].oamattribute = OBJ_PRIO(2) | (objWorkspace.dir == FACING_LEFT ? OBJ_FLIPX : 0);
    oamDynamicDraw(sprite);
}

// The map module does not check bounds, and a jump can leave the top of the map.
u16 attributeAt(s16 x, s16 y) {
    return x < 0 || y < 0 ? T_EMPTY : mapGetMetaTilesProp(x, y);
}

u16 isSolid(s16 x, s16 y) {
    return (attributeAt(x, y) & T_SOLID) != 0;
}
