// Music and effects. The preview lists them as events.
#pragma once

#include <snes.h>

typedef struct {
    u8 pitch, panning, volume, length1, length2, addr1, addr2, bank;
} brrsamples;

void spcBoot(void);
void spcSetBank(void* bank);
void spcAllocateSoundRegion(u8 size);
void spcProcess(void);
void spcFlush(void);

void spcLoad(u16 module);
void spcPlay(u8 position);
void spcStop(void);
void spcPauseMusic(void);
void spcResumeMusic(void);
void spcSetModuleVolume(u8 volume);
void spcFadeModuleVolume(u16 volume, u16 speed);

void spcLoadEffect(u16 effect);
void spcEffect(u16 pitch, u16 effect, u8 volumeAndPan);
void spcSetSoundEntry(u8 volume, u8 pan, u8 pitch, u16 bytes, void* sample, brrsamples* entry);
void spcSetSoundDataEntry(u8 volume, u8 pan, u8 pitch, u16 bytes, void* sample, brrsamples* entry);
void spcSetSoundTableEntry(brrsamples* entry);
void spcPlaySound(u8 sound);
void spcPlaySoundV(u8 sound, u16 volume);
