// The screen, its backgrounds, and copies to video memory. The preview draws the level's own map.
#pragma once

#include <snes.h>

#define SCREEN_WIDTH 256
#define SCREEN_HEIGHT 224

enum { BG_MODE0, BG_MODE1, BG_MODE2, BG_MODE3, BG_MODE4, BG_MODE5, BG_MODE6, BG_MODE7 };
enum { SC_32x32, SC_64x32, SC_32x64, SC_64x64 };
enum { BG_4COLORS = 4, BG_16COLORS = 16, BG_4COLORS0 = 32, BG_256COLORS = 256 };
#define BG3_MODE1_PRIORITY_HIGH 8

void setMode(u8 mode, u8 flags);
void setScreenOn(void);
void setScreenOff(void);
void setBrightness(u8 level);

#define RGB5(red, green, blue) ((red) | (green) << 5 | (blue) << 10)
#define RGB8(red, green, blue) RGB5((red) >> 3, (green) >> 3, (blue) >> 3)
void setColor(u8 index, u16 colour);
#define setPaletteColor setColor
#define setPalette dmaCopyCGram

void dmaCopyCGram(const void* from, u16 firstColour, u16 bytes);
void dmaCopyVram(const void* from, u16 vram, u16 bytes);

void bgInitTileSet(u8 layer, void* tiles, void* colours, u8 palette, u16 tileBytes, u16 colourBytes,
                   u16 colourMode, u16 vram);
void bgInitTileSetData(u8 layer, void* tiles, u16 tileBytes, u16 vram);
void bgInitMapSet(u8 layer, void* map, u16 mapBytes, u8 mapSize, u16 vram);
void bgSetGfxPtr(u8 layer, u16 vram);
void bgSetMapPtr(u8 layer, u16 vram, u8 mapSize);
void bgSetScroll(u8 layer, u16 x, u16 y);
void bgSetEnable(u8 layer);
void bgSetDisable(u8 layer);
void bgSetEnableSub(u8 layer);
void bgSetDisableSub(u8 layer);
