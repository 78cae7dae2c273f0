// The game's records, laid out as on the console.
#pragma once

typedef struct VecXZi VecXZi;
typedef struct DmaEntry DmaEntry;
typedef struct Evt Evt;
typedef struct BombTrigger BombTrigger;
typedef struct Trigger Trigger;
typedef struct NpcHistoryPoint NpcHistoryPoint;
typedef struct FollowAnims FollowAnims;
typedef struct NpcFollowData NpcFollowData;
typedef struct Npc Npc;
typedef struct NpcBlueprint NpcBlueprint;
typedef struct NpcSettings NpcSettings;
typedef struct MobileAISettings MobileAISettings;
typedef struct GuardAISettings GuardAISettings;
typedef struct ItemDrop ItemDrop;
typedef struct StatDrop StatDrop;
typedef struct EnemyDrops EnemyDrops;
typedef struct EnemyTerritoryWander EnemyTerritoryWander;
typedef struct EnemyTerritoryPatrol EnemyTerritoryPatrol;
typedef union EnemyTerritory EnemyTerritory;
typedef struct EnemyDetectVolume EnemyDetectVolume;
typedef union NpcInitialVars NpcInitialVars;
typedef struct NpcData NpcData;
typedef struct NpcGroup NpcGroup;
typedef struct Enemy Enemy;
typedef struct EntityBlueprint EntityBlueprint;
typedef struct Entity Entity;
typedef struct MapSettings MapSettings;
typedef struct PlayerStatus PlayerStatus;
typedef struct CollisionStatus CollisionStatus;
typedef struct Actor Actor;
typedef struct EffectInstance EffectInstance;
typedef struct NpcMotionBlur NpcMotionBlur;
typedef struct NpcChompBlur NpcChompBlur;
typedef struct NpcQuizmoBlur NpcQuizmoBlur;
typedef struct ModelNode ModelNode;
typedef struct BackgroundHeader BackgroundHeader;
typedef ApiStatus (*ApiFunc)(Evt*, bool);
typedef s32 (*EntityCallback)(Entity*);

typedef union EntityData {
    s32* any;
    void* unk;
} EntityData;

struct VecXZi {
    s32 x;
    s32 z;
};
_Static_assert(sizeof(VecXZi) == 0x8, "VecXZi");

struct DmaEntry {
    void* start;
    void* end;
};
_Static_assert(sizeof(DmaEntry) == 0x8, "DmaEntry");

struct Evt {
    u8 stateFlags;
    u8 curArgc;
    u8 curOpcode;
    u8 priority;
    u8 groupFlags;
    s8 blocked;
    s8 loopDepth;
    s8 switchDepth;
    Bytecode* ptrNextLine;
    Bytecode* ptrReadPos;
    s8 labelIndices[16];
    void* labelPositions[16];
    void* userData;
    Evt* blockingParent;
    Evt* childScript;
    Evt* parentScript;
    union {
        s32 functionTemp[4];
        f32 functionTempF[4];
        void* functionTempPtr[4];
        bool functionTempBool[4];
    };
    ApiFunc callFunction;
    union {
        s32 varTable[16];
        f32 varTableF[16];
        void* varTablePtr[16];
    };
    s32 varFlags[3];
    s32 loopStartTable[8];
    s32 loopCounterTable[8];
    s8 switchBlockState[8];
    s32 switchBlockValue[8];
    s32* buffer;
    s32* array;
    s32* flagArray;
    s32 id;
    union {
        s32 enemyID;
        s32 actorID;
        Enemy* enemy;
        Actor* actor;
    } owner1;
    union {
        s32 npcID;
        s32 triggerID;
        Npc* npc;
        Trigger* trigger;
    } owner2;
    f32 timeScale;
    f32 frameCounter;
    s32 unk_158;
    Bytecode* ptrFirstLine;
    Bytecode* ptrSavedPos;
    Bytecode* ptrCurLine;
};
_Static_assert(sizeof(Evt) == 0x168, "Evt");

struct BombTrigger {
    Vec3f pos;
    f32 diameter;
};
_Static_assert(sizeof(BombTrigger) == 0x10, "BombTrigger");

struct Trigger {
    s32 flags;
    s32 varIndex;
    union {
        s32 colliderID;
        BombTrigger* blast;
    } location;
    char unk_0C[4];
    EvtScript* onTriggerEvt;
    Evt* runningScript;
    s32 priority;
    s32 varTable[3];
    s32* itemList;
    s32 tattleMsg;
    u8 hasPlayerInteractPrompt;
    char unk_31[3];
    s32 runningScriptID;
};
_Static_assert(sizeof(Trigger) == 0x38, "Trigger");

struct NpcHistoryPoint {
    b8 isAirborne;
    char unk_01[3];
    Vec3f pos;
};
_Static_assert(sizeof(NpcHistoryPoint) == 0x10, "NpcHistoryPoint");

