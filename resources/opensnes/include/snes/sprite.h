// Hardware sprites, metasprites and the dynamic sprite engine.
#pragma once

#include <snes/system.h>

#define MAX_SPRITES 128
#define OAM_BUFFER_SIZE 544
#define OAM_EXT_OFFSET 512
#define OAM_EXT_SIZE 32
#define OAM_Y_OFFSCREEN 224
#define OBJ_HIDE_Y 240
#define OBJ_HIDE 0
#define OBJ_SHOW 1
#define OBJ_SMALL 0
#define OBJ_LARGE 1

// The two sizes that a screen may mix, and where the tiles lie.
#define OBJ_SIZE8_L16 0
#define OBJ_SIZE8_L32 1
#define OBJ_SIZE8_L64 2
#define OBJ_SIZE16_L32 3
#define OBJ_SIZE16_L64 4
#define OBJ_SIZE32_L64 5
#define OBJ_SIZE_TO_REG(sizes) ((sizes) << 5)
#define OBJ_BASE(vram) ((vram) >> 13 & 7)
#define OBJSEL(sizes, vram) ((u8)(OBJ_BASE(vram) | OBJ_SIZE_TO_REG(sizes)))
#define OAM_DEFAULT_SIZE OBJ_SIZE8_L16
#define OAM_DEFAULT_TILE_BASE 0

#define PALETTE_16_SIZE 32
#define OBJ_CGRAM_BASE 128
#define OBJ_CGRAM_PAL(palette) (16 * (palette) + OBJ_CGRAM_BASE)

// The attribute byte.
#define OBJ_NAMETABLE_HIGH 0x01
#define OBJ_PAL(palette) ((palette) << 1)
#define OBJ_PRIO(priority) ((priority) << 4)
#define OBJ_FLIPX 0x40
#define OBJ_FLIPY 0x80
#define OAM_ATTR(tile, palette, priority, flips)                                                             \
    ((u8)(((tile) >> 8 & 1) | OBJ_PAL((palette) & 7) | OBJ_PRIO((priority) & 3) | ((flips) & 0xC0)))
#define OAM_XHI_MASK(slot) ((u8)(1 << 2 * (slot)))

void oamInit(u16 sizes, u16 tileBase);
void oamInitGfxSet(u8* tiles, u16 tileBytes, u8* colours, u16 colourBytes, u8 palette, u16 vram, u8 sizes);
void oamClear(void);
void oamUpdate(void);

void oamSet(u16 id, u16 x, u16 y, u16 tile, u16 palette, u16 priority, u16 flips);
void oamSetX(u8 id, u16 x);
void oamSetY(u8 id, u8 y);
void oamSetXY(u8 id, u16 x, u8 y);
void oamSetTile(u8 id, u16 tile);
void oamSetSize(u16 id, u16 large);
void oamSetVisible(u8 id, u8 visible);
void oamHide(u8 id);
#define oamSetFast oamSet
#define oamSetXYFast oamSetXY

typedef struct {
    s16 dx, dy;
    u16 tile;
    u8 attr, reserved;
} MetaspriteItem, t_metasprite;

#define metasprite_end (-128)
#define METASPR_ITEM(x, y, tile, attributes) {(x), (y), (tile), (attributes), 0}
#define METASPR_TERM METASPR_ITEM(metasprite_end, 0, 0, 0)

// Both return the first id that they left free.
u8 oamDrawMeta(u8 firstId, s16 x, s16 y, const MetaspriteItem* items, u16 firstTile, u8 palette, u8 large);
u8 oamDrawMetaFlip(u8 firstId, s16 x, s16 y, const MetaspriteItem* items, u16 firstTile, u8 palette, u8 large,
                   u8 flipX, u8 flipY, u8 width, u8 height);

typedef struct {
    s16 oamx, oamy;
    u16 oamframeid;
    u8 oamattribute, oamrefresh;
    u16 oamgfxaddr;
    u8 oamgfxbank, _pad;
    u16 _reserved1, _reserved2;
} t_sprites;

extern t_sprites oambuffer[MAX_SPRITES];

// The preview lays out ROM in its own way, so the bank is always the pointer's.
#define OAM_SET_GFX(id, tiles)                                                                               \
    ((void)(oambuffer[id].oamgfxaddr = (u16)(u32)(tiles),                                                    \
            oambuffer[id].oamgfxbank = (u8)((u32)(tiles) >> 16)))
#define OAM_SET_GFX_BANK(id, tiles, bank) ((void)(bank), OAM_SET_GFX(id, tiles))

typedef struct {
    u16 vramLarge, vramSmall;
    u16 slotLargeInit, slotSmallInit;
    u8 sizeMode;
} OamDynamicConfig;

#define OBJ_SPRITE32 1
#define OBJ_SPRITE16 2
#define OBJ_SPRITE8 4
#define OBJ_QUEUELIST_SIZE 128
#define MAXSPRTRF 42

void oamDynamicInit(const OamDynamicConfig* config);
void oamDynamicSetSize(u16 id, u8 pixels);
void oamDynamicDraw(u16 id);
void oamDynamicDrainQueue(void);
void oamMetaDrawDyn(u16 firstId, s16 x, s16 y, const MetaspriteItem* items, u8* tiles, u8 large);

extern u16 lkup8oamS[], lkup8idT[], lkup8idB[];
extern u16 lkup16oamS[], lkup16idT[], lkup16idT0[], lkup16idB[];
extern u16 lkup32oamS[], lkup32idT[], lkup32idB[];
