// The host's view of the guest's records. Of a union it has the first arm.
#pragma once

#include "core/c/vm/value.h"

#include <array>

namespace diorama::papermario {

using c::Address;
using c::GuestPtr;

struct Vec3f {
    float x, y, z;
    bool operator==(const Vec3f&) const = default;
};
struct Vec3i {
    std::int32_t x, y, z;
    bool operator==(const Vec3i&) const = default;
};
struct Vec3s {
    std::int16_t x, y, z;
    bool operator==(const Vec3s&) const = default;
};

struct Enemy;
struct Trigger;

struct VecXZi {
    std::int32_t x;
    std::int32_t z;
};
static_assert(sizeof(VecXZi) == 0x8);

struct DmaEntry {
    Address start;
    Address end;
};
static_assert(sizeof(DmaEntry) == 0x8);

struct Evt {
    std::uint8_t stateFlags;
    std::uint8_t curArgc;
    std::uint8_t curOpcode;
    std::uint8_t priority;
    std::uint8_t groupFlags;
    std::int8_t blocked;
    std::int8_t loopDepth;
    std::int8_t switchDepth;
    Address ptrNextLine;
    Address ptrReadPos;
    std::array<std::int8_t, 16> labelIndices;
    std::array<Address, 16> labelPositions;
    Address userData;
    GuestPtr<Evt> blockingParent;
    GuestPtr<Evt> childScript;
    GuestPtr<Evt> parentScript;
    std::array<std::int32_t, 4> functionTemp;
    Address callFunction;
    std::array<std::int32_t, 16> varTable;
    std::array<std::int32_t, 3> varFlags;
    std::array<std::int32_t, 8> loopStartTable;
    std::array<std::int32_t, 8> loopCounterTable;
    std::array<std::int8_t, 8> switchBlockState;
    std::array<std::int32_t, 8> switchBlockValue;
    Address buffer;
    Address array;
    Address flagArray;
    std::int32_t id;
    GuestPtr<Enemy> enemy;
    std::int32_t owner;
    float timeScale;
    float frameCounter;
    std::array<std::uint8_t, 4> unused158;
    Address ptrFirstLine;
    Address ptrSavedPos;
    Address ptrCurLine;
};
static_assert(sizeof(Evt) == 0x168);

struct BombTrigger {
    Vec3f pos;
    float diameter;
};
static_assert(sizeof(BombTrigger) == 0x10);

struct Trigger {
    std::uint32_t flags;
    std::int32_t varIndex;
    std::int32_t location;
    std::array<std::uint8_t, 4> unused0C;
    Address onTriggerEvt;
    GuestPtr<Evt> runningScript;
    std::int32_t priority;
    std::array<std::int32_t, 3> varTable;
    Address itemList;
    std::int32_t tattleMsg;
    std::uint8_t hasPlayerInteractPrompt;
    std::array<std::uint8_t, 3> unused31;
    std::int32_t runningScriptID;
};
static_assert(sizeof(Trigger) == 0x38);

struct NpcHistoryPoint {
    std::int8_t isAirborne;
    std::array<std::uint8_t, 3> unused01;
    Vec3f pos;
};
static_assert(sizeof(NpcHistoryPoint) == 0x10);

struct FollowAnims {
    std::uint32_t walk;
    std::uint32_t jump;
    std::uint32_t fall;
    std::uint32_t land;
    std::uint32_t idle;
    std::uint32_t run;
};
static_assert(sizeof(FollowAnims) == 0x18);

struct NpcFollowData {
    std::array<NpcHistoryPoint, 40> moveHistory;
    std::int32_t lastPointIdx;
    std::int32_t targetPointIdx;
    std::int32_t followState;
    std::int32_t targetNpcID;
    GuestPtr<FollowAnims> anims;
    float walkSpeed;
    float runSpeed;
    float idleRadius;
    float walkRadius;
};
static_assert(sizeof(NpcFollowData) == 0x2A4);

struct Npc {
    std::uint32_t flags;
    Address onUpdate;
    Address onRender;
    float yaw;
    float planarFlyDist;
    float jumpScale;
    float moveSpeed;
    float jumpVel;
    Address blur;
    std::int32_t spriteInstanceID;
    std::uint32_t curAnim;
    std::int32_t animNotifyValue;
    float animationSpeed;
    float renderYaw;
    Vec3f pos;
    Vec3f rot;
    float rotPivotOffsetY;
    Vec3f scale;
    Vec3f moveToPos;
    Vec3f colliderPos;
    std::int32_t shadowIndex;
    float shadowScale;
    std::uint32_t collisionChannel;
    std::int16_t curFloor;
    std::int16_t curWall;
    std::int16_t isFacingAway;
    std::int16_t yawCamOffset;
    std::int16_t turnAroundYawAdjustment;
    std::int16_t duration;
    Vec3s homePos;
    std::array<std::uint8_t, 14> unused96;
    std::int8_t npcID;
    std::array<std::uint8_t, 1> unusedA5;
    std::int16_t collisionDiameter;
    std::int16_t collisionHeight;
    std::int8_t renderMode;
    std::int8_t verticalRenderOffset;
    std::uint8_t alpha;
    std::uint8_t hideAlpha;
    std::array<std::uint8_t, 2> unusedAE;
    Address extraAnimList;
    std::array<std::uint8_t, 612> unusedB4;
    std::array<float, 2> screenSpaceOffset2D;
    float verticalStretch;
    std::array<Address, 2> decorations;
    std::array<std::int8_t, 2> decorationType;
    std::array<std::int8_t, 2> changedDecoration;
    std::array<std::int8_t, 2> decorationInitialized;
    std::array<std::int16_t, 2> decorationGlowPhase;
    std::array<std::uint8_t, 10> unused336;
};
static_assert(sizeof(Npc) == 0x340);

struct NpcBlueprint {
    std::uint32_t flags;
    std::int32_t initialAnim;
    Address onUpdate;
    Address onRender;
};
static_assert(sizeof(NpcBlueprint) == 0x10);

struct NpcSettings {
    std::uint32_t defaultAnim;
    std::int16_t height;
    std::int16_t radius;
    Address otherAI;
    Address onInteract;
    Address ai;
    Address onHit;
    Address aux;
    Address onDefeat;
    std::uint32_t flags;
    std::array<std::uint8_t, 4> unused24;
    std::int16_t level;
    std::int16_t actionFlags;
};
static_assert(sizeof(NpcSettings) == 0x2C);

struct MobileAISettings {
    float moveSpeed;
    std::int32_t moveTime;
    std::int32_t waitTime;
    float alertRadius;
    float alertOffsetDist;
    std::int32_t playerSearchInterval;
    float chaseSpeed;
    std::int32_t chaseTurnRate;
    std::int32_t chaseUpdateInterval;
    float chaseRadius;
    float chaseOffsetDist;
    std::int32_t loiters;
};
static_assert(sizeof(MobileAISettings) == 0x30);

struct GuardAISettings {
    float alertRadius;
    float alertOffsetDist;
    std::int32_t playerSearchInterval;
    float chaseSpeed;
    std::int32_t chaseTurnRate;
    std::int32_t chaseUpdateInterval;
    float chaseRadius;
    float chaseOffsetDist;
    std::array<std::uint8_t, 4> unused20;
};
static_assert(sizeof(GuardAISettings) == 0x24);

struct ItemDrop {
    std::int16_t item;
    std::int16_t weight;
    std::int16_t flagIdx;
};
static_assert(sizeof(ItemDrop) == 0x6);

struct StatDrop {
    std::int16_t cutoff;
    std::int16_t generalChance;
    std::int16_t attempts;
    std::int16_t chancePerAttempt;
};
static_assert(sizeof(StatDrop) == 0x8);

struct EnemyDrops {
    std::uint8_t dropFlags;
    std::uint8_t itemDropChance;
    std::array<ItemDrop, 8> itemDrops;
    std::array<StatDrop, 8> heartDrops;
    std::array<StatDrop, 8> flowerDrops;
    std::int16_t minCoinBonus;
    std::int16_t maxCoinBonus;
    std::array<std::uint8_t, 2> unusedB6;
};
static_assert(sizeof(EnemyDrops) == 0xB8);

struct EnemyTerritoryWander {
    Vec3i centerPos;
    VecXZi wanderSize;
    std::int32_t moveSpeedOverride;
    std::int32_t wanderShape;
    Vec3i detectPos;
    VecXZi detectSize;
    std::int32_t detectShape;
    std::int32_t isFlying;
};
static_assert(sizeof(EnemyTerritoryWander) == 0x38);

struct EnemyTerritoryPatrol {
    std::int32_t numPoints;
    std::array<Vec3i, 10> points;
    std::int32_t moveSpeedOverride;
    Vec3i detectPos;
    VecXZi detectSize;
    std::int32_t detectShape;
    std::int32_t isFlying;
};
static_assert(sizeof(EnemyTerritoryPatrol) == 0x9C);

union EnemyTerritory {
    EnemyTerritoryWander wander;
    EnemyTerritoryPatrol patrol;
    std::array<std::uint8_t, 0xC0> bytes;
};

struct EnemyDetectVolume {
    std::int32_t skipPlayerDetectChance;
    std::int32_t shape;
    std::int32_t pointX;
    std::int32_t pointZ;
    std::int32_t sizeX;
    std::int32_t sizeZ;
    float halfHeight;
    std::int16_t detectFlags;
    std::array<std::uint8_t, 2> unused1E;
};
static_assert(sizeof(EnemyDetectVolume) == 0x20);

struct NpcData {
    std::int32_t id;
    GuestPtr<NpcSettings> settings;
    Vec3f pos;
    std::uint32_t flags;
    Address init;
    std::int32_t initVarCount;
    std::int32_t initVar;
    std::int32_t yaw;
    EnemyDrops drops;
    EnemyTerritory territory;
    std::array<std::int32_t, 16> animations;
    std::array<std::uint8_t, 3> unused1E0;
    std::uint8_t aiDetectFlags;
    std::uint32_t aiFlags;
    Address extraAnimations;
    std::int32_t tattle;
};
static_assert(sizeof(NpcData) == 0x1F0);

struct NpcGroup {
    std::int32_t npcCount;
    GuestPtr<NpcData> npcs;
    std::int16_t battle;
    std::int16_t stage;
};
static_assert(sizeof(NpcGroup) == 0xC);

struct Enemy {
    std::uint32_t flags;
    std::int8_t encounterIndex;
    std::int8_t encountered;
    std::uint8_t scriptGroup;
    std::int8_t hitboxIsActive;
    std::int16_t npcID;
    std::array<std::int16_t, 3> spawnPos;
    Vec3s unk_10;
    std::array<std::uint8_t, 2> unused16;
    GuestPtr<NpcSettings> npcSettings;
    Address initBytecode;
    Address interactBytecode;
    Address aiBytecode;
    Address hitBytecode;
    Address auxBytecode;
    Address defeatBytecode;
    GuestPtr<Evt> initScript;
    GuestPtr<Evt> interactScript;
    GuestPtr<Evt> aiScript;
    GuestPtr<Evt> hitScript;
    GuestPtr<Evt> auxScript;
    GuestPtr<Evt> defeatScript;
    std::int32_t initScriptID;
    std::int32_t interactScriptID;
    std::int32_t aiScriptID;
    std::int32_t hitScriptID;
    std::int32_t auxScriptID;
    std::int32_t defeatScriptID;
    std::array<std::uint8_t, 8> unused64;
    std::array<std::int32_t, 16> varTable;
    std::uint8_t aiDetectFlags;
    std::array<std::uint8_t, 3> unusedAD;
    std::uint32_t aiFlags;
    std::int8_t aiSuspendTime;
    std::int8_t instigatorValue;
    std::array<std::uint8_t, 18> unusedB6;
    /// 100 once its AI has been started afresh.
    std::int32_t unk_C8;
    Address animList;
    GuestPtr<EnemyTerritory> territory;
    GuestPtr<EnemyDrops> drops;
    std::uint32_t tattleMsg;
    std::array<std::uint8_t, 4> unusedDC;
    std::int16_t savedNpcYaw;
    std::array<std::uint8_t, 6> unusedE2;
};
static_assert(sizeof(Enemy) == 0xE8);

struct EntityBlueprint {
    std::uint16_t flags;
    std::uint16_t typeDataSize;
    Address renderCommandList;
    Address modelAnimationNodes;
    Address fpInit;
    Address updateEntityScript;
    Address fpHandleCollision;
    DmaEntry dma;
    std::uint8_t entityType;
    std::array<std::uint8_t, 3> aabbSize;
};
static_assert(sizeof(EntityBlueprint) == 0x24);

struct Entity {
    std::uint32_t flags;
    std::uint8_t listIndex;
    std::int8_t unk_05;
    std::uint8_t collisionFlags;
    std::int8_t collisionTimer;
    std::uint8_t unk_08;
    std::uint8_t scriptDelay;
    std::uint8_t type;
    std::uint8_t alpha;
    Vec3s aabb;
    std::int16_t vertexSegment;
    std::int16_t virtualModelIndex;
    std::int16_t shadowIndex;
    Address scriptReadPos;
    Address updateScriptCallback;
    Address updateMatrixOverride;
    GuestPtr<Evt> boundScript;
    Address boundScriptBytecode;
    std::array<Address, 3> savedReadPos;
    GuestPtr<EntityBlueprint> blueprint;
    Address renderSetupFunc;
    Address dataBuf;
    Address gfxBaseAddr;
    Vec3f pos;
    Vec3f scale;
    Vec3f rot;
    float shadowPosY;
    std::array<float, 16> inverseTransformMatrix;
    float effectiveSize;
    std::array<std::uint8_t, 4> unusedB4;
    std::array<std::int32_t, 16> transformMatrix;
};
static_assert(sizeof(Entity) == 0xF8);

struct MapSettings {
    Address modelTreeRoot;
    std::int32_t hitAssetCollisionOffset;
    std::int32_t hitAssetZoneOffset;
    std::array<std::uint8_t, 4> unused0C;
    Address main;
    Address entryList;
    std::int32_t entryCount;
    std::array<std::uint8_t, 12> unused1C;
    Address modelNameList;
    Address colliderNameList;
    Address zoneNameList;
    std::array<std::uint8_t, 4> unused34;
    Address background;
    std::int32_t tattle;
};
static_assert(sizeof(MapSettings) == 0x40);

struct PlayerStatus {
    std::uint32_t flags;
    std::uint32_t animFlags;
    std::int16_t curStateTime;
    std::array<std::uint8_t, 6> unused0A;
    std::int16_t blinkTimer;
    std::int16_t moveFrames;
    std::array<std::uint8_t, 1> unused14;
    std::int8_t inputDisabledCount;
    Vec3s lastGoodPos;
    Vec3f pushVel;
    Vec3f pos;
    std::array<std::uint8_t, 32> unused34;
    float curSpeed;
    float walkSpeed;
    float runSpeed;
    std::array<std::uint8_t, 12> unused60;
    float maxJumpSpeed;
    std::array<float, 4> gravityIntegrator;
    float targetYaw;
    float curYaw;
    std::array<std::uint8_t, 4> unused88;
    float pitch;
    std::array<std::uint8_t, 16> unused90;
    float heading;
    std::uint32_t trueAnimation;
    float spriteFacingAngle;
    std::array<std::uint8_t, 4> unusedAC;
    std::int16_t colliderHeight;
    std::int16_t colliderDiameter;
    std::int8_t actionState;
    std::int8_t prevActionState;
    std::int8_t actionSubstate;
    std::array<std::uint8_t, 1> unusedB7;
    std::uint32_t anim;
    std::array<std::uint8_t, 4> unusedBC;
    std::int16_t timeInAir;
    std::array<std::uint8_t, 4> unusedC2;
    std::int16_t interactingWithID;
    GuestPtr<Npc> encounteredNPC;
    std::array<std::uint8_t, 16> unusedCC;
    std::uint32_t curButtons;
    std::uint32_t pressedButtons;
    std::uint32_t heldButtons;
    std::array<std::int32_t, 2> stickAxis;
    std::array<std::uint8_t, 408> unusedF0;
};
static_assert(sizeof(PlayerStatus) == 0x288);

struct CollisionStatus {
    std::int16_t pushingAgainstWall;
    std::int16_t curFloor;
    std::int16_t lastTouchedFloor;
    std::int16_t floorBelow;
    std::int16_t curCeiling;
    std::int16_t curInspect;
    std::array<std::uint8_t, 6> unused0C;
    std::int16_t curWall;
    std::int16_t lastWallHammered;
    std::int16_t touchingWallTrigger;
    std::int16_t bombetteExploded;
    std::array<std::uint8_t, 2> unused1A;
    Vec3f bombetteExplosionPos;
};
static_assert(sizeof(CollisionStatus) == 0x28);

} // namespace diorama::papermario
