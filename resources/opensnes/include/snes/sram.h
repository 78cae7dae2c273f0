// The cartridge's saved game, which is blank at the start of every preview.
#pragma once

#include <snes/types.h>

#define SRAM_SIZE_NONE 0
#define SRAM_SIZE_2KB 1
#define SRAM_SIZE_4KB 2
#define SRAM_SIZE_8KB 3
#define SRAM_SIZE_16KB 4
#define SRAM_SIZE_32KB 5

void sramClear(u16 bytes);
void sramLoad(u8* to, u16 bytes);
void sramLoadOffset(u8* to, u16 bytes, u16 offset);
void sramSave(u8* from, u16 bytes);
void sramSaveOffset(u8* from, u16 bytes, u16 offset);
u8 sramChecksum(u8* data, u16 bytes);
