// The sample player.
#pragma once

#include <snes/types.h>

#define AUDIO_MAX_SAMPLES 64
#define AUDIO_MAX_VOICES 8
#define AUDIO_VOICE_AUTO 255
#define AUDIO_VOL_MIN 0
#define AUDIO_VOL_MAX 127
#define AUDIO_PAN_LEFT 0
#define AUDIO_PAN_CENTER 8
#define AUDIO_PAN_RIGHT 15
#define AUDIO_ECHO_DELAY_MIN 1
#define AUDIO_ECHO_DELAY_MAX 15
#define AUDIO_PITCH_C3 0x085F
#define AUDIO_PITCH_DEFAULT 0x1000
#define AUDIO_PITCH_C4 0x10BE
#define AUDIO_PITCH_C5 0x217C

#define AUDIO_ATTACK_SLOW 4
#define AUDIO_ATTACK_MEDIUM 8
#define AUDIO_ATTACK_FAST 12
#define AUDIO_ATTACK_INSTANT 15
#define AUDIO_DECAY_NONE 0
#define AUDIO_DECAY_SLOW 1
#define AUDIO_DECAY_MEDIUM 4
#define AUDIO_DECAY_FAST 7
#define AUDIO_SUSTAIN_QUARTER 1
#define AUDIO_SUSTAIN_HALF 3
#define AUDIO_SUSTAIN_FULL 7
#define AUDIO_RELEASE_SLOW 8
#define AUDIO_RELEASE_MEDIUM 16
#define AUDIO_RELEASE_FAST 24
#define AUDIO_RELEASE_INSTANT 31

#define AUDIO_OK 0
#define AUDIO_ERR_NO_MEMORY 1
#define AUDIO_ERR_INVALID_ID 2
#define AUDIO_ERR_NOT_LOADED 3
#define AUDIO_ERR_TIMEOUT 4

typedef struct {
    u16 spcAddress, size, loopPoint;
    u8 flags, reserved;
} AudioSample;

typedef struct {
    u8 active, sampleId, volume, pan;
    u16 pitch;
} AudioVoiceState;

void audioInit(void);
void audioUpdate(void);
u8 audioIsReady(void);
u16 audioGetFreeMemory(void);
u8 audioGetVolume(void);
void audioSetVolume(u8 volume);

u8 audioLoadSample(u8 sample, const u8* data, u16 bytes, u16 loopPoint);
void audioUnloadSample(u8 sample);
u8 audioGetSampleInfo(u8 sample, AudioSample* out);
u8 audioPlaySample(u8 sample);
u8 audioPlaySampleEx(u8 sample, u8 volume, u8 pan, u16 pitch);

void audioGetVoiceState(u8 voice, AudioVoiceState* out);
void audioSetADSR(u8 voice, u8 attack, u8 decay, u8 sustain, u8 release);
void audioSetGain(u8 voice, u8 mode);
void audioSetVoicePitch(u8 voice, u16 pitch);
void audioSetVoiceVolume(u8 voice, u8 left, u8 right);
void audioStopVoice(u8 voice);
void audioStopAll(void);
#define audioStop audioStopAll
#define audioStopSample audioStopVoice
#define audioSetPan(voice, pan)

void audioEnableEcho(u8 voices);
void audioDisableEcho(void);
void audioSetEcho(u8 delay, s8 feedback, s8 left, s8 right);
void audioSetEchoFilter(const s8 taps[8]);
