// The mosaic effect. The preview does not show it, but its fades take their time.
#pragma once

#include <snes/registers.h>

#define MOSAIC_MIN 0
#define MOSAIC_MAX 15
#define MOSAIC_BG1 1
#define MOSAIC_BG2 2
#define MOSAIC_BG3 4
#define MOSAIC_BG4 8
#define MOSAIC_BG_ALL 15

extern u8 mosaic_bg_mask, mosaic_size;
void mosaicInit(void);
void mosaicEnable(u8 layers);
void mosaicDisable(void);
u8 mosaicGetSize(void);
void mosaicSetSize(u8 size);
void mosaicFadeIn(u8 framesPerSize);
void mosaicFadeOut(u8 framesPerSize);
