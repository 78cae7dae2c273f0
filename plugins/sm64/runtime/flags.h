// The flags that the frame's own work depends on.
#pragma once

#include <cstdint>

namespace diorama::sm64::bits {

// oFlags
constexpr std::uint32_t updateGraphics = 0x01;
constexpr std::uint32_t moveForward = 0x02;
constexpr std::uint32_t moveVertically = 0x04;
constexpr std::uint32_t faceMoveYaw = 0x08;
constexpr std::uint32_t faceMoveAngles = 0x10;
constexpr std::uint32_t distanceToMario = 0x40;
constexpr std::uint32_t activeFromAfar = 0x80;
constexpr std::uint32_t relativeToParent = 0x200;
constexpr std::uint32_t throwMatrix = 0x800;
constexpr std::uint32_t angleToMario = 0x2000;
constexpr std::uint32_t persistentRespawn = 0x4000;
constexpr std::uint32_t hitboxWasSet = 1 << 30;

// activeFlags
constexpr std::int16_t active = 0x01;
constexpr std::int16_t farAway = 0x02;
constexpr std::int16_t unimportant = 0x10;
constexpr std::int16_t initiatedTimeStop = 0x20;
constexpr std::int16_t allocated = 0x100;
constexpr std::int16_t harmless = 0x200;

// header.gfx.node.flags
constexpr std::int16_t drawn = 0x01;
constexpr std::int16_t billboard = 0x04;
constexpr std::int16_t invisible = 0x10;
constexpr std::int16_t animated = 0x20;

// gTimeStopState
constexpr std::uint32_t stopForOneFrame = 0x01;
constexpr std::uint32_t stopEnabled = 0x02;
constexpr std::uint32_t stopMarioAndDoors = 0x08;
constexpr std::uint32_t stopAllObjects = 0x10;
constexpr std::uint32_t marioOpenedDoor = 0x20;
constexpr std::uint32_t stopActive = 0x40;

// oMoveFlags, oInteractType and oInteractionSubtype
constexpr std::uint32_t onGround = 0x02;
constexpr std::uint32_t anyDoor = 0x804;
constexpr std::uint32_t delayInvincibility = 0x02;

/// The respawn byte of an object that stays gone.
constexpr std::uint8_t dontRespawn = 0xFF;

template <class Flags>
constexpr void set(Flags& flags, Flags mask, bool isOn) {
    flags = static_cast<Flags>(isOn ? flags | mask : flags & ~mask);
}

} // namespace diorama::sm64::bits
