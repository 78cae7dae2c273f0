// Loading a map, and keeping the game's variables in step with the preview.
#include "preview.h"

void clear_player_data(void), clear_worker_list(void), update_workers(void);

#ifndef START_PARTNER
#define START_PARTNER PARTNER_GOOMBARIO
#endif

s32 gEncounterState;

static MapSettings* settings;
static Encounter encounters[ARRAY_COUNT(gCurrentEncounter.encounterList)];
static s32 enemiesListed;

MapSettings* get_current_map_settings(void) { return settings; }

void diorama_begin(MapSettings* map, s32 story, s32 entry) {
#ifdef START_STORY
    story = START_STORY;
#endif
#ifdef START_ENTRY
    entry = START_ENTRY;
#endif
    settings = map;
    diorama_enter(story, entry);
    evt_set_variable(NULL, GB_StoryProgress, story);
    gGameStatusPtr->entryID = entry;
    clear_worker_list();
    clear_player_data();
    if (START_PARTNER != PARTNER_NONE) {
        gPlayerData.partners[START_PARTNER].enabled = 1;
        diorama_place_partner(START_PARTNER);
    }
}

static void listEnemies(void) {
    s32 i, place;

    enemiesListed = diorama_enemy_count();
    for (i = 0; i < gCurrentEncounter.numEncounters; i++)
        for (place = 0; place < encounters[i].count; place++) encounters[i].enemy[place] = NULL;
    for (i = 0; i < enemiesListed; i++) {
        Enemy* enemy = diorama_enemy(i, &place);
        Encounter* group = gCurrentEncounter.encounterList[enemy->encounterIndex] = &encounters[enemy->encounterIndex];

        group->enemy[place] = enemy;
        if (group->count <= place) group->count = place + 1;
        if (gCurrentEncounter.numEncounters <= enemy->encounterIndex)
            gCurrentEncounter.numEncounters = enemy->encounterIndex + 1;
    }
}

// Before the frame's triggers and scripts.
void diorama_step(void) {
    gGameStatusPtr->frameCounter++;
    gGameStatusPtr->curButtons[0] = gPlayerStatus.curButtons;
    gGameStatusPtr->pressedButtons[0] = gPlayerStatus.pressedButtons;
    gGameStatusPtr->heldButtons[0] = gPlayerStatus.heldButtons;
    gEncounterState = diorama_encounter_phase();
    if (enemiesListed != diorama_enemy_count()) listEnemies();
    gCurrentEncounter.curEnemy = diorama_met_enemy();
    gCurrentEncounter.curEncounter =
        gCurrentEncounter.curEnemy ? &encounters[gCurrentEncounter.curEnemy->encounterIndex] : NULL;
    gCurrentEncounter.hitType = gCurrentEncounter.curEnemy ? gCurrentEncounter.curEnemy->encountered : 0;
    diorama_step_player();
    diorama_step_models();
    diorama_step_items();
    update_workers();
}
