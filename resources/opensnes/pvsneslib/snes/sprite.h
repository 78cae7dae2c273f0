// Hardware sprites, whose ids count in fours, and the dynamic sprite engine.
#pragma once

#include <snes.h>

#define OBJ_SIZE8_L16 0x00
#define OBJ_SIZE8_L32 0x20
#define OBJ_SIZE8_L64 0x40
#define OBJ_SIZE16_L32 0x60
#define OBJ_SIZE16_L64 0x80
#define OBJ_SIZE32_L64 0xA0
#define OBJ_SMALL 0
#define OBJ_LARGE 1
#define OBJ_SHOW 0
#define OBJ_HIDE 1
#define REG_OBSEL (*(vuint8*)0x2101)

#define OBJ_PAL(palette) ((palette) << 1)
#define OBJ_PRIO(priority) ((priority) << 4)
#define OBJ_FLIPX 0x40
#define OBJ_FLIPY 0x80
#define OAM_ATTR(priority, flipX, flipY, tile, palette)                                                      \
    (((tile) >> 8 & 1) | OBJ_PAL(palette) | OBJ_PRIO(priority) | (flipX) * OBJ_FLIPX | (flipY) * OBJ_FLIPY)

extern u8 oamMemory[544];
#define oamGetX(id) (oamMemory[id])
#define oamGetY(id) (oamMemory[(id) + 1])

void oamInit(void);
void oamInitGfxAttr(u16 vram, u8 sizes);
void oamInitGfxSet(void* tiles, u16 tileBytes, void* colours, u16 colourBytes, u8 palette, u16 vram,
                   u8 sizes);
void oamUpdate(void);
void oamClear(u16 firstId, u8 count);
void oamSet(u16 id, u16 x, u16 y, u8 priority, u8 flipX, u8 flipY, u16 tile, u8 palette);
void oamSetAttr(u16 id, u16 x, u16 y, u16 tile, u8 attributes);
void oamSetXY(u16 id, u16 x, u16 y);
void oamSetGfxOffset(u16 id, u16 tile);
void oamFlip(u16 id, u8 flipX, u8 flipY);
void oamSetEx(u16 id, u8 size, u8 hide);
void oamSetVisible(u16 id, u8 hide);

typedef struct {
    s16 oamx, oamy;
    u16 oamframeid;
    u8 oamattribute, oamrefresh;
    void* oamgraphics;
    u16 dummy1, dummy2;
} t_sprites;

extern t_sprites oambuffer[128];

void oamInitDynamicSprite(u16 largeVram, u16 smallVram, u16 firstLarge, u16 firstSmall, u8 sizes);
void oamDynamic8Draw(u16 id);
void oamDynamic16Draw(u16 id);
void oamDynamic32Draw(u16 id);
void oamInitDynamicSpriteEndFrame(void);
void oamVramQueueUpdate(void);
