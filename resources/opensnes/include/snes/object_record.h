// What OpenSNES and PVSnesLib agree on of objects and maps. It needs the number types.
#pragma once

typedef struct {
    u16 prev, next;
    u8 type, nID;
    u16 sprnum, sprid3216, sprblk3216;
    u8 sprflip, sprpal;
    u16 sprframe;
    u8 xpos[3], ypos[3]; // a fraction, then the pixel
    u16 xofs, yofs, width, height;
    u16 xmin, xmax;
    s16 xvel, yvel; // 256 is a pixel a frame
    u16 tilestand, tileabove, tilesprop, tilebprop;
    u16 action;
    u8 status, tempo, count, dir;
    u16 parentID;
    u8 hitpoints, sprrefresh, onscreen;
    u8 objnotused[7];
} t_objs;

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

#define MAP_OPT_1WAY 1
#define MAP_OPT_BG2 2
