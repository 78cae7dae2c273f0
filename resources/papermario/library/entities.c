// The game's own entities. Their boxes, flags and what sets them off are the game's; their motion is ours.
// The player has every hammer and every pair of boots.
#include "common.h"

void diorama_launch_player(f32 height), diorama_show_item(Entity*, s32 item), diorama_say(const char*);
f32 diorama_floor_below(Entity*);

enum { NO_FLAG = 0xFFFF, BLOCK_COINS = 10, COIN_FRAMES = 123 };

// Each flag lies where its Assign callable writes it.
typedef struct { s32 item; s16 coinsTaken, coinFrames, unused; u16 flag; f32 restY; } BlockState;
typedef struct { u16 flag; s32 item; } ChestState;
typedef struct { s32 item; u16 flag; } CrateState;
typedef struct { f32 fallSpeed; char unused[0x1C]; u16 flag; } SwitchState;

#define STATE(Type) ((Type*)entity->dataBuf.any)
#define HAS(contact) ((entity->collisionFlags & ENTITY_COLLISION_##contact) != 0)
#define AWAIT(name, condition) \
    static void name(Entity* entity) { if (condition) exec_entity_commandlist(entity); }
#define RUN_SCRIPT_AND_REST es_RestartBoundScript es_SetCallback(nullptr, 10) es_Restart
#define VANISH \
    es_SetFlags(ENTITY_FLAG_HIDDEN | ENTITY_FLAG_DISABLE_COLLISION) \
    es_SetCallback(nullptr, 2) \
    es_SetFlags(ENTITY_FLAG_PENDING_INSTANCE_DELETE) \
    es_End

static bool playerPounds(void) {
    return gPlayerStatus.actionState == ACTION_STATE_SPIN_POUND ||
           gPlayerStatus.actionState == ACTION_STATE_TORNADO_POUND;
}

static bool isPounded(Entity* entity) { return HAS(PLAYER_TOUCH_FLOOR) && playerPounds(); }
static bool isSmashed(Entity* entity) { return HAS(PLAYER_HAMMER) || HAS(PARTNER) || isPounded(entity); }
static bool isSet(s32 flag) { return flag != NO_FLAG && get_global_flag(flag); }

static void give(Entity* entity, s32 item, s32 flag) {
    if (item > ITEM_NONE) diorama_show_item(entity, item);
    if (flag != NO_FLAG) set_global_flag(flag);
}

AWAIT(awaitPound, isPounded(entity))
AWAIT(awaitSmash, isSmashed(entity))
AWAIT(awaitStep, HAS(PLAYER_TOUCH_FLOOR))
AWAIT(awaitStepOff, !HAS(PLAYER_TOUCH_FLOOR))
AWAIT(awaitKey, entity->flags & ENTITY_FLAG_USED)
AWAIT(awaitBlast, HAS(PARTNER))

static void awaitTalk(Entity* entity) {
    f32 toPlayer = atan2(entity->pos.x, entity->pos.z, gPlayerStatus.pos.x, gPlayerStatus.pos.z);
    bool isInFront = fabsf(get_clamped_angle_diff(clamp_angle(180.0f - entity->rot.y), toPlayer)) <= 40.0f;

    entity->flags &= ~ENTITY_FLAG_SHOWS_INSPECT_PROMPT;
    if (!isInFront || HAS(PLAYER_TOUCH_FLOOR)) return;
    if (HAS(PLAYER_TOUCH_WALL)) exec_entity_commandlist(entity);
    else entity->flags |= ENTITY_FLAG_SHOWS_INSPECT_PROMPT;
}

static EntityScript Still = { es_End };
static EntityScript Gone = { VANISH };
static EntityScript Boulder = { es_SetCallback(awaitSmash, 0) es_RestartBoundScript VANISH };
static EntityScript Rock = { es_SetCallback(awaitBlast, 0) es_RestartBoundScript VANISH };
static EntityScript Boards = { es_SetCallback(awaitPound, 0) es_RestartBoundScript VANISH };
static EntityScript PushBlock = { es_SetCallback(awaitSmash, 0) RUN_SCRIPT_AND_REST };
static EntityScript Signpost = { es_SetCallback(awaitTalk, 0) RUN_SCRIPT_AND_REST };

