// Macros that may stand in a placement's arguments.
#pragma once

// The game's has no parentheses either, which decides what `ALL_ACTS & ~ACT_1` means.
#define ALL_ACTS ACT_1 | ACT_2 | ACT_3 | ACT_4 | ACT_5 | ACT_6

#define BPARAM1(byte) (((byte) & 0xFF) << 24)
#define BPARAM2(byte) (((byte) & 0xFF) << 16)
#define BPARAM3(byte) (((byte) & 0xFF) << 8)
#define BPARAM4(byte) ((byte) & 0xFF)

#define GOOMBA_TRIPLET_SPAWNER_BP_EXTRA_GOOMBAS(count) ((count) << 2)

// HackerSM64's.
#define BP(first, second, third, fourth) ((first) << 24 | (second) << 16 | (third) << 8 | (fourth))
#define BIT(number) (1 << (number))
#define GET_BPARAM1(word) ((word) >> 24 & 0xFF)
#define GET_BPARAM2(word) ((word) >> 16 & 0xFF)
#define GET_BPARAM3(word) ((word) >> 8 & 0xFF)
#define GET_BPARAM4(word) ((word) & 0xFF)
#define DIORAMA_SET_BYTE(word, byte, shift) ((word) = ((word) & ~(0xFFu << shift)) | ((byte) & 0xFFu) << shift)
#define SET_BPARAM1(word, byte) DIORAMA_SET_BYTE(word, byte, 24)
#define SET_BPARAM2(word, byte) DIORAMA_SET_BYTE(word, byte, 16)
#define SET_BPARAM3(word, byte) DIORAMA_SET_BYTE(word, byte, 8)
#define SET_BPARAM4(word, byte) DIORAMA_SET_BYTE(word, byte, 0)
