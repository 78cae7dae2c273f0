// Variables that the start-up code shares with the game.
#pragma once

#include <snes/types.h>

extern volatile u16 frame_count;
extern volatile u8 vblank_flag;
extern volatile u8 oam_update_flag;
// Four bytes for each of 128 sprites, then two more bits for each.
extern u8 oamMemory[];