struct FollowAnims {
    AnimID walk;
    AnimID jump;
    AnimID fall;
    AnimID land;
    AnimID idle;
    AnimID run;
};
_Static_assert(sizeof(FollowAnims) == 0x18, "FollowAnims");

struct NpcFollowData {
    NpcHistoryPoint moveHistory[40];
    s32 lastPointIdx;
    s32 targetPointIdx;
    s32 followState;
    s32 targetNpcID;
    FollowAnims* anims;
    f32 walkSpeed;
    f32 runSpeed;
    f32 idleRadius;
    f32 walkRadius;
};
_Static_assert(sizeof(NpcFollowData) == 0x2A4, "NpcFollowData");

struct Npc {
    s32 flags;
    void (*onUpdate)(Npc*);
    void (*onRender)(Npc*);
    f32 yaw;
    f32 planarFlyDist;
    f32 jumpScale;
    f32 moveSpeed;
    f32 jumpVel;
    union {
        void* any;
        NpcMotionBlur* motion;
        NpcChompBlur* chomp;
        NpcQuizmoBlur* quizmo;
        NpcFollowData* followData;
        Npc* keepAwayNpc;
        s32* keepAwayStarted;
    } blur;
    s32 spriteInstanceID;
    AnimID curAnim;
    s32 animNotifyValue;
    f32 animationSpeed;
    f32 renderYaw;
    Vec3f pos;
    Vec3f rot;
    f32 rotPivotOffsetY;
    Vec3f scale;
    Vec3f moveToPos;
    Vec3f colliderPos;
    s32 shadowIndex;
    f32 shadowScale;
    s32 collisionChannel;
    s16 curFloor;
    s16 curWall;
    b16 isFacingAway;
    s16 yawCamOffset;
    s16 turnAroundYawAdjustment;
    s16 duration;
    Vec3s homePos;
    s16 unk_96;
    s16 imgfxType;
    s16 imgfxArg1;
    s16 imgfxArg2;
    s16 imgfxArg3;
    s16 imgfxArg4;
    u16 imgfxFlags;
    s8 npcID;
    char unk_A5;
    s16 collisionDiameter;
    s16 collisionHeight;
    s8 renderMode;
    s8 verticalRenderOffset;
    u8 alpha;
    u8 hideAlpha;
    char unk_AE[2];
    AnimID* extraAnimList;
    s8 palSwapType;
    s8 palSwapPrevType;
    s8 resetPalAdjust;
    s8 palAnimState;
    char unk_B8[4];
    s16 nextPalTime;
    s16 palBlendAlpha;
    s8 spriteColorVariations;
    s8 originalPalettesCount;
    char unk_C2[2];
    u16** originalPalettesList;
    u16 copiedPalettes[16][16];
    u16* adjustedPalettes[16];
    s16 blendPalA;
    s16 blendPalB;
    u16 palswapTimeHoldA;
    s16 palswapTimeAtoB;
    s16 palswapTimeHoldB;
    s16 palswapTimeBtoA;
    s16 blendPalC;
    s16 blendPalD;
    f32 screenSpaceOffset2D[2];
    f32 verticalStretch;
    EffectInstance* decorations[2];
    s8 decorationType[2];
    s8 changedDecoration[2];
    s8 decorationInitialized[2];
    s16 decorationGlowPhase[2];
    char unk_336[10];
};
_Static_assert(sizeof(Npc) == 0x340, "Npc");

struct NpcBlueprint {
    s32 flags;
    s32 initialAnim;
    void (*onUpdate)(Npc*);
    void (*onRender)(Npc*);
};
_Static_assert(sizeof(NpcBlueprint) == 0x10, "NpcBlueprint");

struct NpcSettings {
    AnimID defaultAnim;
    s16 height;
    s16 radius;
    void* otherAI;
    EvtScript* onInteract;
    EvtScript* ai;
    EvtScript* onHit;
    EvtScript* aux;
    EvtScript* onDefeat;
    s32 flags;
    s32 unk_24;
    s16 level;
    s16 actionFlags;
};
_Static_assert(sizeof(NpcSettings) == 0x2C, "NpcSettings");

struct MobileAISettings {
    f32 moveSpeed;
    s32 moveTime;
    s32 waitTime;
    f32 alertRadius;
    f32 alertOffsetDist;
    s32 playerSearchInterval;
    f32 chaseSpeed;
    s32 chaseTurnRate;
    s32 chaseUpdateInterval;
    f32 chaseRadius;
    f32 chaseOffsetDist;
    s32 unk_AI_2C;
};
_Static_assert(sizeof(MobileAISettings) == 0x30, "MobileAISettings");

