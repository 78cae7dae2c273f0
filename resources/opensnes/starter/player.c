#include "game.h"

#define WALK_SPEED 0x0180
#define WALK_ACCELERATION 0x0038
#define JUMP_SPEED 0x03E0
#define SHORT_JUMP_SPEED 0x0180 // what is left of a jump once the button is let go
#define CLIMB_SPEED 0x0100
#define LATE_JUMP_TIME 8 // a jump still works this long after leaving the ground
#define HURT_TIME 30
#define SAFE_TIME 60 // enemies do no harm for this long after coming back

#define JUMP_KEYS (KEY_A | KEY_B)
#define MAX_PLAYERS 2 // one for each pad

// The engine leaves these fields to the game.
#define padNumber objWorkspace.parentID
#define lateJumpTimer objWorkspace.tempo
#define hurtTimer objWorkspace.count
#define safeTimer objWorkspace.status

static Player players[MAX_PLAYERS];
static u16 playerCount;

// The fox: walks, jumps and climbs. The camera follows the first one; a second takes pad 2.
void playerInit(u16 x, u16 y, u16 type, u16 minx, u16 maxx) {
    if (playerCount == MAX_PLAYERS || !actorNew(type, x, y, FRAME_PLAYER_STAND))
        return;
    objWorkspace.xofs = 3;
    objWorkspace.yofs = 2;
    objWorkspace.width = 10;
    objWorkspace.height = 14;

    padNumber = playerCount++;
    players[padNumber].slot = objGetCurrentId() & 0xFF;
    players[padNumber].homeX = x;
    players[padNumber].homeY = y;
    // Objects far from the camera are not updated, so it has to start here.
    if (padNumber == 0)
        mapUpdateCamera(x, y);
}

// The player whose box meets that of the object in `slot`, or 0.
Player *playerTouching(u16 slot) {
    for (u16 i = 0; i < playerCount; i++)
        if (!players[i].hurt && objCollidObj(slot, players[i].slot))
            return &players[i];
    return 0;
}

static s16 left(void) {
    return actorX() + objWorkspace.xofs;
}

static s16 centre(void) {
    return left() + (objWorkspace.width >> 1);
}

static s16 feet(void) {
    return actorY() + objWorkspace.yofs + objWorkspace.height;
}

static u16 grabsLadder(u16 held) {
    if (objWorkspace.yvel < 0)
        return 0;
    return ((held & KEY_UP) && attributeAt(centre(), feet() - 1) == T_LADDER) ||
           ((held & KEY_DOWN) && attributeAt(centre(), feet()) == T_LADDER);
}

// The engine takes every rung for a floor, so climbing does without its collision.
static void climb(u16 slot, u16 held) {
    objWorkspace.xvel = 0;
    objWorkspace.yvel = 0;
    if ((held & KEY_UP) && !isSolid(centre(), feet() - objWorkspace.height - 1))
        objWorkspace.yvel = -CLIMB_SPEED;
    if ((held & KEY_DOWN) && !isSolid(centre(), feet()))
        objWorkspace.yvel = CLIMB_SPEED;
    // Slide to the middle of the ladder.
    if (attributeAt(left() - 2, feet() - 1) != T_LADDER)
        objWorkspace.xvel += CLIMB_SPEED;
    if (attributeAt(left() + objWorkspace.width + 1, feet() - 1) != T_LADDER)
        objWorkspace.xvel -= CLIMB_SPEED;
    objUpdateXY(slot);

    u16 stepsOff = objWorkspace.yvel == 0 && (held & (KEY_LEFT | KEY_RIGHT));
    if (stepsOff || attributeAt(centre(), feet() - 1) != T_LADDER || isSolid(centre(), feet()))
        objWorkspace.action = ACT_STAND;
    objWorkspace.xvel = 0;
    objWorkspace.yvel = 0;
    lateJumpTimer = LATE_JUMP_TIME;
}

