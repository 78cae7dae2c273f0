// Masking windows, which the preview does not show.
#pragma once

#include <snes/types.h>

#define WINDOW_1 0
#define WINDOW_2 1
#define WINDOW_MAIN_SCREEN 0
#define WINDOW_SUB_SCREEN 1
#define WINDOW_MASK_INSIDE 0
#define WINDOW_MASK_OUTSIDE 1

#define WINDOW_BG1 0x01u
#define WINDOW_BG2 0x02u
#define WINDOW_BG3 0x04u
#define WINDOW_BG4 0x08u
#define WINDOW_OBJ 0x10u
#define WINDOW_MATH 0x20u
#define WINDOW_ALL_BG 0x0Fu
#define WINDOW_ALL 0x1Fu

#define WINDOW_LOGIC_OR 0
#define WINDOW_LOGIC_AND 1
#define WINDOW_LOGIC_XOR 2
#define WINDOW_LOGIC_XNOR 3

void windowInit(void);
void windowEnable(u8 window, u8 layers);
void windowDisable(u8 window, u8 layers);
void windowDisableAll(void);
void windowSetPos(u8 window, u8 left, u8 right);
void windowCentered(u8 window, u8 width);
void windowSplit(u8 x);
void windowSetInvert(u8 window, u8 layers, u8 invert);
void windowSetLogic(u8 layer, u8 logic);
void windowSetMainMask(u8 layers);
void windowSetSubMask(u8 layers);
