// Unpacking into video memory.
#pragma once

#include <snes/types.h>

void LzssDecodeVram(u8* packed, u16 vram);
