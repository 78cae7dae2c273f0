#pragma once

#include <cstdint>

namespace diorama::sm64 {

/// The top byte of a behaviour command.
enum class Opcode : std::uint8_t {
    Begin,
    Delay,
    Call,
    Return,
    Goto,
    BeginRepeat,
    EndRepeat,
    EndRepeatContinue,
    BeginLoop,
    EndLoop,
    Break,
    BreakUnused,
    CallNative,
    AddFloat,
    SetFloat,
    AddInt,
    SetInt,
    OrInt,
    BitClear,
    SetIntRandShift,
    SetRandomFloat,
    SetRandomInt,
    AddRandomFloat,
    AddIntRandShift,
    Nop1,
    Nop2,
    Nop3,
    SetModel,
    SpawnChild,
    Deactivate,
    DropToFloor,
    SumFloat,
    SumInt,
    Billboard,
    Hide,
    SetHitbox,
    Nop4,
    DelayVar,
    BeginRepeatUnused,
    LoadAnimations,
    Animate,
    SpawnChildWithParam,
    LoadCollisionData,
    SetHitboxWithOffset,
    SpawnObj,
    SetHome,
    SetHurtbox,
    SetInteractType,
    SetPhysics,
    SetInteractSubtype,
    Scale,
    ParentBitClear,
    AnimateTexture,
    DisableRendering,
    SetIntUnused,
    SpawnWaterDroplet,
    /// HackerSM64's, under a number of our own.
    OrLong,
};

constexpr Opcode opcodeOf(std::uint32_t firstWord) {
    return static_cast<Opcode>(firstWord >> 24);
}

constexpr std::uint32_t wordsIn(Opcode opcode) {
    using enum Opcode;
    switch (opcode) {
    case SetPhysics: return 5;
    case SpawnChild:
    case SpawnChildWithParam:
    case SpawnObj:
    case SetHitboxWithOffset: return 3;
    case Call:
    case Goto:
    case CallNative:
    case SetIntRandShift:
    case SetRandomFloat:
    case SetRandomInt:
    case AddRandomFloat:
    case AddIntRandShift:
    case SetHitbox:
    case SetHurtbox:
    case LoadAnimations:
    case LoadCollisionData:
    case SetInteractType:
    case SetInteractSubtype:
    case ParentBitClear:
    case SetIntUnused:
    case OrLong:
    case SpawnWaterDroplet: return 2;
    default: return 1;
    }
}

} // namespace diorama::sm64
