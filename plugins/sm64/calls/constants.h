// The game's numbers that the engine functions need. C has them all, under the game's names.
#pragma once

#include <cstdint>

namespace diorama::sm64 {

/// `OBJ_MOVE_`, in `oMoveFlags`.
namespace move_bit {
constexpr std::uint32_t landed = 0x1, onGround = 0x2, leftGround = 0x4, enteredWater = 0x8;
constexpr std::uint32_t atWaterSurface = 0x10, underwaterOffGround = 0x20, underwaterOnGround = 0x40;
constexpr std::uint32_t inAir = 0x80, hitWall = 0x200, hitEdge = 0x400, aboveLava = 0x800;
constexpr std::uint32_t leavingWater = 0x1000, bounce = 0x2000, aboveDeathBarrier = 0x4000;
constexpr std::uint32_t anyGround = landed | onGround;
constexpr std::uint32_t anyWater = enteredWater | atWaterSurface | underwaterOffGround | underwaterOnGround;
} // namespace move_bit

/// `OBJ_COL_FLAG_`, which `object_step` returns.
namespace step_bit {
constexpr int grounded = 1, hitWall = 2, underwater = 4, noYVelocity = 8;
}

/// `ACTIVE_FLAG_`.
namespace active_bit {
constexpr int farAway = 0x2, inDifferentRoom = 0x8, initiatedTimeStop = 0x20, moveThroughGrate = 0x40;
constexpr int ignoresWater = 0x400;
} // namespace active_bit

/// `OBJ_FLAG_`.
namespace object_bit {
constexpr std::uint32_t facesMoveYaw = 0x8, rebuildsTransform = 0x20, relativeToParent = 0x200;
constexpr std::uint32_t holdable = 0x400, throwMatrixFromTransform = 0x800;
} // namespace object_bit

/// `GRAPH_RENDER_`.
namespace render_bit {
constexpr int active = 0x1, billboard = 0x4, invisible = 0x10, hasAnimation = 0x20;
}

/// `TIME_STOP_`.
namespace stop_bit {
constexpr std::uint32_t enabled = 0x2, marioAndDoors = 0x8, active = 0x40;
}

/// `INT_STATUS_`.
namespace status_bit {
constexpr int attackMask = 0xFF, grabbedMario = 0x800, attackedMario = 0x2000, wasAttacked = 0x4000;
constexpr int interacted = 0x8000, touchedBobomb = 0x800000;
} // namespace status_bit

/// `INT_SUBTYPE_`.
namespace subtype_bit {
constexpr std::uint32_t missedHurtbox = 0x2, holdableNpc = 0x10, dropImmediately = 0x40, twirlBounce = 0x80;
constexpr std::uint32_t kickable = 0x100, notGrabbable = 0x200;
} // namespace subtype_bit

/// `ATTACK_`, in the low byte of `oInteractStatus`.
enum class Attack : std::uint8_t { None, Punch, Kick, FromAbove, GroundPound, Fast, FromBelow };

/// `HELD_`.
namespace held_state {
constexpr std::uint32_t free = 0, held = 1, thrown = 2, dropped = 3;
}

/// `ACT_`.
namespace mario_action {
constexpr std::uint32_t airBit = 0x800, invulnerableBit = 0x20000;
constexpr std::uint32_t idle = 0x0C400201, walking = 0x04000440, jump = 0x03000880, freefall = 0x0100088C;
constexpr std::uint32_t holdIdle = 0x08000207, holdWalking = 0x442, holdJump = 0x030008A0;
constexpr std::uint32_t holdFreefall = 0x010008A1, groundPound = 0x008008A9, groundPoundLand = 0x0080023C;
constexpr std::uint32_t punching = 0x00800380, jumpKick = 0x018008AC, knockedBack = 0x010208B0;
constexpr std::uint32_t diveSlide = 0x00880456;
} // namespace mario_action

/// `SURFACE_`.
namespace surface_kind {
constexpr int burning = 0x01, deathPlane = 0x0A, intangible = 0x12, cameraBoundary = 0x72, grate = 0x7B;
}

/// `SURFACE_FLAG_`.
namespace surface_bit {
constexpr int dynamic = 1, noCameraCollision = 2, xProjection = 8;
}

/// `MODEL_`.
namespace stock_model {
constexpr int none = 0, iceChunk = 56, yellowCoin = 116, yellowCoinNoShadow = 117, blueCoin = 118, dirt = 138;
constexpr int mist = 142, sparkleAnimation = 143, sparkles = 149, smoke = 150, bubble = 164;
constexpr int smallSplash = 165, wave = 166, number = 219;
} // namespace stock_model

} // namespace diorama::sm64
