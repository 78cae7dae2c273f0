#include "game.h"

#define BEETLE_SPEED 0x0090
#define STOMP_BOUNCE 0x02C0
#define STOMP_DEPTH 4 // how far below the top of the shell a foot still stomps
#define FLAT_TIME 24

// Walks between minx and maxx, and turns at walls. Hurts from the side; jump on it.
void beetleInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx) {
    if (!actorNew(type, x, y, FRAME_BEETLE_WALK))
        return;
    objWorkspace.xofs = 2;
    objWorkspace.yofs = 6;
    objWorkspace.width = 12;
    objWorkspace.height = 10;

    objWorkspace.hitpoints = 1;
    actorSetPatrol(minx, maxx);
}

static void meet(Player *player) {
    if (player->feet <= actorY() + (s16)objWorkspace.yofs + STOMP_DEPTH) {
        player->bounce = STOMP_BOUNCE;
        objWorkspace.hitpoints = 0;
    } else {
        player->hurt = 1;
    }
}

void beetleUpdate(u16 slot) {
    if (objWorkspace.hitpoints == 0) {
        if (++objWorkspace.count < FLAT_TIME)
            actorDraw(FRAME_BEETLE_FLAT);
        else
            objKillCurrent();
        return;
    }

    actorPatrol(BEETLE_SPEED);
    actorFall(slot);
    if (objWorkspace.xvel == 0)
        objWorkspace.dir = objWorkspace.dir == FACING_LEFT ? FACING_RIGHT : FACING_LEFT;
    if (objWorkspace.action & (ACT_DIE | ACT_BURN))
        objWorkspace.hitpoints = 0;

    Player *player = playerTouching(slot);
    if (player)
        meet(player);
    actorDraw(FRAME_BEETLE_WALK + ((frameCount >> 3) & 1));
}
