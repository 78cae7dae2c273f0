// Start-up, the frame, brightness and random numbers.
#pragma once

#include <snes/registers.h>

void consoleInit(void);
void consoleInitEx(u16 options);
u8 isPAL(void);
u8 getRegion(void);

void WaitForVBlank(void);
u8 isInVBlank(void);
u16 getFrameCount(void);
void resetFrameCount(void);

extern u8 current_brightness, force_blanked;
void setScreenOn(void);
void setScreenOff(void);
u8 getBrightness(void);
void setBrightness(u8 level);
void fadeIn(u8 framesPerLevel);
void fadeOut(u8 framesPerLevel);

u16 rand(void);
void srand(u16 seed);
