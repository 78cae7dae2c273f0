// What both the script commands and the engine functions do to objects.
#pragma once

#include "core/c/vm/value.h"
#include "plugins/sm64/calls/maths.h"

namespace diorama::sm64 {

struct Host;
struct Object;

/// `spawn_object_at_origin`.
Object& spawnAtOrigin(Host& host, Object& parent, std::int32_t model, c::Address behavior);
/// `spawn_object`: copies the parent's position and both sets of angles.
Object& spawn(Host& host, Object& parent, std::int32_t model, c::Address behavior);
Object& spawnWaterDroplet(Host& host, Object& parent, c::Address parameters);

float distanceBetween(const Object& a, const Object& b);
Angle angleTo(const Object& from, const Object& to);

/// The work of `OBJ_FLAG_MOVE_XZ_USING_FVEL`, `OBJ_FLAG_MOVE_Y_WITH_TERMINAL_VEL`,
/// `OBJ_FLAG_TRANSFORM_RELATIVE_TO_PARENT` and `OBJ_FLAG_SET_THROW_MATRIX_FROM_TRANSFORM`.
void moveForward(Object& object);
void fallWithTerminalVelocity(Object& object);
void buildTransformRelativeToParent(Host& host, Object& object);
void setThrowMatrixFromTransform(Host& host, Object& object);

/// `bhv_init_room`.
void findRoom(Host& host, Object& object);
/// `cur_obj_enable_rendering_if_mario_in_room`.
void showIfMarioIsInRoom(Host& host, Object& object);
void setRespawnBits(Host& host, const Object& object, std::uint8_t bits);

/// Starts entry `index` of the object's `oAnimations`, unless it is playing.
void startAnimation(Host& host, Object& object, std::int32_t index);
/// What drawing does at the end of a frame: advances animations, and finds the room that Mario is in.
void advanceAnimation(Host& host, Object& object);
void findMarioRoom(Host& host);

} // namespace diorama::sm64