struct GuardAISettings {
    f32 alertRadius;
    f32 alertOffsetDist;
    s32 playerSearchInterval;
    f32 chaseSpeed;
    s32 chaseTurnRate;
    s32 chaseUpdateInterval;
    f32 chaseRadius;
    f32 chaseOffsetDist;
    s32 unk_AI_20;
};
_Static_assert(sizeof(GuardAISettings) == 0x24, "GuardAISettings");

struct ItemDrop {
    s16 item;
    s16 weight;
    s16 flagIdx;
};
_Static_assert(sizeof(ItemDrop) == 0x6, "ItemDrop");

struct StatDrop {
    s16 cutoff;
    s16 generalChance;
    s16 attempts;
    s16 chancePerAttempt;
};
_Static_assert(sizeof(StatDrop) == 0x8, "StatDrop");

struct EnemyDrops {
    u8 dropFlags;
    u8 itemDropChance;
    ItemDrop itemDrops[8];
    StatDrop heartDrops[8];
    StatDrop flowerDrops[8];
    s16 minCoinBonus;
    s16 maxCoinBonus;
    char unk_DE[2];
};
_Static_assert(sizeof(EnemyDrops) == 0xB8, "EnemyDrops");

struct EnemyTerritoryWander {
    Vec3i centerPos;
    VecXZi wanderSize;
    s32 moveSpeedOverride;
    s32 wanderShape;
    Vec3i detectPos;
    VecXZi detectSize;
    s32 detectShape;
    bool isFlying;
};
_Static_assert(sizeof(EnemyTerritoryWander) == 0x38, "EnemyTerritoryWander");

struct EnemyTerritoryPatrol {
    s32 numPoints;
    Vec3i points[10];
    s32 moveSpeedOverride;
    Vec3i detectPos;
    VecXZi detectSize;
    s32 detectShape;
    bool isFlying;
};
_Static_assert(sizeof(EnemyTerritoryPatrol) == 0x9C, "EnemyTerritoryPatrol");

union EnemyTerritory {
    EnemyTerritoryWander wander;
    EnemyTerritoryPatrol patrol;
    char PADDING[192];
};
_Static_assert(sizeof(EnemyTerritory) == 0xC0, "EnemyTerritory");

struct EnemyDetectVolume {
    s32 skipPlayerDetectChance;
    s32 shape;
    s32 pointX;
    s32 pointZ;
    s32 sizeX;
    s32 sizeZ;
    f32 halfHeight;
    s16 detectFlags;
};
_Static_assert(sizeof(EnemyDetectVolume) == 0x20, "EnemyDetectVolume");

union NpcInitialVars {
    s32 value;
    s8 bytes[4];
    s32* array;
};
_Static_assert(sizeof(NpcInitialVars) == 0x4, "NpcInitialVars");

struct NpcData {
    s32 id;
    NpcSettings* settings;
    Vec3f pos;
    s32 flags;
    EvtScript* init;
    s32 initVarCount;
    NpcInitialVars initVar;
    s32 yaw;
    EnemyDrops drops;
    EnemyTerritory territory;
    struct {
        s32 idle;
        s32 walk;
        s32 run;
        s32 chase;
        s32 anim_4;
        s32 anim_5;
        s32 death;
        s32 hit;
        s32 anim_8;
        s32 anim_9;
        s32 anim_A;
        s32 anim_B;
        s32 anim_C;
        s32 anim_D;
        s32 anim_E;
        s32 anim_F;
    } animations;
    s8 unk__1E0;
    s8 unk__1E1;
    s8 unk__1E2;
    u8 aiDetectFlags;
    u32 aiFlags;
    AnimID* extraAnimations;
    s32 tattle;
};
_Static_assert(sizeof(NpcData) == 0x1F0, "NpcData");

struct NpcGroup {
    s32 npcCount;
    NpcData* npcs;
    s16 battle;
    s16 stage;
};
_Static_assert(sizeof(NpcGroup) == 0xC, "NpcGroup");

struct Enemy {
    s32 flags;
    s8 encounterIndex;
    s8 encountered;
    u8 scriptGroup;
    s8 hitboxIsActive;
    s16 npcID;
    s16 spawnPos[3];
    Vec3s unk_10;
    char unk_16[2];
    NpcSettings* npcSettings;
    EvtScript* initBytecode;
    EvtScript* interactBytecode;
    EvtScript* aiBytecode;
    EvtScript* hitBytecode;
    EvtScript* auxBytecode;
    EvtScript* defeatBytecode;
    Evt* initScript;
    Evt* interactScript;
    Evt* aiScript;
    Evt* hitScript;
    Evt* auxScript;
    Evt* defeatScript;
    s32 initScriptID;
    s32 interactScriptID;
    s32 aiScriptID;
    s32 hitScriptID;
    s32 auxScriptID;
    s32 defeatScriptID;
    void* unk_64;
    char unk_68[4];
    union {
        s32 varTable[16];
        f32 varTableF[16];
        void* varTablePtr[16];
    };
    u8 aiDetectFlags;
    char unk_AD[3];
    u32 aiFlags;
    s8 aiSuspendTime;
    s8 instigatorValue;
    char unk_B6[2];
    EvtScript* unk_B8;
    Evt* unk_BC;
    s32 unk_C0;
    s32 unk_C4;
    s32 unk_C8;
    s32* animList;
    EnemyTerritory* territory;
    EnemyDrops* drops;
    u32 tattleMsg;
    s32 unk_DC;
    s16 savedNpcYaw;
    char unk_E2[6];
};
_Static_assert(sizeof(Enemy) == 0xE8, "Enemy");