// Blocks

static void setUpBlock(Entity* entity) {
    *STATE(BlockState) = (BlockState){ .item = CreateEntityVarArgBuffer[0], .flag = NO_FLAG, .restY = entity->pos.y };
}

static void setUpHiddenBlock(Entity* entity) {
    setUpBlock(entity);
    entity->alpha = 0;
}

static void idle(Entity* entity) {
    if (STATE(BlockState)->coinsTaken > 0) STATE(BlockState)->coinFrames++;
}

static s32 wakeIfStruck(Entity* entity) {
    if (entity->updateScriptCallback != (EntityCallback)idle || !(HAS(PLAYER_TOUCH_CEILING) || isSmashed(entity)))
        return false;
    exec_entity_commandlist(entity);
    return true;
}

static void rise(Entity* entity) { entity->pos.y += 2.0f; idle(entity); }
static void sink(Entity* entity) { entity->pos.y -= 1.0f; idle(entity); }
static void settle(Entity* entity) { entity->pos.y = STATE(BlockState)->restY; }
#define BOUNCE es_SetCallback(rise, 3) es_SetCallback(sink, 6) es_Call(settle)

static void becomeInert(Entity* entity) {
    bool isRed = entity->type == ENTITY_TYPE_RED_BLOCK || entity->type == ENTITY_TYPE_HIDDEN_RED_BLOCK;

    create_entity(isRed ? &Entity_InertRedBlock : &Entity_InertYellowBlock, (s32)entity->pos.x,
                  (s32)STATE(BlockState)->restY, (s32)entity->pos.z, (s32)entity->rot.y, MAKE_ENTITY_END);
    set_entity_commandlist(entity, Gone);
}

static void checkEmptied(Entity* entity) {
    if (isSet(STATE(BlockState)->flag)) becomeInert(entity);
}

static void giveBlockItem(Entity* entity) {
    entity->alpha = 255;
    give(entity, STATE(BlockState)->item, STATE(BlockState)->flag);
}

static void giveCoin(Entity* entity) {
    BlockState* block = STATE(BlockState);

    give(entity, ITEM_COIN, block->flag);
    if (++block->coinsTaken == BLOCK_COINS || block->coinFrames >= COIN_FRAMES) becomeInert(entity);
}

static void offerSave(Entity* entity) { diorama_say("The game would offer to save here."); }

static EntityScript Brick = { es_SetCallback(idle, 0) es_RestartBoundScript VANISH };
static EntityScript Knocked = { es_SetCallback(idle, 0) BOUNCE es_RestartBoundScript es_Restart };
static EntityScript TriggerBlock = { es_SetCallback(idle, 0) BOUNCE es_RestartBoundScript VANISH };
static EntityScript SavePoint = { es_SetCallback(idle, 0) BOUNCE es_Call(offerSave) es_Restart };
static EntityScript ItemBlock = {
    es_Call(checkEmptied) es_SetCallback(idle, 0) es_Call(giveBlockItem) BOUNCE es_Call(becomeInert)
};
static EntityScript Coins = {
    es_Call(checkEmptied) es_Label(1) es_SetCallback(idle, 0) es_Call(giveCoin) BOUNCE es_Goto(1)
};

static void setUpPanel(Entity* entity) {
    setUpBlock(entity);
    STATE(BlockState)->item = CreateEntityVarArgBuffer[1] ? CreateEntityVarArgBuffer[1] : ITEM_STAR_PIECE;
}

AWAIT(awaitTremor, playerPounds() && !isSet(STATE(BlockState)->flag) &&
                       dist3D(entity->pos.x, entity->pos.y, entity->pos.z, gPlayerStatus.pos.x, gPlayerStatus.pos.y,
                              gPlayerStatus.pos.z) <= 100.0f)

