// Blending, which the preview does not show.
#pragma once

#include <snes/registers.h>

#define COLORMATH_BG1 0x01u
#define COLORMATH_BG2 0x02u
#define COLORMATH_BG3 0x04u
#define COLORMATH_BG4 0x08u
#define COLORMATH_OBJ 0x10u
#define COLORMATH_BACKDROP 0x20u
#define COLORMATH_ALL 0x3F

#define COLORMATH_ADD 0
#define COLORMATH_SUB 1
#define COLORMATH_SRC_SUBSCREEN 0
#define COLORMATH_SRC_FIXED 1
#define COLORMATH_ALWAYS 0
#define COLORMATH_INSIDE 1
#define COLORMATH_OUTSIDE 2
#define COLORMATH_NEVER 3

#define COLDATA_RED 0x20
#define COLDATA_GREEN 0x40
#define COLDATA_BLUE 0x80
#define COLDATA_ALL 0xE0

extern u8 cgadsub, cgwsel;
void colorMathInit(void);
void colorMathEnable(u8 layers);
void colorMathDisable(void);
void colorMathSetCondition(u8 condition);
void colorMathSetSource(u8 source);
void colorMathSetOp(u8 operation);
void colorMathSetHalf(u8 halve);
void colorMathSetBrightness(u8 level);
void colorMathSetChannel(u8 channels, u8 level);
void colorMathSetFixedColor(u8 red, u8 green, u8 blue);
void colorMathShadow(u8 layers, u8 level);
void colorMathTint(u8 layers, u8 red, u8 green, u8 blue);
void colorMathTransparency50(u8 layers);
