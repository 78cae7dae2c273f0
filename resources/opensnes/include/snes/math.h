// 8.8 fixed point. A full turn is 256.
#pragma once

#include <snes/types.h>

typedef s16 fixed;

#define FIX_MAKE(whole, fraction) ((fixed)((whole) << 8 | (fraction)))
#define FIX(whole) ((fixed)((whole) << 8))
#define FIX_FRAC(value) ((u8)(value))
#define UNFIX(value) ((s16)((value) >> 8))
#define UNFIX_ROUND(value) UNFIX((value) + 128)

u16 mul16(u16 a, u16 b);
u16 div16(u16 a, u16 b);
u16 mod16(u16 a, u16 b);
u16 sqrt16(u16 value);

fixed fixAbs(fixed value);
fixed fixClamp(fixed value, fixed low, fixed high);
fixed fixMul(fixed a, fixed b);
fixed fixDiv(fixed a, fixed b);
fixed fixLerp(fixed from, fixed to, u8 part);
fixed fixSqrt(fixed value);

extern const s16 sine_table[256];
fixed fixSin(u8 angle);
fixed fixCos(u8 angle);
u8 atan2_8(s16 y, s16 x);

extern const u8 ease_quad_table[256];
u8 ease_in_quad(u8 part);
u8 ease_out_quad(u8 part);
