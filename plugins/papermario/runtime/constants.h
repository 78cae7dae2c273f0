// The game's numbers that the host acts on. The guest has them all in `diorama/constants.h`.
#pragma once

#include <cstdint>

namespace diorama::papermario {

namespace evt_flag {
constexpr std::uint8_t active = 1, paused = 2, blockedByChild = 0x10, runImmediately = 0x20, thread = 0x40,
                       suspended = 0x80;
}

namespace npc_flag {
constexpr std::uint32_t enabled = 1, invisible = 2, inactive = 4, flying = 8, hasShadow = 0x10,
                        noShadowRaycast = 0x20, ignoreWorldCollision = 0x40, ignorePlayerCollision = 0x100,
                        gravity = 0x200, dontUpdateShadowY = 0x400, jumping = 0x800, grounded = 0x1000,
                        collidingWithWorld = 0x2000, collidingForwardWithWorld = 0x4000,
                        ignoreEntityCollision = 0x8000, dirtyShadow = 0x10000, ignoreCameraForYaw = 0x40000,
                        flipInstantly = 0x200000, touchesGround = 0x400000, hiding = 0x800000,
                        hasNoSprite = 0x1000000, collidingWithNpc = 0x2000000, partner = 0x4000000,
                        worldCollisionDirty = 0x8000000, useInspectIcon = 0x10000000,
                        raycastToInteract = 0x20000000, noAnimsLoaded = 0x40000000, suspended = 0x80000000;
}

namespace enemy_flag {
constexpr std::uint32_t passive = 1, doNotKill = 4, enableHitScript = 8, fled = 0x10, disableAi = 0x20,
                        projectile = 0x40, dontUpdateShadowY = 0x80, ignoreWorldCollision = 0x100,
                        ignorePlayerCollision = 0x200, ignoreEntityCollision = 0x400, flying = 0x800,
                        gravity = 0x1000, noShadowRaycast = 0x2000, hasNoSprite = 0x4000,
                        useInspectIcon = 0x8000, raycastToInteract = 0x10000, usePlayerSprite = 0x20000,
                        noDelayAfterFlee = 0x40000, dontSuspendScripts = 0x80000, skipBattle = 0x100000,
                        doNotAutoFacePlayer = 0x400000, noDrops = 0x800000, ignoreTouch = 0x1000000,
                        ignoreJump = 0x2000000, ignoreHammer = 0x4000000, cantInteract = 0x8000000,
                        beginWithChasing = 0x40000000, suspended = 0x80000000;
}

namespace ai_flag {
constexpr std::uint32_t bit1 = 1, cantDetectPlayer = 2, suspend = 4, outsideTerritory = 0x20,
                        needsHeading = 0x40;
}

namespace entity_flag {
constexpr std::uint32_t hidden = 1, drawIfCloseHideMode1 = 2, hasDynamicShadow = 4, disableCollision = 0x20,
                        continuousCollision = 0x40, hasShadow = 0x100, fixedShadowSize = 0x200,
                        showsInspectPrompt = 0x1000, alwaysFaceCamera = 0x2000, bit4000 = 0x4000,
                        bit8000 = 0x8000, detectedCollision = 0x10000, partnerCollision = 0x20000,
                        drawIfCloseHideMode2 = 0x40000, ignoreDistanceCulling = 0x80000,
                        boundScriptDirty = 0x1000000, bit2000000 = 0x2000000, pendingFullDelete = 0x4000000,
                        pendingInstanceDelete = 0x20000000, skipUpdate = 0x40000000, created = 0x80000000;
}

namespace entity_collision {
constexpr std::uint16_t playerTouchFloor = 1, playerTouchCeiling = 4, playerTouchWall = 8,
                        playerPushingAgainst = 0x10, playerHammer = 0x40, partner = 0x80;
}

namespace trigger_flag {
constexpr std::uint32_t active = 1, activated = 2, forceActivate = 0x10, wallPush = 0x40, floorTouch = 0x80,
                        wallPressA = 0x100, floorJump = 0x200, wallTouch = 0x400, floorPressA = 0x800,
                        wallHammer = 0x1000, flag2000 = 0x2000, flag4000 = 0x4000, flag8000 = 0x8000,
                        gameFlagSet = 0x10000, areaFlagSet = 0x20000, ceilingTouch = 0x40000,
                        floorAbove = 0x80000, pointBomb = 0x100000, scriptBound = 0x1000000;
}

namespace collider_flag {
constexpr std::uint32_t ignorePlayer = 0x10000, ignoreNpc = 0x20000, ignoreEntities = 0x40000,
                        onlyEntities = 0x100000;
}

namespace button {
constexpr std::uint32_t r = 0x10, l = 0x20, start = 0x1000, z = 0x2000, b = 0x4000, a = 0x8000,
                        stickUp = 0x10000, stickDown = 0x20000, stickLeft = 0x40000, stickRight = 0x80000;
}

namespace action {
constexpr std::int8_t idle = 0, walk = 1, run = 2, jump = 3, launch = 6, falling = 8, land = 10, talk = 12,
                      spinJump = 13, spinPound = 14, hammer = 18;
}

enum class Op : std::uint8_t {
    Fetch,
    End,
    Return,
    Label,
    Goto,
    Loop,
    EndLoop,
    BreakLoop,
    WaitFrames,
    WaitSecs,
    IfEq,
    IfNe,
    IfLt,
    IfGt,
    IfLe,
    IfGe,
    IfFlag,
    IfNotFlag,
    Else,
    EndIf,
    Switch,
    SwitchConst,
    CaseEq,
    CaseNe,
    CaseLt,
    CaseGt,
    CaseLe,
    CaseGe,
    CaseDefault,
    CaseOrEq,
    CaseAndEq,
    CaseFlag,
    EndCaseGroup,
    CaseRange,
    BreakSwitch,
    EndSwitch,
    Set,
    SetConst,
    Setf,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Addf,
    Subf,
    Mulf,
    Divf,
    UseBuf,
    BufRead1,
    BufRead2,
    BufRead3,
    BufRead4,
    BufPeek,
    UseFbuf,
    FbufRead1,
    FbufRead2,
    FbufRead3,
    FbufRead4,
    FbufPeek,
    UseArray,
    UseFlags,
    MallocArray,
    BitwiseAnd,
    BitwiseAndConst,
    BitwiseOr,
    BitwiseOrConst,
    Call,
    Exec,
    ExecGetTid,
    ExecWait,
    BindTrigger,
    Unbind,
    KillThread,
    Jump,
    SetPriority,
    SetTimescale,
    SetGroup,
    BindPadlock,
    SuspendGroup,
    ResumeGroup,
    SuspendOthers,
    ResumeOthers,
    SuspendThread,
    ResumeThread,
    IsThreadRunning,
    Thread,
    EndThread,
    ChildThread,
    EndChildThread,
    DebugLog,
    DebugPrintVar,
    SavePosition,
    Ignored,
    Hang
};

} // namespace diorama::papermario
