// The host's view of <diorama/structs.h>. Each load checks the two against each other.
#pragma once

#include "plugins/sm64/surfaces/state.h"

#include <array>
#include <cstddef>

namespace diorama::sm64 {

using c::GuestPtr;

struct Controller {
    std::int16_t rawStickX, rawStickY;
    float stickX, stickY, stickMag;
    std::uint16_t buttonDown, buttonPressed;
    c::Address statusData, controllerData;
};

struct Animation {
    std::int16_t flags, animYTransDivisor, startFrame, loopStart, loopEnd, unusedBoneCount;
    c::Address values, index;
    std::uint32_t length;
};

struct AnimInfo {
    std::int16_t animID, animYTrans;
    GuestPtr<Animation> curAnim;
    std::int16_t animFrame;
    std::uint16_t animTimer;
    std::int32_t animFrameAccelAssist, animAccel;
};

struct GraphNode {
    std::int16_t type, flags;
    std::array<c::Address, 4> links;
};

struct SpawnInfo {
    Vec3s startPos, startAngle;
    std::int8_t areaIndex, activeAreaIndex;
    std::uint32_t behaviorArg;
    c::Address behaviorScript;
    GuestPtr<GraphNode> model;
    c::Address next;
};

struct GraphNodeObject {
    GraphNode node;
    GuestPtr<GraphNode> sharedChild;
    std::int8_t areaIndex, activeAreaIndex;
    Vec3s angle;
    Vec3f pos, scale;
    AnimInfo animInfo;
    GuestPtr<SpawnInfo> unk4C;
    GuestPtr<Mat4> throwMatrix;
    Vec3f cameraToObject;
};

struct ObjectNode {
    GraphNodeObject gfx;
    c::Address next, prev;
};

constexpr unsigned rawDataSlots = 80;

/// `rawData` is spelt out as the fields that every object has; `oUnk…` and `oCustom` fill the gaps.
struct Object {
    ObjectNode header;
    GuestPtr<Object> parentObj, prevObj;
    std::uint32_t collidedObjInteractTypes;
    std::int16_t activeFlags, numCollidedObjs;
    std::array<GuestPtr<Object>, 4> collidedObjs;

    std::uint32_t oUnk88, oFlags;
    std::int16_t oDialogResponse, oDialogState;
    std::uint32_t oUnk94, oUnk98;
    std::int32_t oIntangibleTimer;
    float oPosX, oPosY, oPosZ, oVelX, oVelY, oVelZ, oForwardVel, oLeftVel, oUpVel;
    std::int32_t oMoveAnglePitch, oMoveAngleYaw, oMoveAngleRoll;
    std::int32_t oFaceAnglePitch, oFaceAngleYaw, oFaceAngleRoll;
    float oGraphYOffset;
    std::uint32_t oActiveParticleFlags;
    float oGravity, oFloorHeight;
    std::uint32_t oMoveFlags;
    std::int32_t oAnimState;
    /// Slots 0x1B to 0x22, which each behaviour names for itself.
    std::array<std::uint32_t, 8> oCustom;
    std::int32_t oAngleVelPitch, oAngleVelYaw, oAngleVelRoll;
    GuestPtr<GuestPtr<Animation>> oAnimations;
    std::uint32_t oHeldState;
    float oWallHitboxRadius, oDragStrength;
    std::uint32_t oInteractType;
    std::int32_t oInteractStatus;
    float oParentRelativePosX, oParentRelativePosY, oParentRelativePosZ;
    std::int32_t oBhvParams2ndByte, oUnk148, oAction, oSubAction, oTimer;
    float oBounciness, oDistanceToMario;
    std::int32_t oAngleToMario;
    float oHomeX, oHomeY, oHomeZ, oFriction, oBuoyancy;
    std::int32_t oSoundStateID, oOpacity, oDamageOrCoinValue, oHealth, oBhvParams, oPrevAction;
    std::uint32_t oInteractionSubtype;
    float oCollisionDistance;
    std::int32_t oNumLootCoins;
    float oDrawingDistance;
    std::int32_t oRoom;
    std::uint32_t oUnk1A4, oUnusedBhvParams, oUnk1AC, oUnk1B0;
    std::int32_t oWallAngle;
    std::int16_t oFloorType, oFloorRoom;
    std::int32_t oAngleToHome;
    GuestPtr<Surface> oFloor;
    std::int32_t oDeathSound;

    std::uint32_t unused1;
    c::Address curBhvCommand;
    std::uint32_t bhvStackIndex;
    std::array<std::uint32_t, 8> bhvStack;
    std::int16_t bhvDelayTimer, respawnInfoType;
    float hitboxRadius, hitboxHeight, hurtboxRadius, hurtboxHeight, hitboxDownOffset;
    c::Address behavior;
    std::uint32_t unused2;
    GuestPtr<Object> platform;
    c::Address collisionData;
    Mat4 transform;
    c::Address respawnInfo;
};
constexpr c::Address rawDataOffset = offsetof(Object, oUnk88);
static_assert(sizeof(Object) == 0x260 && rawDataOffset == 0x88 && offsetof(Object, unused1) == 0x1C8);

struct ObjectHitbox {
    std::uint32_t interactType;
    std::uint8_t downOffset;
    std::int8_t damageOrCoinValue, health, numLootCoins;
    std::int16_t radius, height, hurtboxRadius, hurtboxHeight;
};

struct MarioBodyState {
    std::uint32_t action;
    std::int8_t capState, eyeState, handState, wingFlutter;
    std::int16_t modelState;
    std::int8_t grabPos;
    std::uint8_t punchState;
    Vec3s torsoAngle, headAngle;
    Vec3f heldObjLastPosition;
    std::uint32_t filler;
};

struct MarioState {
    std::uint16_t unk00, input;
    std::uint32_t flags, particleFlags, action, prevAction, terrainSoundAddend;
    std::uint16_t actionState, actionTimer;
    std::uint32_t actionArg;
    float intendedMag;
    std::int16_t intendedYaw, invincTimer;
    std::uint8_t framesSinceA, framesSinceB, wallKickTimer, doubleJumpTimer;
    Vec3s faceAngle, angleVel;
    std::int16_t slideYaw, twirlYaw;
    Vec3f pos, vel;
    float forwardVel, slideVelX, slideVelZ;
    GuestPtr<Surface> wall, ceil, floor;
    float ceilHeight, floorHeight;
    std::int16_t floorAngle, waterLevel;
    GuestPtr<Object> interactObj, heldObj, usedObj, riddenObj, marioObj;
    GuestPtr<SpawnInfo> spawnInfo;
    c::Address area, statusForCamera;
    GuestPtr<MarioBodyState> marioBodyState;
    GuestPtr<Controller> controller;
    c::Address animList;
    std::uint32_t collidedObjInteractTypes;
    std::int16_t numCoins, numStars;
    std::int8_t numKeys, numLives;
    std::int16_t health, unkB0;
    std::uint8_t hurtCounter, healCounter, squishTimer, fadeWarpOpacity;
    std::uint16_t capTimer;
    std::int16_t prevNumStarsForDialog;
    float peakHeight, quicksandDepth, gettingBlownGravity;
};
static_assert(sizeof(MarioState) == 0xC8);

} // namespace diorama::sm64