static EntityScript Panel = { es_SetCallback(awaitTremor, 0) es_Call(giveBlockItem) es_End };

// Switches

static void setUpSwitch(Entity* entity) { STATE(SwitchState)->flag = NO_FLAG; }

static void awaitPress(Entity* entity) {
    f32 floorY = diorama_floor_below(entity);

    if (entity->pos.y > floorY) {
        entity->pos.y -= STATE(SwitchState)->fallSpeed += 0.5f;
        if (entity->pos.y < floorY) entity->pos.y = floorY;
    }
    if (isSmashed(entity) || (HAS(PLAYER_TOUCH_FLOOR) && gPlayerStatus.actionState != ACTION_STATE_SPIN_JUMP))
        exec_entity_commandlist(entity);
}

static void press(Entity* entity) {
    if (STATE(SwitchState)->flag != NO_FLAG) set_area_flag(STATE(SwitchState)->flag);
    entity_start_script(entity);
}

static void squash(Entity* entity) { entity->scale.y -= 0.125f; }
static void stretch(Entity* entity) { entity->scale.y += 0.125f; }
static void retract(Entity* entity) { entity->pos.y -= 1.8625f; }
static void extend(Entity* entity) { entity->pos.y += 1.8625f; }

static EntityScript RedSwitch = {
    es_SetCallback(awaitPress, 0) es_Call(press) es_SetCallback(squash, 5) es_SetCallback(stretch, 5)
    es_SetCallback(awaitStepOff, 0) es_Restart
};
static EntityScript BlueSwitch = { es_SetCallback(awaitPress, 0) es_Call(press) es_SetCallback(squash, 8) VANISH };
static EntityScript HugeSwitch = { es_SetCallback(awaitPound, 0) es_Call(press) es_SetCallback(squash, 8) VANISH };
static EntityScript StompSwitch = {
    es_SetCallback(awaitPound, 0) es_SetCallback(nullptr, 2) es_SetCallback(retract, 8) es_RestartBoundScript
    es_SetCallback(nullptr, 128) es_SetCallback(extend, 8) es_Restart
};

// Chests and crates

static void setUpChest(Entity* entity) { *STATE(ChestState) = (ChestState){ NO_FLAG, CreateEntityVarArgBuffer[0] }; }

static void opened(Entity* entity) { entity->scale.y = 0.6f; }
static EntityScript OpenChest = { es_SetCallback(opened, 0) };

static void checkOpened(Entity* entity) {
    if (isSet(STATE(ChestState)->flag)) set_entity_commandlist(entity, OpenChest);
}

// A small chest leaves its item and its flag to its script.
static void openChest(Entity* entity) {
    if (entity->blueprint == &Entity_GiantChest) give(entity, STATE(ChestState)->item, STATE(ChestState)->flag);
    entity_start_script(entity);
}

static EntityScript Chest = { es_Call(checkOpened) es_SetCallback(awaitTalk, 0) es_Call(openChest) es_Jump(OpenChest) };

static void setUpCrate(Entity* entity) { *STATE(CrateState) = (CrateState){ CreateEntityVarArgBuffer[0], NO_FLAG }; }

static void emptyCrate(Entity* entity) {
    if (!isSet(STATE(CrateState)->flag)) give(entity, STATE(CrateState)->item, STATE(CrateState)->flag);
}

static EntityScript Crate = { es_SetCallback(awaitPound, 0) es_RestartBoundScript es_Call(emptyCrate) VANISH };

// Springs and padlocks

static void setUpSpring(Entity* entity) { *entity->dataBuf.any = CreateEntityVarArgBuffer[0]; }
static void launch(Entity* entity) { diorama_launch_player(*entity->dataBuf.any); }

static EntityScript SimpleSpring = {
    es_SetCallback(awaitStep, 0) es_RestartBoundScript es_Call(launch) es_SetCallback(nullptr, 15) es_Restart
};
static EntityScript ScriptSpring = { es_SetCallback(awaitStep, 0) RUN_SCRIPT_AND_REST };

static void topple(Entity* entity) { entity->rot.x += 6.0f; }

