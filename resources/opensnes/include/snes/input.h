// Pads, the mouse and the Super Scope.
#pragma once

#include <snes/types.h>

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
#define KEY_DPAD 0x0F00u
#define KEY_FACE 0xC0C0u

u16 padHeld(u8 pad);
u16 padPressed(u8 pad);
u16 padReleased(u8 pad);
u16 padRaw(u8 pad);
u8 padIsConnected(u8 pad);

#define MOUSE_BUTTON_LEFT 1
#define MOUSE_BUTTON_RIGHT 2
#define MOUSE_SENS_LOW 0
#define MOUSE_SENS_MEDIUM 1
#define MOUSE_SENS_HIGH 2

u8 mouseInit(u8 port);
u8 mouseIsConnected(u8 port);
u8 mouseButtonsHeld(u8 port);
u8 mouseButtonsPressed(u8 port);
s16 mouseGetX(u8 port);
s16 mouseGetY(u8 port);
u8 mouseGetSensitivity(u8 port);
void mouseSetSensitivity(u8 port, u8 level);

#define SSC_NOISE 0x0100
#define SSC_OFFSCREEN 0x0200
#define SSC_PAUSE 0x1000
#define SSC_TURBO 0x2000
#define SSC_CURSOR 0x4000
#define SSC_FIRE 0x8000

extern u16 scope_centerh, scope_centerv, scope_holddelay, scope_shothraw, scope_shotvraw;
u8 scopeInit(void);
u8 scopeIsConnected(void);
void scopeCalibrate(void);
void scopeSetHoldDelay(u16 frames);
void scopeSetRepeatDelay(u16 frames);
u16 scopeButtonsDown(void);
u16 scopeButtonsHeld(void);
u16 scopeButtonsPressed(void);
u16 scopeGetX(void);
u16 scopeGetY(void);
u16 scopeGetRawX(void);
u16 scopeGetRawY(void);
u16 scopeSinceShot(void);
