// Rectangles, and maps of one byte a tile.
#pragma once

#include <snes/types.h>

typedef struct {
    s16 x, y;
    u16 width, height;
} Rect;

void rectInit(Rect* rect, s16 x, s16 y, u16 width, u16 height);
void rectSetPos(Rect* rect, s16 x, s16 y);
void rectGetCenter(Rect* rect, s16* x, s16* y);
u8 rectContains(Rect* inner, Rect* outer);

u8 collidePoint(s16 x, s16 y, Rect* rect);
u8 collideRect(Rect* a, Rect* b);
u8 collideRectEx(Rect* a, Rect* b, s16* pushX, s16* pushY);

u8 collideTile(s16 x, s16 y, u8* map, u16 columns);
u8 collideTileEx(s16 x, s16 y, u8* map, u16 columns, u8 tileSize);
u8 collideRectTile(Rect* rect, u8* map, u16 columns);
