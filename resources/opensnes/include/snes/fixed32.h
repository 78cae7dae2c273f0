// 16.16 fixed point.
#pragma once

#include <snes/math.h>

typedef s32 fixed32;

#define FIX32(whole) ((fixed32)((u32)(s32)(whole) << 16))
#define FIX32_MAKE(whole, fraction) (FIX32((s16)(whole)) | (u16)(fraction))
#define FIX32_FRAC(value) ((u16)(fixed32)(value))
#define UNFIX32(value) ((s16)((fixed32)(value) >> 16))

fixed32 fix32Abs(fixed32 value);
fixed32 fix32Min(fixed32 a, fixed32 b);
fixed32 fix32Max(fixed32 a, fixed32 b);
fixed32 fix32Clamp(fixed32 value, fixed32 low, fixed32 high);
fixed32 fix32Mul(fixed32 a, fixed32 b);
fixed32 fix32Div(fixed32 a, fixed32 b);
fixed32 fix32Lerp(fixed32 from, fixed32 to, fixed32 part);
fixed32 fix32Sin(u8 angle);
fixed32 fix32Cos(u8 angle);
