// A small checkout of our own, in the shape of the decompilation. Diorama's header stands in for the bulk.
#ifndef COMMON_H
#define COMMON_H

#define ItemIDs DioramaItemIDs
#include ":/papermario/include/common.h"
#undef ItemIDs
#undef atan2

#include "item_enum.h"
#include "battle/actor_types.h"
#include "script_api/macros.h"
#include "sprite/sprite_shading_profiles.h"

#define MAX_MODELS 8
#define MAX_SHADOWS 60
#define MAX_ITEM_ENTITIES 256
#define MODEL_FLAG_MATRIX_DIRTY 0x1000
enum { GB_StoryProgress = GameByte(0), STORY_WOOD_CLEARED = 20 };

typedef struct { s32 count; Enemy* enemy[16]; } Encounter;
typedef struct { s8 numEncounters, hitType; Encounter *encounterList[24], *curEncounter; Enemy* curEnemy; } EncounterStatus;
typedef struct { u32 curButtons[4], pressedButtons[4], heldButtons[4]; s16 entryID, frameCounter; } GameStatus;
typedef struct { s16 coins; s8 curPartner; struct { s8 enabled; } partners[12]; } PlayerData;
typedef struct { Vec3f lookAt_eye, lookAt_obj, targetPos; } Camera;
typedef struct { s32 flags; s16 itemID; Vec3f pos; } ItemEntity;
typedef struct { s32 nameMsg, sellValue, sortValue, moveID, potencyA, potencyB, targetFlags, typeFlags; } ItemData;
enum { ITEM_IS_FOOD = 2, ITEM_IS_RARE = 8 };

extern EncounterStatus gCurrentEncounter;
extern GameStatus* gGameStatusPtr;
extern PlayerData gPlayerData;
extern Camera gCameras[4];
extern ItemData gItemTable[];

f32 atan2(f32 fromX, f32 fromZ, f32 toX, f32 toZ);
s32 stride_of(s32 level), never_written(void);
void guMtxIdentF(Matrix4f), start_rumble(s32 strength, s32 frames), add_worker(void (*update)(void));

#endif
