/* The engine's structs and variables. Names and layouts are the game's, so that its C compiles unchanged. */
#ifndef DIORAMA_STRUCTS_H
#define DIORAMA_STRUCTS_H

struct Object;
struct Surface;
struct Area;
struct ChainSegment;

struct Controller {
    s16 rawStickX, rawStickY;
    f32 stickX, stickY, stickMag;
    u16 buttonDown, buttonPressed;
    void *statusData, *controllerData;
};

struct Animation {
    s16 flags, animYTransDivisor, startFrame, loopStart, loopEnd, unusedBoneCount;
    const s16 *values;
    const u16 *index;
    u32 length;
};

struct AnimInfo {
    s16 animID, animYTrans;
    struct Animation *curAnim;
    s16 animFrame;
    u16 animTimer;
    s32 animFrameAccelAssist, animAccel;
};

/* The preview has no scene graph: the four links stay null. */
struct GraphNode {
    s16 type, flags;
    struct GraphNode *prev, *next, *parent, *children;
};

struct SpawnInfo {
    Vec3s startPos, startAngle;
    s8 areaIndex, activeAreaIndex;
    u32 behaviorArg;
    void *behaviorScript;
    struct GraphNode *model;
    struct SpawnInfo *next;
};

struct GraphNodeObject {
    struct GraphNode node;
    struct GraphNode *sharedChild;
    s8 areaIndex, activeAreaIndex;
    Vec3s angle;
    Vec3f pos, scale;
    struct AnimInfo animInfo;
    struct SpawnInfo *unk4C;
    Mat4 *throwMatrix;
    Vec3f cameraToObject;
};

struct ObjectNode {
    struct GraphNodeObject gfx;
    struct ObjectNode *next, *prev;
};

struct Waypoint {
    s16 flags;
    Vec3s pos;
};

struct Object {
    struct ObjectNode header;
    struct Object *parentObj, *prevObj;
    u32 collidedObjInteractTypes;
    s16 activeFlags, numCollidedObjs;
    struct Object *collidedObjs[4];
    union {
        u32 asU32[80];
        s32 asS32[80];
        s16 asS16[80][2];
        f32 asF32[80];
        s16 *asS16P[80];
        s32 *asS32P[80];
        struct Animation **asAnims[80];
        struct Waypoint *asWaypoint[80];
        struct ChainSegment *asChainSegment[80];
        struct Object *asObject[80];
        struct Surface *asSurface[80];
        void *asVoidPtr[80];
        const void *asConstVoidPtr[80];
    } rawData;
    u32 unused1;
    const BehaviorScript *curBhvCommand;
    u32 bhvStackIndex, bhvStack[8];
    s16 bhvDelayTimer, respawnInfoType;
    f32 hitboxRadius, hitboxHeight, hurtboxRadius, hurtboxHeight, hitboxDownOffset;
    const BehaviorScript *behavior;
    u32 unused2;
    struct Object *platform;
    void *collisionData;
    Mat4 transform;
    void *respawnInfo;
};

struct ObjectHitbox {
    u32 interactType;
    u8 downOffset;
    s8 damageOrCoinValue, health, numLootCoins;
    s16 radius, height, hurtboxRadius, hurtboxHeight;
};

struct Surface {
    s16 type, force;
    s8 flags, room;
    s16 lowerY, upperY;
    Vec3s vertex1, vertex2, vertex3;
    struct {
        f32 x, y, z;
    } normal;
    f32 originOffset;
    struct Object *object;
};

struct WaterDropletParams {
    s16 flags, model;
    const BehaviorScript *behavior;
    s16 moveAngleRange, moveRange;
    f32 randForwardVelOffset, randForwardVelScale, randYVelOffset, randYVelScale, randSizeOffset, randSizeScale;
};

struct SpawnParticlesInfo {
    s8 bhvParam, count;
    u8 model;
    s8 offsetY, forwardVelBase, forwardVelRange, velYBase, velYRange, gravity, dragStrength;
    f32 sizeBase, sizeRange;
};

struct MarioBodyState {
    u32 action;
    s8 capState, eyeState, handState, wingFlutter;
    s16 modelState;
    s8 grabPos;
    u8 punchState;
    Vec3s torsoAngle, headAngle;
    Vec3f heldObjLastPosition;
    u8 filler[4];
};

struct MarioState {
    u16 unk00, input;
    u32 flags, particleFlags, action, prevAction, terrainSoundAddend;
    u16 actionState, actionTimer;
    u32 actionArg;
    f32 intendedMag;
    s16 intendedYaw, invincTimer;
    u8 framesSinceA, framesSinceB, wallKickTimer, doubleJumpTimer;
    Vec3s faceAngle, angleVel;
    s16 slideYaw, twirlYaw;
    Vec3f pos, vel;
    f32 forwardVel, slideVelX, slideVelZ;
    struct Surface *wall, *ceil, *floor;
    f32 ceilHeight, floorHeight;
    s16 floorAngle, waterLevel;
    struct Object *interactObj, *heldObj, *usedObj, *riddenObj, *marioObj;
    struct SpawnInfo *spawnInfo;
    struct Area *area;
    void *statusForCamera;
    struct MarioBodyState *marioBodyState;
    struct Controller *controller;
    void *animList;
    u32 collidedObjInteractTypes;
    s16 numCoins, numStars;
    s8 numKeys, numLives;
    s16 health, unkB0;
    u8 hurtCounter, healCounter, squishTimer, fadeWarpOpacity;
    u16 capTimer;
    s16 prevNumStarsForDialog;
    f32 peakHeight, quicksandDepth, gettingBlownGravity;
};

extern struct Object gObjectPool[240], gMacroObjectDefaultParent;
extern struct Object *gCurrentObject, *gMarioObject, *gLuigiObject, *gMarioPlatform;
/* Each list is a ring through its head. C may walk them; relinking them has no effect on the preview. */
extern struct ObjectNode gObjectListArray[16], *gObjectLists, gFreeObjectList;
extern const BehaviorScript *gCurBhvCommand;
extern struct MarioState gMarioStates[1], *gMarioState;
extern struct Controller *gPlayer1Controller;
/* Every model but 0 counts as loaded. */
extern struct GraphNode **gLoadedGraphNodes;
extern u32 gTimeStopState, gGlobalTimer, gObjectCounter;
extern u16 gAreaUpdateCounter;
extern s16 gPrevFrameObjectCount, gCurrLevelNum, gCurrAreaIndex, gCurrActNum;
extern s16 gCheckingSurfaceCollisionsForCamera, gFindFloorIncludeSurfaceIntangible;
extern s16 gMarioCurrentRoom, gNumRoomedObjectsInMarioRoom, gNumRoomedObjectsNotInMarioRoom;
extern s8 gDoorAdjacentRooms[60][2];
extern s16 *gEnvironmentRegions;
extern s32 gEnvironmentLevels[20];

#endif