struct EntityBlueprint {
    u16 flags;
    u16 typeDataSize;
    void* renderCommandList;
    void* modelAnimationNodes;
    void (*fpInit)(Entity*);
    void* updateEntityScript;
    EntityCallback fpHandleCollision;
    union {
        DmaEntry dma;
        DmaEntry* dmaList;
    };
    u8 entityType;
    u8 aabbSize[3];
};
_Static_assert(sizeof(EntityBlueprint) == 0x24, "EntityBlueprint");

struct Entity {
    s32 flags;
    u8 listIndex;
    s8 unk_05;
    u8 collisionFlags;
    s8 collisionTimer;
    u8 unk_08;
    u8 scriptDelay;
    u8 type;
    u8 alpha;
    Vec3s aabb;
    s16 vertexSegment;
    s16 virtualModelIndex;
    s16 shadowIndex;
    s32* scriptReadPos;
    EntityCallback updateScriptCallback;
    EntityCallback updateMatrixOverride;
    Evt* boundScript;
    EvtScript* boundScriptBytecode;
    s32* savedReadPos[3];
    EntityBlueprint* blueprint;
    void (*renderSetupFunc)(s32);
    EntityData dataBuf;
    void* gfxBaseAddr;
    Vec3f pos;
    Vec3f scale;
    Vec3f rot;
    f32 shadowPosY;
    Matrix4f inverseTransformMatrix;
    f32 effectiveSize;
    char unk_B4[4];
    Mtx transformMatrix;
};
_Static_assert(sizeof(Entity) == 0xF8, "Entity");

struct MapSettings {
    ModelNode* modelTreeRoot;
    s32 hitAssetCollisionOffset;
    s32 hitAssetZoneOffset;
    char unk_0C[4];
    EvtScript* main;
    EntryList* entryList;
    s32 entryCount;
    char unk_1C[12];
    char** modelNameList;
    char** colliderNameList;
    char** zoneNameList;
    char unk_34[4];
    BackgroundHeader* background;
    union {
        s32 msgID;
        s32 (*get)(void);
    } tattle;
};
_Static_assert(sizeof(MapSettings) == 0x40, "MapSettings");

struct PlayerStatus {
    s32 flags;
    u32 animFlags;
    s16 curStateTime;
    char unk_0A[6];
    s16 blinkTimer;
    s16 moveFrames;
    char unk_14[1];
    s8 inputDisabledCount;
    Vec3s lastGoodPos;
    Vec3f pushVel;
    Vec3f pos;
    char unk_34[32];
    f32 curSpeed;
    f32 walkSpeed;
    f32 runSpeed;
    char unk_60[12];
    f32 maxJumpSpeed;
    f32 gravityIntegrator[4];
    f32 targetYaw;
    f32 curYaw;
    char unk_88[4];
    f32 pitch;
    char unk_90[16];
    f32 heading;
    AnimID trueAnimation;
    f32 spriteFacingAngle;
    char unk_AC[4];
    s16 colliderHeight;
    s16 colliderDiameter;
    s8 actionState;
    s8 prevActionState;
    s8 actionSubstate;
    char unk_B7[1];
    AnimID anim;
    char unk_BC[4];
    s16 timeInAir;
    char unk_C2[4];
    s16 interactingWithID;
    Npc* encounteredNPC;
    char unk_CC[16];
    s32 curButtons;
    s32 pressedButtons;
    s32 heldButtons;
    s32 stickAxis[2];
    char unk_F0[408];
};
_Static_assert(sizeof(PlayerStatus) == 0x288, "PlayerStatus");

struct CollisionStatus {
    s16 pushingAgainstWall;
    s16 curFloor;
    s16 lastTouchedFloor;
    s16 floorBelow;
    s16 curCeiling;
    s16 curInspect;
    char unk_0C[6];
    s16 curWall;
    s16 lastWallHammered;
    s16 touchingWallTrigger;
    s16 bombetteExploded;
    char unk_1A[2];
    Vec3f bombetteExplosionPos;
};
_Static_assert(sizeof(CollisionStatus) == 0x28, "CollisionStatus");

typedef NpcGroup NpcGroupList[];