static EntityScript Padlock = {
    es_SetCallback(awaitKey, 0) es_SetFlags(ENTITY_FLAG_DISABLE_COLLISION) es_SetCallback(topple, 15)
    es_SetCallback(nullptr, 15) es_RestartBoundScript VANISH
};

#define STOCK(name, type, bits, dataBytes, width, height, depth, setUp, script, onContact) \
    EntityBlueprint Entity_##name = { .flags = bits, .typeDataSize = dataBytes, .fpInit = setUp, \
        .updateEntityScript = script, .fpHandleCollision = onContact, .entityType = type, \
        .aabbSize = { width, height, depth } }

STOCK(InertYellowBlock, 11, 0x4200, 32, 25, 25, 25, setUpBlock, Knocked, wakeIfStruck);
STOCK(InertRedBlock, 19, 0x4200, 32, 25, 25, 25, setUpBlock, Knocked, wakeIfStruck);
STOCK(BrickBlock, 13, 0x4280, 32, 25, 25, 25, setUpBlock, Brick, wakeIfStruck);
STOCK(MulticoinBlock, 14, 0x4200, 32, 25, 25, 25, setUpBlock, Coins, wakeIfStruck);
STOCK(Hammer1Block, 21, 0x4280, 32, 50, 50, 50, setUpBlock, Boulder, nullptr);
STOCK(Hammer1BlockWideX, 21, 0x4280, 32, 100, 50, 50, setUpBlock, Boulder, nullptr);
STOCK(Hammer1BlockWideZ, 21, 0x4280, 32, 50, 50, 100, setUpBlock, Boulder, nullptr);
STOCK(Hammer1BlockTiny, 24, 0x4280, 32, 25, 25, 25, setUpBlock, Boulder, nullptr);
STOCK(Hammer2Block, 22, 0x4280, 32, 50, 50, 50, setUpBlock, Boulder, nullptr);
STOCK(Hammer2BlockWideX, 22, 0x4280, 32, 100, 50, 50, setUpBlock, Boulder, nullptr);
STOCK(Hammer2BlockWideZ, 22, 0x4280, 32, 50, 50, 100, setUpBlock, Boulder, nullptr);
STOCK(Hammer2BlockTiny, 25, 0x4280, 32, 25, 25, 25, setUpBlock, Boulder, nullptr);
STOCK(Hammer3Block, 23, 0x4280, 32, 50, 50, 50, setUpBlock, Boulder, nullptr);
STOCK(Hammer3BlockWideX, 23, 0x4280, 32, 100, 50, 50, setUpBlock, Boulder, nullptr);
STOCK(Hammer3BlockWideZ, 23, 0x4280, 32, 50, 50, 100, setUpBlock, Boulder, nullptr);
STOCK(Hammer3BlockTiny, 26, 0x4280, 32, 25, 25, 25, setUpBlock, Boulder, nullptr);
STOCK(PushBlock, 12, 0x4000, 32, 25, 25, 25, setUpBlock, PushBlock, nullptr);
STOCK(PowBlock, 33, 0x4000, 32, 30, 25, 25, setUpBlock, Knocked, wakeIfStruck);
STOCK(BlueWarpPipe, 43, 0x0000, 28, 40, 50, 40, nullptr, Still, nullptr);
STOCK(GiantChest, 50, 0x4000, 56, 50, 45, 46, setUpChest, Chest, nullptr);
STOCK(Chest, 50, 0xC000, 56, 28, 26, 23, setUpChest, Chest, nullptr);
STOCK(HeartBlock, 27, 0x4200, 32, 25, 25, 25, setUpBlock, Knocked, wakeIfStruck);
STOCK(HiddenPanel, 48, 0x0001, 124, 60, 0, 60, setUpPanel, Panel, nullptr);
STOCK(YellowBlock, 15, 0x4200, 32, 25, 25, 25, setUpBlock, ItemBlock, wakeIfStruck);
STOCK(HiddenYellowBlock, 17, 0x4200, 32, 25, 25, 25, setUpHiddenBlock, ItemBlock, wakeIfStruck);
STOCK(RedBlock, 20, 0x4200, 32, 25, 25, 25, setUpBlock, ItemBlock, wakeIfStruck);
STOCK(HiddenRedBlock, 18, 0x4200, 32, 25, 25, 25, setUpHiddenBlock, ItemBlock, wakeIfStruck);
STOCK(TriggerBlock, 16, 0xC208, 32, 25, 25, 25, setUpBlock, TriggerBlock, wakeIfStruck);
STOCK(SavePoint, 32, 0x4200, 32, 25, 25, 25, setUpBlock, SavePoint, wakeIfStruck);
STOCK(Signpost, 51, 0x0E00, 8, 40, 50, 20, nullptr, Signpost, nullptr);
STOCK(ScriptSpring, 47, 0x2008, 0, 40, 25, 40, nullptr, ScriptSpring, nullptr);
STOCK(SimpleSpring, 46, 0x2008, 4, 40, 25, 40, setUpSpring, SimpleSpring, nullptr);
STOCK(SuperBlock, 34, 0x4200, 32, 25, 25, 25, setUpBlock, Knocked, wakeIfStruck);
STOCK(UltraBlock, 35, 0x4200, 32, 25, 25, 25, setUpBlock, Knocked, wakeIfStruck);
STOCK(RedSwitch, 8, 0xA000, 44, 22, 23, 22, setUpSwitch, RedSwitch, nullptr);
STOCK(BlueSwitch, 7, 0xAA04, 44, 22, 23, 22, setUpSwitch, BlueSwitch, nullptr);
STOCK(HugeBlueSwitch, 9, 0xAA04, 44, 66, 75, 66, setUpSwitch, HugeSwitch, nullptr);
STOCK(GreenStompSwitch, 10, 0xC000, 44, 50, 15, 50, setUpSwitch, StompSwitch, nullptr);
STOCK(WoodenCrate, 36, 0x4200, 916, 35, 30, 35, setUpCrate, Crate, nullptr);
STOCK(BoardedFloor, 37, 0x0000, 336, 60, 5, 60, nullptr, Boards, nullptr);
STOCK(BombableRock, 38, 0x0000, 160, 50, 50, 50, nullptr, Rock, nullptr);
STOCK(BombableRockWide, 38, 0x0000, 160, 50, 50, 100, nullptr, Rock, nullptr);
STOCK(Padlock, 3, 0x1500, 28, 30, 175, 10, nullptr, Padlock, nullptr);
STOCK(PadlockRedFrame, 4, 0x1500, 28, 30, 175, 10, nullptr, Padlock, nullptr);
STOCK(PadlockRedFace, 5, 0x1500, 28, 30, 175, 10, nullptr, Padlock, nullptr);
STOCK(PadlockBlueFace, 6, 0x1500, 28, 30, 175, 10, nullptr, Padlock, nullptr);
STOCK(ArrowSign, 52, 0x0E00, 16, 18, 50, 10, nullptr, Still, nullptr);
STOCK(CymbalPlant, 56, 0x0E08, 12, 103, 30, 24, nullptr, Still, nullptr);
STOCK(PinkFlower, 57, 0x1E08, 12, 44, 100, 25, nullptr, Still, nullptr);
STOCK(SpinningFlower, 58, 0x0000, 112, 45, 22, 42, nullptr, Still, nullptr);
STOCK(BellbellPlant, 53, 0x1E08, 0, 30, 40, 30, nullptr, Still, nullptr);
STOCK(TrumpetPlant, 54, 0x1008, 4, 30, 40, 30, nullptr, Still, nullptr);
STOCK(Munchlesia, 55, 0x0E00, 28, 45, 20, 45, nullptr, Still, nullptr);
STOCK(StarBoxLauncher, 49, 0x8000, 36, 35, 35, 35, nullptr, Still, nullptr);
STOCK(Tweester, 60, 0x0020, 192, 50, 70, 50, nullptr, Still, nullptr);
