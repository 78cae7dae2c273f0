#include "game.h"

#define SPRING_SPEED 0x0580
#define OPEN_TIME 12

// A flower that throws a player high into the air.
void springInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx) {
    if (!actorNew(type, x, y, FRAME_SPRING_READY))
        return;
    objWorkspace.xofs = 2;
    objWorkspace.yofs = 8;
    objWorkspace.width = 12;
    objWorkspace.height = 8;
}

void springUpdate(u16 slot) {
    Player *player = playerTouching(slot);
    if (objWorkspace.count > 0) {
        objWorkspace.count--;
    } else if (player) {
        player->bounce = SPRING_SPEED;
        objWorkspace.count = OPEN_TIME;
    }
    actorDraw(objWorkspace.count > 0 ? FRAME_SPRING_OPEN : FRAME_SPRING_READY);
}
