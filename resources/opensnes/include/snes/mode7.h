// The rotating background, which the preview does not show.
#pragma once

#include <snes/types.h>

#define MODE7_WRAP 0
#define MODE7_FLIP_H 1
#define MODE7_FLIP_V 2
#define MODE7_TRANSPARENT 0x80
#define MODE7_TILE0 0xC0

void mode7Init(void);
void mode7SetSettings(u8 flags);
void mode7SetCenter(s16 x, s16 y);
void mode7SetPivot(u8 x, u8 y);
void mode7SetScroll(s16 x, s16 y);
void mode7SetAngle(u8 angle);
void mode7SetScale(u16 x, u16 y);
void mode7SetMatrix(s16 a, s16 b, s16 c, s16 d);
void mode7Rotate(u16 degrees);
void mode7Transform(u16 degrees, u16 percent);
