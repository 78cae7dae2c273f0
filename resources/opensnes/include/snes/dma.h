// Copies to video memory. VRAM addresses count words.
#pragma once

#include <snes/types.h>

void dmaClearVRAM(void);
void dmaFillVRAM(u16 value, u16 vram, u16 bytes);
void dmaCopyVram(u8* from, u16 vram, u16 bytes);
void dmaCopyVramBank(u8* from, u8 bank, u16 vram, u16 bytes);
void dmaCopyVramMode7(u8* map, u16 mapBytes, u8* tiles, u16 tileBytes);
void dmaCopyCGram(u8* from, u16 firstColour, u16 bytes);
void dmaCopyCGramBank(u8* from, u8 bank, u16 firstColour, u16 bytes);
void dmaCopyOam(u8* from, u16 bytes);
void dmaTransfer(u8 channel, u8 mode, u8 bank, u16 address, u8 port, u16 bytes);
