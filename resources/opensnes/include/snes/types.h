// The SDK's number types. Here an int has 16 bits, and a long 32.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned long u32;
typedef signed char s8;
typedef short s16;
typedef long s32;

typedef volatile u8 vu8;
typedef volatile u16 vu16;
typedef volatile u32 vu32;
typedef volatile s8 vs8;
typedef volatile s16 vs16;
typedef volatile s32 vs32;

typedef void (*VoidFn)(void);

#define TRUE 0xFF
#define FALSE 0

#define ARRAY_SIZE(array) (sizeof(array) / sizeof *(array))
#define BIT(number) (1U << (number))
#define HI_BYTE(word) ((u8)((word) >> 8))
#define LO_BYTE(word) ((u8)(word))
#define MAKE_WORD(low, high) ((u16)((u8)(low) | (u8)(high) << 8))
#define MAX(left, right) ((left) > (right) ? (left) : (right))
#define MIN(left, right) ((left) < (right) ? (left) : (right))
#define CLAMP(value, low, high) ((value) < (low) ? (low) : (value) > (high) ? (high) : (value))
