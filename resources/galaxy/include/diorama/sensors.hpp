#pragma once

class HitSensor {
public:
    HitSensor(u32 type, u16 room, f32 radius, LiveActor* host)
        : mType(type), mRadius(radius), mGroupSize(room), mSensors(new HitSensor*[room]), mHost(host) {}

    bool receiveMessage(u32 message, HitSensor* sender);
    bool isType(u32 type) const { return mType == type; }
    bool isValid() const { return mValidByHost && mValidBySystem; }
    f32 getRadius() const { return mRadius; }
    void setType(u32 type);
    void validate() { allow(mValidByHost, true); }
    void invalidate() { allow(mValidByHost, false); }
    void validateBySystem() { allow(mValidBySystem, true); }
    void invalidateBySystem() { allow(mValidBySystem, false); }
    void follow();
    void attackContacts();
    void dropContacts() { mSensorCount = 0; }

    u32 mType;
    TVec3f mPosition{0, 0, 0};
    f32 mRadius;
    u16 mSensorCount = 0;
    u16 mGroupSize;
    HitSensor** mSensors;
    /// 1 + the group whose list it is in, or 0.
    u32 mListedIn = 0;
    bool mValidBySystem = false;
    bool mValidByHost = true;
    bool mIsPlacedByHost = false;
    LiveActor* mHost;

    // The preview's own.
    const char* mName = "";
    TVec3f mOffset{0, 0, 0};
    const TVec3f* mFollowedPos = nullptr;
    MtxPtr mFollowedMtx = nullptr;

private:
    void allow(bool& flag, bool isAllowed);
};

class HitSensorKeeper {
public:
    explicit HitSensorKeeper(int room) : mRoom(room), mSensors(new HitSensor*[room]) {}

    s32 mRoom;
    s32 mCount = 0;
    HitSensor** mSensors;
    HitSensor* mTaking = nullptr;
    HitSensor* mTaken = nullptr;
};

namespace Preview {
HitSensor* addSensor(LiveActor*, const char* name, u32 type, u16 room, f32 radius, const TVec3f& offset,
                     const TVec3f* position = nullptr, MtxPtr matrix = nullptr, bool isPlacedByHost = false);
void forEachSensor(const LiveActor*, void (HitSensor::*action)());
inline HitSensor& needSensor(const LiveActor* actor, const char* name) {
    return need(actor->getSensor(name), "this actor has no sensor of that name");
}
} // namespace Preview

namespace MR {
inline HitSensor* addHitSensor(LiveActor* actor, const char* name, u32 type, u16 room, f32 radius,
                               const TVec3f& offset) {
    return Preview::addSensor(actor, name, type, room, radius, offset);
}
inline HitSensor* addHitSensorPos(LiveActor* actor, const char* name, u32 type, u16 room, f32 radius,
                                  const TVec3f* position, const TVec3f& offset) {
    return Preview::addSensor(actor, name, type, room, radius, offset, position);
}
inline HitSensor* addHitSensorMtx(LiveActor* actor, const char* name, u32 type, u16 room, f32 radius,
                                  MtxPtr matrix, const TVec3f& offset) {
    return Preview::addSensor(actor, name, type, room, radius, offset, nullptr, matrix);
}
inline HitSensor* addHitSensorCallback(LiveActor* actor, const char* name, u32 type, u16 room, f32 radius) {
    return Preview::addSensor(actor, name, type, room, radius, TVec3f(0), nullptr, nullptr, true);
}
/// Models have no joints here, so it follows the actor.
inline HitSensor* addHitSensorAtJoint(LiveActor* actor, const char* name, const char*, u32 type, u16 room,
                                      f32 radius, const TVec3f& offset) {
    return Preview::addSensor(actor, name, type, room, radius, offset);
}

#define DIORAMA_SENSOR_KIND(Kind, type)                                                                      \
    inline HitSensor* addHitSensor##Kind(LiveActor* a, const char* n, u16 room, f32 r, const TVec3f& o) {    \
        return addHitSensor(a, n, type, room, r, o);                                                         \
    }                                                                                                        \
    inline HitSensor* addHitSensorPos##Kind(LiveActor* a, const char* n, u16 room, f32 r, const TVec3f* p,   \
                                            const TVec3f& o) {                                               \
        return addHitSensorPos(a, n, type, room, r, p, o);                                                   \
    }                                                                                                        \
    inline HitSensor* addHitSensorMtx##Kind(LiveActor* a, const char* n, u16 room, f32 r, MtxPtr m,          \
                                            const TVec3f& o) {                                               \
        return addHitSensorMtx(a, n, type, room, r, m, o);                                                   \
    }                                                                                                        \
    inline HitSensor* addHitSensorAtJoint##Kind(LiveActor* a, const char* n, const char*, u16 room, f32 r,   \
                                                const TVec3f& o) {                                           \
        return addHitSensor(a, n, type, room, r, o);                                                         \
    }                                                                                                        \
    inline HitSensor* addHitSensorCallback##Kind(LiveActor* a, const char* n, u16 room, f32 r) {             \
        return addHitSensorCallback(a, n, type, room, r);                                                    \
    }
