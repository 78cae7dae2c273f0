// What Diorama itself provides, in plugins/galaxy/calls. The game has none of these names.
#pragma once

namespace Preview {
void stop(const char* message);
void log(const char* call, const LiveActor* actor, const char* subject);
void noteAnimation();

f32 random();
void makeRotation(MtxPtr out, const TVec3f& degrees);
void makeYaw(MtxPtr out, f32 degrees);
/// The work of the helpers in maths.hpp and movement.hpp that call them.
bool findDirection(const TVec3f&, TVec3f* out);
bool turnOnPlane(TVec3f*, const TVec3f& goal, const TVec3f& normal, f32 cosine);
void makeUpFront(MtxPtr out, const TVec3f& up, const TVec3f& front);
void standUpright(MtxPtr out, const Mtx former, const TVec3f& gravity, const TVec3f& front, const TVec3f& position);
void pushLevel(LiveActor*, const TVec3f& direction, f32 amount);
bool rebound(TVec3f* velocity, const TVec3f& push, f32 bounce, f32 least, f32 keep);
void dampAndFall(LiveActor*, f32 gravity, f32 keepOnGround, f32 keepInAir, f32 keepRising, f32 slowest);

void addObject(NameObj*);
/// Notes whose code runs from here on, and gives the one that was noted before.
const NameObj* enter(const NameObj*);
s32 addActor(LiveActor*);
u32 objectCount();
/// The objects from this one on belong to the scene, not to the placement that made them.
void shareObjects(u32 first);
/// Null past the last.
LiveActor* actorAt(s32 index);
void connect(NameObj*, int movement, int calcAnim);
void askToMove(NameObj*, bool moves);
void judgeClipping(LiveActor*, bool isJudged);
void setClippingSphere(LiveActor*, f32 radius, const TVec3f* centre);
void setClippingFar(LiveActor*, f32 distance);
void setModel(LiveActor*, const char* name);

/// Puts it in its group's list, or takes it out, as its flags say.
void relistSensor(HitSensor*);
/// Gives `isAccepted` back.
bool noteMessage(u32 message, HitSensor* sender, HitSensor* receiver, bool isAccepted);
void refuseSensor(const char* name, s32 room);
void placeSensor(HitSensor*, const TVec3f& origin, MtxPtr turn);

bool readInteger(const JMapInfoIter&, const char* column, s32*);
bool readFloat(const JMapInfoIter&, const char* column, f32*);
bool readText(const JMapInfoIter&, const char* column, const char**);
/// Turn a row's position or angles from its zone's into the level's.
void leaveZone(const JMapInfoIter&, TVec3f* position);
void turnWithZone(const JMapInfoIter&, TVec3f* degrees);
s32 zoneOf(const JMapInfoIter&);
/// Null if the row has none.
bool* findSwitch(const JMapInfoIter&, const char* column);

void attachRail(RailRider*, const JMapInfoIter&);
/// Keeps its coordinate on the rail, and finds its position, direction and point.
void followRail(RailRider*);
f32 nearestRailCoord(const RailRider*, const TVec3f&);
f32 railPointCoord(const RailRider*, s32 point);

void enableGravity(const JMapInfoIter& placement, bool isOn);
bool gravityAt(const TVec3f& position, TVec3f* direction);

s32 addCollision(const char* name, HitSensor*);
void placeCollision(s32 index, MtxPtr, f32 scale, bool isSolid);
/// Moves the actor by its velocity, through the solids in a list that ends with -1. Either pointer may be null.
void bind(LiveActor*, const TVec3f* offset, const s32* skipped);
bool castRay(const TVec3f& from, const TVec3f& along, const LiveActor* except, TVec3f* hit, Triangle*);

bool messagePlayer(u32 message, HitSensor* sender);
}
