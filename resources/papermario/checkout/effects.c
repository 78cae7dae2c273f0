// Effects, lights and shadows are not drawn, but the game's code writes to their records.
#include "effects.h"
#include "preview.h"

enum { EFFECTS = 48, EFFECT_WORDS = 512 };

// An effect ends by itself, unseen, so the oldest record is used again.
static EffectInstance effects[EFFECTS];
static s32 effectData[EFFECTS][EFFECT_WORDS];
static s32 effectsMade;

EffectInstance* diorama_effect(const char* name) {
    s32 index = effectsMade++ % EFFECTS;

    diorama_log(name);
    __builtin_memset(effectData[index], 0, sizeof effectData[index]);
    effects[index] = (EffectInstance){ .numParts = 1 };
    effects[index].data.any = effectData[index];
    return &effects[index];
}

static SpriteShadingProfile shading;
static u8 backgroundTint;
SpriteShadingProfile* gSpriteShadingProfile = &shading;
u8* gBackgroundTintModePtr = &backgroundTint;

static Shadow shadows[MAX_SHADOWS];
static s32 shadowsMade;

// The first record stands for the shadows of the player, NPCs and entities.
s32 create_shadow_type(s32 type, f32 x, f32 y, f32 z) {
    s32 index = 1 + shadowsMade++ % (MAX_SHADOWS - 1);

    shadows[index] = (Shadow){ .listIndex = index, .pos = { x, y, z }, .scale = { 1, 1, 1 } };
    return index;
}

Shadow* get_shadow_by_index(s32 index) { return &shadows[index < 0 ? 0 : index & 0xFFF]; }
