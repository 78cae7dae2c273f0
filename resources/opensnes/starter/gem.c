#include "game.h"

#define SPARKLE_TIME 16

u16 gemsCollected;

// A pickup. Hangs in the air until a player takes it.
void gemInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx) {
    if (!actorNew(type, x, y, FRAME_GEM))
        return;
    objWorkspace.xofs = 3;
    objWorkspace.yofs = 2;
    objWorkspace.width = 10;
    objWorkspace.height = 12;
}

void gemUpdate(u16 slot) {
    if (objWorkspace.action != ACT_DIE && playerTouching(slot)) {
        objWorkspace.action = ACT_DIE;
        gemsCollected++;
    }

    if (objWorkspace.action != ACT_DIE)
        actorDraw(FRAME_GEM + ((frameCount >> 3) & 3));
    else if (++objWorkspace.count < SPARKLE_TIME)
        actorDraw(FRAME_SPARKLE + ((objWorkspace.count >> 2) & 3));
    else
        objKillCurrent();
}
