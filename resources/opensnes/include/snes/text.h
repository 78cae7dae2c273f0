// Text on a background layer, which the preview does not show.
#pragma once

#include <snes/types.h>

typedef struct {
    u16 tilemap_addr, font_tile;
    u8 palette, priority, map_width;
} TextConfig;

extern TextConfig text_config;
extern u8 cursor_x, cursor_y;

#define TEXT_DEFAULT_FONT_TILE 0
#define TEXT_DEFAULT_PALETTE 0
#define TEXT_DEFAULT_TILEMAP_ADDR 0x3800

void textModeInit(void);
void textInit(u16 mapVram, u16 firstTile, u8 palette);
void textLoadFont(u16 vram);
void textLoadFont4bpp(u16 vram);

void textSetPos(u8 x, u8 y);
u8 textGetX(void);
u8 textGetY(void);

void textPutChar(char character);
void textPrint(const char* text);
void textPrintAt(u8 x, u8 y, const char* text);
void textPrintU16(u16 number);
void textPrintHex(u16 number, u8 digits);
void textClear(void);
void textClearRect(u8 x, u8 y, u8 width, u8 height);
void textFlush(void);
