// Effects that change from line to line, which the preview does not show.
#pragma once

#include <snes/types.h>

#define HDMA_CHANNEL_0 0
#define HDMA_CHANNEL_1 1
#define HDMA_CHANNEL_2 2
#define HDMA_CHANNEL_3 3
#define HDMA_CHANNEL_4 4
#define HDMA_CHANNEL_5 5
#define HDMA_CHANNEL_6 6
#define HDMA_CHANNEL_7 7

#define HDMA_MODE_1REG 0
#define HDMA_MODE_2REG 1
#define HDMA_MODE_1REG_2X 2
#define HDMA_MODE_2REG_2X 3
#define HDMA_MODE_4REG 4
#define HDMA_INDIRECT 0x40

#define HDMA_DEST_INIDISP 0x00
#define HDMA_DEST_BG1HOFS 0x0D
#define HDMA_DEST_BG1VOFS 0x0E
#define HDMA_DEST_BG2HOFS 0x0F
#define HDMA_DEST_BG2VOFS 0x10
#define HDMA_DEST_BG3HOFS 0x11
#define HDMA_DEST_BG3VOFS 0x12
#define HDMA_DEST_M7A 0x1B
#define HDMA_DEST_CGADD 0x21
#define HDMA_DEST_CGDATA 0x22
#define HDMA_DEST_WH0 0x26
#define HDMA_DEST_WH1 0x27
#define HDMA_DEST_COLDATA 0x32

void hdmaSetup(u8 channel, u8 mode, u8 port, const void* table);
void hdmaSetupBank(u8 channel, u8 mode, u8 port, const void* table, u8 bank);
void hdmaSetTable(u8 channel, const void* table);
void hdmaEnable(u8 channels);
void hdmaDisable(u8 channels);
void hdmaDisableAll(void);
u8 hdmaGetEnabled(void);

void hdmaGradient(u8 channel, const void* table);
void hdmaParallax(u8 channel, u8 layer, const void* table);
void hdmaWindowShape(u8 channel, const void* table);
void hdmaBrightnessGradient(u8 channel, u8 top, u8 bottom);
void hdmaBrightnessGradientStop(u8 channel);
void hdmaColorGradient(u8 channel, u8 index, u16 top, u16 bottom);
void hdmaColorGradientStop(u8 channel);
void hdmaIrisWipe(u8 channel, u8 layers, u8 x, u8 y, u8 radius);
void hdmaIrisWipeStop(u8 channel);

extern u8 hdma_wave_speed;
void hdmaWaveInit(void);
void hdmaWaveH(u8 channel, u8 layer, u8 amplitude, u8 frequency);
void hdmaWaterRipple(u8 channel, u8 layer, u8 amplitude, u8 speed);
void hdmaWaveSetSpeed(u8 speed);
void hdmaWaveUpdate(void);
void hdmaWaveStop(void);
