#include "game.h"

#define isLit objWorkspace.status

// A checkpoint. A player who lights it comes back here after being hurt.
void lanternInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx) {
    if (!actorNew(type, x, y, FRAME_LANTERN_DARK))
        return;
    objWorkspace.xofs = 2;
    objWorkspace.yofs = 0;
    objWorkspace.width = 12;
    objWorkspace.height = 16;
}

void lanternUpdate(u16 slot) {
    Player *player = playerTouching(slot);
    if (player) {
        isLit = 1;
        player->homeX = actorX();
        player->homeY = actorY();
    }
    actorDraw(isLit ? FRAME_LANTERN_LIT + ((frameCount >> 3) & 1) : FRAME_LANTERN_DARK);
}
