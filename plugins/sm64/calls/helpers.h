// What the engine functions and the player use of each other.
#pragma once

#include "plugins/sm64/calls/access.h"
#include "plugins/sm64/calls/objects.h"

namespace diorama::sm64 {

/// The address of a stock script, or of the user's script of that name.
c::Address stockScript(const Host& host, std::string_view name);
Object& spawnStock(Host& host, Object& parent, std::int32_t model, std::string_view script);
Object& spawnRelative(Host& host, std::int16_t parameter, std::int16_t x, std::int16_t y, std::int16_t z,
                      Object& parent, std::int32_t model, c::Address script);
void scatterSideways(Host& host, Object& o, float range);
void scatter(Host& host, Object& o, float range);
/// Up to `range` along each axis, in the positive direction only.
void nudge(Host& host, Object& o, float range);
void spawnMist(Host& host, Object& o, std::int32_t count = 0, std::int32_t offsetY = 0, float size = 46);
void spawnShards(Host& host, Object& o, std::int16_t count, std::int16_t model, float size,
                 std::int16_t look);
void spawnSound(Host& host, Object& o, std::int32_t sound);
void spawnLoot(Host& host, Object& o, std::int32_t count, float baseSpeed);
void spawnBlueLoot(Host& host, Object& o, std::int32_t count, float baseSpeed, std::int16_t range);
/// True once it has blinked for long enough.
bool waitThenBlink(Object& o, std::int32_t delay, std::int32_t blinks);
bool flickerAndDisappear(Object& o, std::int16_t lifeSpan);

/// Logs an event at the user's call, unless the same was just logged.
void tell(Host& host, std::string_view text);
/// Only while the object is rendered.
void playSound(Host& host, const Object& o, std::int32_t sound);
void holdLastAnimationFrame(Host& host, Object& o);

/// `cur_obj_update_floor_and_walls`, `cur_obj_move_standard` and their parts.
void updateFloorAndWalls(Host& host, Object& o);
void moveStandard(Host& host, Object& o, std::int16_t steepDegrees);
void moveVertically(Host& host, Object& o, float gravity, float bounciness, float buoyancy);
void aimVelocity(Object& o);
void applyDrag(Object& o, float strength);
void moveWithGravity(Object& o);
/// `object_step`.
std::int16_t stepObject(Host& host, Object& o, bool tiltsToFloor = true);
void tiltToFloor(Host& host, Object& o, float normalX, float normalY, float normalZ);
void checkFloorDeath(Object& o, std::int16_t stepFlags, const Surface* floor);

/// True if it did not need to turn.
bool turnMoveYaw(Object& o, Angle goal, Angle step);
void bounceOffWall(Object& o);
void placeBeside(Object& o, const Object& other, float left, float up, float ahead);
/// `approach_f32_ptr`. True on arrival.
bool approachInPlace(float& value, float goal, float step);
bool isMarioNear(const Host& host, float x, float y, float z, std::int32_t distance);
bool isPoundedByMario(const Host& host, const Object& o);
bool isReadyToSpeak(const Host& host);
/// Tells a holdable object; any other has its script stopped, as in the game.
void setHeldState(Host& host, Object& o, std::uint32_t state);

} // namespace diorama::sm64
