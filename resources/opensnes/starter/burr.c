#include "game.h"

#define BURR_SPEED 0x00A0
#define BOB_SPEED 0x0030

// A thorny seed that drifts between minx and maxx, through walls too. Hurts from every side.
void burrInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx) {
    if (!actorNew(type, x, y, FRAME_BURR))
        return;
    objWorkspace.xofs = 4;
    objWorkspace.yofs = 4;
    objWorkspace.width = 8;
    objWorkspace.height = 8;

    actorSetPatrol(minx, maxx);
}

void burrUpdate(u16 slot) {
    actorPatrol(BURR_SPEED);
    // Up for 16 frames, then down for 16.
    objWorkspace.yvel = objWorkspace.count++ & 16 ? BOB_SPEED : -BOB_SPEED;
    objUpdateXY(slot);

    Player *player = playerTouching(slot);
    if (player)
        player->hurt = 1;
    actorDraw(FRAME_BURR + ((frameCount >> 3) & 1));
}
