// Tracker music and effects. The preview lists them as events.
#pragma once

#include <snes/types.h>

#define SNESMOD_PITCH_LOW 4
#define SNESMOD_PITCH_NORMAL 8
#define SNESMOD_PITCH_HIGH 12

void snesmodInit(void);
void snesmodSetSoundbank(u8 bank);
void snesmodSetSoundTable(const u8* table);
void snesmodAllocateSoundRegion(u8 size);
void snesmodProcess(void);
void snesmodFlush(void);

void snesmodLoadModule(u16 module);
void snesmodPlay(u8 position);
void snesmodPause(void);
void snesmodResume(void);
void snesmodStop(void);
void snesmodSetModuleVolume(u8 volume);
void snesmodFadeVolume(u8 volume, u8 speed);
u8 snesmodGetPosition(void);

u8 snesmodLoadEffect(u16 source);
u8 snesmodPlayEffect(u16 effect, u8 volume, u8 pan, u16 pitch);
