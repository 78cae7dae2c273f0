// Screen modes, layers and colours.
#pragma once

#include <snes/types.h>

#define SCREEN_WIDTH 256
#define SCREEN_HEIGHT 224

#define BG_MODE0 0
#define BG_MODE1 1
#define BG_MODE2 2
#define BG_MODE3 3
#define BG_MODE4 4
#define BG_MODE5 5
#define BG_MODE6 6
#define BG_MODE7 7
#define BG3_MODE1_PRIORITY_HIGH 8
void setMode(u8 mode, u8 flags);

#define LAYER_BG1 1
#define LAYER_BG2 2
#define LAYER_BG3 4
#define LAYER_BG4 8
#define LAYER_OBJ 16
void setMainScreen(u8 layers);
void setSubScreen(u8 layers);

#define RGB(red, green, blue) ((red) | (green) << 5 | (blue) << 10)
#define RGB24(red, green, blue) RGB((red) >> 3, (green) >> 3, (blue) >> 3)
void setColor(u8 index, u16 colour);
