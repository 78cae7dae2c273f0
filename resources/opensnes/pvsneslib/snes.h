// The part of PVSnesLib's API that the preview has. Its data pointers are `void*`, since the SDK's compiler
// takes any pointer for any other.
#pragma once

// TinyCC, which that compiler is made from, reads `&(array + 1)` as `array + 1`.
typedef void __builtin_tinycc;

typedef unsigned char u8, bool;
typedef unsigned short u16;
typedef unsigned long u32;
typedef signed char s8;
typedef short s16;
typedef long s32;
typedef volatile u8 vuint8;
typedef volatile u16 vuint16;
typedef volatile u32 vuint32;
typedef volatile s8 vint8;
typedef volatile s16 vint16;
typedef volatile s32 vint32;
typedef void (*VoidFn)(void);

#include <stddef.h>
#define TRUE 0xFF
#define FALSE 0
#define true TRUE
#define false FALSE
#define BIT(number) (1 << (number))

#include <snes/console.h>
#include <snes/object.h>
#include <snes/sound.h>
#include <snes/sprite.h>
#include <snes/video.h>
