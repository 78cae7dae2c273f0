// Background layers. The preview draws the level's own map in their place.
#pragma once

#include <snes/types.h>

#define BG_MAP_32x32 0
#define BG_MAP_64x32 1
#define BG_MAP_32x64 2
#define BG_MAP_64x64 3
#define SC_32x32 0
#define SC_64x32 1
#define SC_32x64 2
#define SC_64x64 3
#define BG_4COLORS0 1
#define BG_4COLORS 4
#define BG_16COLORS 16
#define BG_256COLORS 256

void bgInit(u8 layer);
void bgInitTileSet(u8 layer, u8* tiles, u8* colours, u8 palette, u16 tileBytes, u16 colourBytes,
                   u16 colourMode, u16 vram);
void bgInitTileSetData(u8 layer, u8* tiles, u16 tileBytes, u16 vram);
void bgSetGfxPtr(u8 layer, u16 vram);
void bgSetMapPtr(u8 layer, u16 vram, u8 mapSize);
#define bgClearTilemap(vram, tile, bytes) dmaFillVRAM(tile, vram, bytes)

void bgSetScroll(u8 layer, u16 x, u16 y);
void bgSetScrollX(u8 layer, u16 x);
void bgSetScrollY(u8 layer, u16 y);
u16 bgGetScrollX(u8 layer);
u16 bgGetScrollY(u8 layer);
