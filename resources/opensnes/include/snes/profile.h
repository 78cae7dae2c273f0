// Timing on the console's own screen.
#pragma once

#include <snes/types.h>

#define PROFILE_RED 0
#define PROFILE_GREEN 1
#define PROFILE_BLUE 2
#define PROFILE_YELLOW 3
#define PROFILE_CYAN 4
#define PROFILE_MAGENTA 5
#define PROFILE_WHITE 6

void profileInit(void);
void profileColorStart(u16 colour);
void profileColorEnd(void);
void profileScanlineStart(void);
u16 profileScanlineEnd(void);
u16 profileGetScanline(void);
u16 profileGetFrameCount(void);
u16 profileGetLagFrames(void);
