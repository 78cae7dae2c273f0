// A function of the game's that runs between frames.
#pragma once

#include <snes/types.h>

typedef void (*VBlankCallback)(void);

void nmiSet(VBlankCallback callback);
void nmiSetBank(VBlankCallback callback, u8 bank);
void nmiClear(void);
