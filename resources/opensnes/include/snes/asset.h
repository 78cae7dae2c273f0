// Backgrounds described by the labels around their data.
#pragma once

#include <snes/background.h>
#include <snes/dma.h>

typedef struct {
    u8 *tiles, *tiles_end, *palette, *palette_end;
    u16 color_mode;
} GfxAsset;

typedef struct {
    GfxAsset gfx;
    u8 *tilemap, *tilemap_end;
    u8 map_size;
} BgAsset;

#define SNES_GFX_LABELS(name) name##_tiles[], name##_tiles_end[], name##_pal[], name##_pal_end[]
#define SNES_GFX_FIELDS(name, colours) {name##_tiles, name##_tiles_end, name##_pal, name##_pal_end, (colours)}

#define DECLARE_GFX_ASSET(name, colours)                                                                     \
    extern u8 SNES_GFX_LABELS(name);                                                                         \
    static const GfxAsset name = SNES_GFX_FIELDS(name, colours)
#define DECLARE_BG_ASSET(name, colours, size)                                                                \
    extern u8 SNES_GFX_LABELS(name), name##_map[], name##_map_end[];                                         \
    static const BgAsset name = {SNES_GFX_FIELDS(name, colours), name##_map, name##_map_end, (size)}

void gfxLoad(u8 layer, const GfxAsset* asset, u8 palette, u16 tileVram);
void bgLoad(u8 layer, const BgAsset* asset, u8 palette, u16 tileVram, u16 mapVram);
