// The stand-in player, the partner and the camera, as the game's code sees them.
#include "preview.h"

extern Npc* wPartnerNpc;

static f32 ledSpeed;

void move_player(s32 frames, f32 heading, f32 speed) {
    gPlayerStatus.moveFrames = frames;
    gPlayerStatus.heading = heading;
    ledSpeed = speed;
}

void diorama_step_player(void) {
    Camera* camera = &gCameras[CAM_DEFAULT];

    if (gPlayerStatus.moveFrames > 0) {
        gPlayerStatus.moveFrames--;
        add_vec2D_polar(&gPlayerStatus.pos.x, &gPlayerStatus.pos.z, ledSpeed, gPlayerStatus.heading);
    }
    gPlayerData.curPartner = diorama_current_partner();
    wPartnerNpc = get_npc_safe(NPC_PARTNER);
    camera->lookAt_eye = camera->lookAt_obj = camera->targetPos = gPlayerStatus.pos;
    camera->lookAt_eye.y += 140;
    camera->lookAt_eye.z += 330;
}

// Every partner walks, and none is ridden into a map.
s32 partner_is_flying(void) { return 0; }
EvtScript* partner_get_enter_map_script(void) { return NULL; }

// It only remembers where to put a player whom lava has hurt, and nothing hurts the stand-in.
ApiStatus ResetFromLava(Evt* script, bool isInitialCall) { return ApiStatus_BLOCK; }

// Everything counts as on screen, and in its middle.
void get_screen_coords(s32 camera, f32 x, f32 y, f32 z, s32* screenX, s32* screenY, s32* screenZ) {
    *screenX = SCREEN_WIDTH / 2;
    *screenY = SCREEN_HEIGHT / 2;
    *screenZ = 5000;
}

bool is_point_visible(f32 x, f32 y, f32 z, s32 query, f32* screenX, f32* screenY) {
    *screenX = SCREEN_WIDTH / 2;
    *screenY = SCREEN_HEIGHT / 2;
    return 1;
}
