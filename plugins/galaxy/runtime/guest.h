// The host's view of the classes in resources/galaxy/include/diorama. A `Flag` is a guest's `bool`.
#pragma once

#include "core/c/vm/value.h"
#include "plugins/galaxy/geometry/maths.h"

namespace diorama::galaxy::guest {

using c::Address;
using c::GuestPtr;
using Flag = std::uint8_t;

struct Actor;

/// A JMapInfoIter. `table` is 1 + an index into `Build::tables`.
struct Row {
    std::uint32_t table = 0;
    std::int32_t index = -1;
};

struct Object {
    Address virtuals;
    Address name;
    std::uint16_t flags;
    std::int16_t connection;
};

struct Spine {
    Address owner;
    Address nerve;
    Address nextNerve;
    std::int32_t step;
    Address stateKeeper;
};

struct Sensor {
    std::uint32_t type;
    Vec3f position;
    float radius;
    std::uint16_t contactCount;
    std::uint16_t room;
    GuestPtr<GuestPtr<Sensor>> contacts;
    std::uint32_t listedIn;
    Flag isValidBySystem, isValidByHost, isPlacedByHost;
    GuestPtr<Actor> host;
    Address name;
    Vec3f offset;
    GuestPtr<Vec3f> followedPosition;
    GuestPtr<Transform> followedMatrix;
};

struct SensorKeeper {
    std::int32_t room;
    std::int32_t count;
    GuestPtr<GuestPtr<Sensor>> sensors;
    GuestPtr<Sensor> taking;
    GuestPtr<Sensor> taken;
};

struct Face {
    std::int32_t solid = -1;
    GuestPtr<Sensor> sensor;
    Vec3f normal{0, 1, 0};
};

struct Hit {
    Face face;
    Vec3f point{};
};

struct Binder {
    GuestPtr<Transform> turn;
    float radius;
    float offsetY;
    std::uint32_t planes;
    Vec3f push;
    Hit ground, wall, roof;
    Transform groundPlace;
};

struct RailRider {
    std::uint32_t rail;
    Row row;
    std::uint32_t points;
    std::int32_t pointCount;
    float length;
    float coordinate;
    float speed;
    Vec3f position;
    Vec3f direction;
    std::int32_t point;
    Flag goesForwards, isClosed;
};

struct Actor {
    Object object;
    Vec3f position, rotation, scale, velocity, gravity;
    /// A model starts with its base matrix.
    GuestPtr<Transform> model;
    Address animKeeper;
    GuestPtr<Spine> spine;
    GuestPtr<SensorKeeper> sensors;
    GuestPtr<Binder> binder;
    GuestPtr<RailRider> rider;
    Address effects, sound;
    Flag isDead, isStoppedAnim, isNoCalcAnim, isNoCalcView, isHidden, isNoBind, isCalcGravity, isClipped,
        isNeverClipped;
    Address shadows, collision, switches, pointerTarget, light, camera;
    std::uint32_t index;
    Address group;
};

struct Player {
    GuestPtr<Actor> actor;
    Vec3f centre;
    GuestPtr<Sensor> ground;
    Transform hands;
    Flag isOnGround, isPounding, isHurt;
};

} // namespace diorama::galaxy::guest
