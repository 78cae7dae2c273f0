/* What a checkout's behaviours touch of the parts of the game that are not played. It is compiled with the
   checkout's own headers. The rest is in plugins/sm64/checkout/stand_ins.cpp. */
#include <stdlib.h>
#include <ultra64.h>

#include "types.h"

/* The layouts as the checkout has them, which each load compares with the engine's. */
typedef struct Object CheckoutObject;
typedef struct GraphNodeObject CheckoutGraphNodeObject;
typedef struct AnimInfo CheckoutAnimInfo;
typedef struct Animation CheckoutAnimation;
typedef struct ObjectHitbox CheckoutObjectHitbox;
typedef struct Surface CheckoutSurface;
typedef struct MarioState CheckoutMarioState;

static u64 camera[128], controller[16];
void *gCamera = camera;
void *gPlayer3Controller = controller;
s8 gNeverEnteredCastle = 1;
s32 gDialogResponse;
f32 gGlobalSoundSource[3];

void *mem_pool_alloc(void *pool, u32 bytes) {
    return malloc(bytes);
}

void mem_pool_free(void *pool, void *block) {
    free(block);
}

/* What it gives lasts one frame in the game, and a frame needs far less than this. */
static u64 displayLists[4096];
static u32 displayListsUsed;

void *alloc_display_list(u32 bytes) {
    const u32 count = (bytes + 7) / 8, limit = sizeof displayLists / 8;
    if (count > limit)
        return NULL;
    if (displayListsUsed + count > limit)
        displayListsUsed = 0;
    displayListsUsed += count;
    return displayLists + displayListsUsed - count;
}