DIORAMA_SENSOR_KIND(Enemy, ATYPE_ENEMY)
DIORAMA_SENSOR_KIND(EnemySimple, ATYPE_ENEMY_SIMPLE)
DIORAMA_SENSOR_KIND(EnemyAttack, ATYPE_ENEMY_ATTACK)
DIORAMA_SENSOR_KIND(MapObj, ATYPE_MAP_OBJ)
DIORAMA_SENSOR_KIND(MapObjSimple, ATYPE_MAP_OBJ_SIMPLE)
DIORAMA_SENSOR_KIND(Npc, ATYPE_NPC)
DIORAMA_SENSOR_KIND(Ride, ATYPE_RIDE)
DIORAMA_SENSOR_KIND(Eye, ATYPE_EYE)
DIORAMA_SENSOR_KIND(Push, ATYPE_PUSH)

inline HitSensor* addBodyMessageSensor(LiveActor* actor, u32 type) {
    return addHitSensor(actor, "body", type, 0, 0, TVec3f(0));
}
inline HitSensor* addBodyMessageSensorMapObj(LiveActor* a) { return addBodyMessageSensor(a, ATYPE_MAP_OBJ); }
inline HitSensor* addBodyMessageSensorEnemy(LiveActor* a) { return addBodyMessageSensor(a, ATYPE_ENEMY); }
inline HitSensor* addBodyMessageSensorReceiver(LiveActor* a) {
    return addBodyMessageSensor(a, ATYPE_RECEIVER);
}

inline void validateHitSensors(LiveActor* actor) { Preview::forEachSensor(actor, &HitSensor::validate); }
inline void invalidateHitSensors(LiveActor* actor) { Preview::forEachSensor(actor, &HitSensor::invalidate); }
inline void updateHitSensorsAll(LiveActor* actor) { Preview::forEachSensor(actor, &HitSensor::follow); }
inline void clearHitSensors(LiveActor* actor) { Preview::forEachSensor(actor, &HitSensor::dropContacts); }
inline void validateHitSensor(LiveActor* a, const char* name) { Preview::needSensor(a, name).validate(); }
inline void invalidateHitSensor(LiveActor* a, const char* name) { Preview::needSensor(a, name).invalidate(); }
inline void setSensorRadius(LiveActor* a, const char* name, f32 r) {
    Preview::needSensor(a, name).mRadius = r;
}
inline void setSensorOffset(LiveActor* actor, const char* name, const TVec3f& offset) {
    Preview::needSensor(actor, name).mOffset = offset;
}
inline void setSensorPos(HitSensor* sensor, const TVec3f& position) { sensor->mPosition = position; }
inline const TVec3f& getSensorPos(const HitSensor* sensor) { return sensor->mPosition; }
inline LiveActor* getSensorHost(const HitSensor* sensor) { return sensor->mHost; }
inline HitSensor* getBodySensor(LiveActor* actor) { return actor->getSensor("body"); }
inline void calcSensorDirection(TVec3f* out, const HitSensor* from, const HitSensor* to) {
    *out = to->mPosition - from->mPosition;
}
inline void calcSensorDirectionNormalize(TVec3f* out, const HitSensor* from, const HitSensor* to) {
    normalizeOrZero(to->mPosition - from->mPosition, out);
}

inline bool isSensor(const HitSensor* sensor, const char* name) {
    return sensor->mHost->getSensor(name) == sensor;
}
inline bool isSensorType(const HitSensor* sensor, u32 type) { return sensor->isType(type); }
inline bool isSensorPlayer(const HitSensor* sensor) { return sensor->isType(ATYPE_PLAYER); }
inline bool isSensorEye(const HitSensor* sensor) { return sensor->isType(ATYPE_EYE); }
inline bool isSensorEnemyAttack(const HitSensor* sensor) { return sensor->isType(ATYPE_ENEMY_ATTACK); }
#define DIORAMA_SENSOR_RANGE(Kind, range)                                                                    \
    inline bool isSensor##Kind(const HitSensor* sensor) {                                                    \
        return ATYPE_##range##_START < sensor->mType && sensor->mType < ATYPE_##range##_END;                 \
    }
DIORAMA_SENSOR_RANGE(Enemy, ENEMY)
DIORAMA_SENSOR_RANGE(MapObj, MAPOBJ)
DIORAMA_SENSOR_RANGE(Npc, NPC)
DIORAMA_SENSOR_RANGE(Ride, RIDE)
inline bool isSensorPlayerOrRide(const HitSensor* sensor) {
    return isSensorPlayer(sensor) || isSensorRide(sensor);
}

inline HitSensor* getTaking(const LiveActor* a) {
    return a->mSensorKeeper ? a->mSensorKeeper->mTaking : nullptr;
}
inline HitSensor* getTaken(const LiveActor* a) {
    return a->mSensorKeeper ? a->mSensorKeeper->mTaken : nullptr;
}
/// Either may be the one that carries the other.
void setHitSensorApart(HitSensor*, HitSensor*);
} // namespace MR
