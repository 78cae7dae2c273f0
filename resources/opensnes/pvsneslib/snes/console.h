// Frames, the pad, random numbers and text.
#pragma once

#include <snes.h>

extern u16 snes_vblank_count, lag_frame_counter;
extern u8 snes_50hz, snes_fps;

void consoleInit(void);
void WaitForVBlank(void);
void WaitNVBlank(u16 frames);
void nmiSet(void (*handler)(void));
u16 rand(void);

#define KEY_R 0x0010u
#define KEY_L 0x0020u
#define KEY_X 0x0040u
#define KEY_A 0x0080u
#define KEY_RIGHT 0x0100u
#define KEY_LEFT 0x0200u
#define KEY_DOWN 0x0400u
#define KEY_UP 0x0800u
#define KEY_START 0x1000u
#define KEY_SELECT 0x2000u
#define KEY_Y 0x4000u
#define KEY_B 0x8000u

extern u16 pad_keys[5], pad_keysold[5], pad_keysdown[5];
#define padsCurrent(pad) (pad_keys[pad])
#define padsDown(pad) (pad_keysdown[pad])
u16 padsUp(u16 pad);
void padsClear(u16 pad);

int sprintf(char* text, const char* format, ...);
void consoleNocashMessage(const char* format, ...);
void consoleMesenBreakpoint(void);

void consoleInitText(u8 palette, u8 colourBytes, void* tiles, void* colours);
void consoleSetTextGfxPtr(u16 vram);
void consoleSetTextMapPtr(u16 vram);
void consoleSetTextOffset(u16 offset);
void consoleSetTextPal(u8 palette, void* colours, u8 colourBytes);
void consoleDrawText(u16 x, u16 y, const char* format, ...);
void consoleUpdate(void);