static void walk(u16 slot, u16 held) {
    s16 screenX = actorX() - mapGetCameraX();
    s16 speed = objWorkspace.xvel;
    if (held & KEY_LEFT) {
        objWorkspace.dir = FACING_LEFT;
        speed = speed - WALK_ACCELERATION < -WALK_SPEED ? -WALK_SPEED : speed - WALK_ACCELERATION;
    } else if (held & KEY_RIGHT) {
        objWorkspace.dir = FACING_RIGHT;
        speed = speed + WALK_ACCELERATION > WALK_SPEED ? WALK_SPEED : speed + WALK_ACCELERATION;
    }
    // The camera stops at the map's edges, so staying on the screen is staying on the map.
    objWorkspace.xvel = (speed < 0 && screenX <= 1) || (speed > 0 && screenX >= 239) ? 0 : speed;
    if (actorY() < -32 && objWorkspace.yvel < 0)
        objWorkspace.yvel = 0;
    if (objWorkspace.action == ACT_JUMP && !(held & JUMP_KEYS) && objWorkspace.yvel < -SHORT_JUMP_SPEED)
        objWorkspace.yvel = -SHORT_JUMP_SPEED;

    actorFall(slot);

    if (objWorkspace.action & (ACT_DIE | ACT_BURN))
        return;
    if (objWorkspace.yvel == 0 && objWorkspace.tilestand != T_EMPTY) {
        objWorkspace.action = objWorkspace.xvel != 0 ? ACT_WALK : ACT_STAND;
        lateJumpTimer = LATE_JUMP_TIME;
    } else if (lateJumpTimer > 0 && --lateJumpTimer == 0) {
        objWorkspace.action = ACT_FALL;
    }
}

static void leaveGround(s16 speed, u16 action) {
    objWorkspace.yvel = -speed;
    objWorkspace.action = action;
    lateJumpTimer = 0;
}

static void play(u16 slot, Player *player) {
    u16 held = padHeld(padNumber);

    // A platform that carries it says so as solid ground would.
    if (objWorkspace.action == ACT_STAND && objWorkspace.tilestand == T_SOLID)
        lateJumpTimer = LATE_JUMP_TIME;
    if (player->bounce != 0)
        leaveGround(player->bounce, ACT_FALL);
    else if ((padPressed(padNumber) & JUMP_KEYS) && lateJumpTimer > 0)
        leaveGround(JUMP_SPEED, ACT_JUMP);
    else if (grabsLadder(held))
        objWorkspace.action = ACT_CLIMB;
    player->bounce = 0;

    if (objWorkspace.action == ACT_CLIMB)
        climb(slot, held);
    else
        walk(slot, held);

    u16 fellOut = actorY() > (s16)mapGetCameraY() + 224;
    if (fellOut || (objWorkspace.action & (ACT_DIE | ACT_BURN)))
        player->hurt = 1;
}

// Holds still for a moment, then starts again from home.
static void recover(Player *player) {
    objWorkspace.action = ACT_DIE;
    if (++hurtTimer < HURT_TIME)
        return;
    actorMoveTo(player->homeX, player->homeY);
    objWorkspace.xvel = 0;
    leaveGround(0, ACT_FALL);
    hurtTimer = 0;
    safeTimer = SAFE_TIME;
    player->hurt = 0;
    player->bounce = 0;
}

static u16 chooseFrame(void) {
    switch (objWorkspace.action) {
    case ACT_STAND: return FRAME_PLAYER_STAND + ((frameCount >> 5) & 1);
    case ACT_WALK: return FRAME_PLAYER_WALK + ((frameCount >> 2) & 3);
    case ACT_CLIMB: return FRAME_PLAYER_CLIMB + ((actorY() >> 3) & 1);
    case ACT_JUMP:
    case ACT_FALL: return FRAME_PLAYER_JUMP;
    default: return FRAME_PLAYER_HURT;
    }
}

void playerUpdate(u16 slot) {
    Player *player = &players[padNumber];
    player->feet = feet();
    if (safeTimer > 0 && objWorkspace.action != ACT_DIE) {
        safeTimer--;
        player->hurt = 0;
    }

    if (player->hurt)
        recover(player);
    else
        play(slot, player);

    if (padNumber == 0)
        mapUpdateCamera(actorX(), actorY());
    actorDraw(chooseFrame());
}
