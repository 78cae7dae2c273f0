#include "common.h"

EncounterStatus gCurrentEncounter;
PlayerData gPlayerData;
Camera gCameras[4];
Npc* wPartnerNpc;
static GameStatus status;
GameStatus* gGameStatusPtr = &status;
static void (*worker)(void);

void clear_player_data(void) { gPlayerData.coins = 12; }
void clear_worker_list(void) { worker = NULL; }
void add_worker(void (*update)(void)) { worker = update; }
void update_workers(void) { if (worker) worker(); }

// It cannot be compiled without the ROM, which costs nothing else in this file.
#include "title.png.h"
s32 title_bytes(void) { return sizeof title_png; }

// The preview's own generator must win over this one.
s32 rand_int(s32 most) { return -1; }
// This helper must win over the preview's.
f32 dist2D(f32 fromX, f32 fromZ, f32 toX, f32 toZ) { return 77; }

s32 stride_of(s32 level) { return level - 1; }
