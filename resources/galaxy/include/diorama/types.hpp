#pragma once

#include <math.h>
#include <stddef.h>
#include <string.h>

typedef signed char s8;
typedef short s16;
typedef long s32;
typedef long long s64;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned long u32;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;
typedef int BOOL;
typedef f32 Mtx[3][4];
typedef f32 (*MtxPtr)[4];

struct Vec {
    f32 x, y, z;
};

#define TRUE 1
#define FALSE 0
#define WPAD_CHAN0 0
#define NO_INLINE
#define ALWAYS_INLINE
#define ARRAY_SIZE(array) ((s32)(sizeof(array) / sizeof((array)[0])))
#define PI 3.14159265f
#define HALF_PI 1.57079633f
#define TWO_PI 6.28318531f
#define PI_180 0.0174532925f
#define FLOAT_MAX 3.40282347e38f

class ActorStateKeeper;
class Binder;
class CollisionParts;
class GravityInfo;
class HitSensor;
class HitSensorKeeper;
class JAISoundHandle;
class JKRHeap;
class JMapInfo;
class JMapInfoIter;
class LiveActor;
class LiveActorGroup;
class ModelManager;
class MsgSharedGroup;
class MultiEmitter;
class NameObj;
class RailRider;
class Spine;
class StageSwitchCtrl;
class Triangle;
