// What can only be seen, heard or felt. Each call is a line in the event log, and changes nothing.
#pragma once

namespace MR {
#define DIORAMA_LOG(Result, call, actor, subject, parameters)                                                \
    inline Result call parameters { return Preview::log(#call, actor, subject), (Result)0; }
#define DIORAMA_LOG_ACTOR(call, ...) DIORAMA_LOG(void, call, a, nullptr, (const LiveActor* a, ##__VA_ARGS__))
#define DIORAMA_LOG_NAMED(Result, call, ...)                                                                 \
    DIORAMA_LOG(Result, call, a, name, (const LiveActor* a, const char* name, ##__VA_ARGS__))

DIORAMA_LOG_NAMED(JAISoundHandle*, startSound, s32 = -1, s32 = -1)
DIORAMA_LOG_NAMED(JAISoundHandle*, startLevelSound, s32 = -1, s32 = -1, s32 = -1)
DIORAMA_LOG_NAMED(void, stopSound, u32 = 0)
DIORAMA_LOG_ACTOR(startBlowHitSound)
DIORAMA_LOG(JAISoundHandle*, startSystemSE, nullptr, name, (const char* name, s32 = -1, s32 = -1))
DIORAMA_LOG(JAISoundHandle*, startSystemLevelSE, nullptr, name, (const char* name, s32 = -1, s32 = -1))
DIORAMA_LOG(void, startSoundPlayer, nullptr, name, (const char* name, s32))

DIORAMA_LOG_NAMED(MultiEmitter*, emitEffect)
DIORAMA_LOG_NAMED(MultiEmitter*, emitEffectWithScale, f32, s32)
DIORAMA_LOG_NAMED(void, addEffect)
DIORAMA_LOG_NAMED(void, addEffectHitNormal)
DIORAMA_LOG_NAMED(void, deleteEffect)
DIORAMA_LOG_NAMED(void, forceDeleteEffect)
DIORAMA_LOG_NAMED(bool, tryDeleteEffect)
DIORAMA_LOG_NAMED(void, setEffectHostMtx, MtxPtr)
DIORAMA_LOG_NAMED(void, setEffectHostSRT, const TVec3f*, const TVec3f*, const TVec3f*)
DIORAMA_LOG_ACTOR(deleteEffectAll)
DIORAMA_LOG_ACTOR(forceDeleteEffectAll)
DIORAMA_LOG(void, emitEffectHit, a, name, (const LiveActor* a, const TVec3f&, const char* name))
DIORAMA_LOG_ACTOR(emitEffectHitBetweenSensors, const HitSensor*, const HitSensor*, f32, const char*)

DIORAMA_LOG_NAMED(void, initShadowFromCSV)
DIORAMA_LOG_ACTOR(initShadowSurfaceCircle, f32)
DIORAMA_LOG_ACTOR(initShadowVolumeSphere, f32)
DIORAMA_LOG_ACTOR(initShadowVolumeCylinder, f32)
DIORAMA_LOG_ACTOR(initShadowVolumeOval, const TVec3f&)
DIORAMA_LOG_ACTOR(initShadowVolumeBox, const TVec3f&, MtxPtr = nullptr)
DIORAMA_LOG_NAMED(void, setShadowDropLength, f32)
DIORAMA_LOG_NAMED(void, setShadowVolumeSphereRadius, f32)
DIORAMA_LOG_NAMED(void, onCalcShadow)
DIORAMA_LOG_NAMED(void, offCalcShadow)
DIORAMA_LOG_NAMED(void, onCalcShadowOneTime)
DIORAMA_LOG_NAMED(void, onCalcShadowDropPrivateGravity)
DIORAMA_LOG_NAMED(void, validateShadow)
DIORAMA_LOG_NAMED(void, invalidateShadow)
DIORAMA_LOG_ACTOR(validateShadowAll)
DIORAMA_LOG_ACTOR(invalidateShadowAll)

DIORAMA_LOG_ACTOR(initLightCtrl)
DIORAMA_LOG_ACTOR(initLightCtrlNoDrawEnemy)
DIORAMA_LOG_ACTOR(initLightCtrlNoDrawMapObj)
DIORAMA_LOG_ACTOR(setBaseScale, const TVec3f&)
DIORAMA_LOG_NAMED(void, hideMaterial)
DIORAMA_LOG_NAMED(void, showMaterial)

DIORAMA_LOG(void, shakeCameraWeak, nullptr, nullptr, ())
DIORAMA_LOG(void, shakeCameraNormal, nullptr, nullptr, ())
DIORAMA_LOG(void, shakeCameraStrong, nullptr, nullptr, ())
DIORAMA_LOG(bool, tryRumblePadVeryWeak, nullptr, nullptr, (const void*, s32))
DIORAMA_LOG(bool, tryRumblePadVeryStrong, nullptr, nullptr, (const void*, s32))
DIORAMA_LOG(bool, tryRumblePadWeak, nullptr, nullptr, (const void*, s32))
DIORAMA_LOG(bool, tryRumblePadMiddle, nullptr, nullptr, (const void*, s32))
DIORAMA_LOG(bool, tryRumblePadStrong, nullptr, nullptr, (const void*, s32))

// The preview has no pointer, cut scenes or items, so an actor that only offers itself to them plays on.
DIORAMA_LOG_ACTOR(initStarPointerTarget, f32, const TVec3f& = TVec3f(0))
DIORAMA_LOG_ACTOR(registerDemoSimpleCastAll)
DIORAMA_LOG(bool, tryRegisterDemoCast, a, nullptr, (const LiveActor* a, const JMapInfoIter&))
// A checkout has the items themselves.
#ifndef DIORAMA_CHECKOUT
DIORAMA_LOG(void, declareCoin, nullptr, nullptr, (const NameObj*, s32))
DIORAMA_LOG(void, declareStarPiece, nullptr, nullptr, (const NameObj*, s32))
DIORAMA_LOG(void, appearCoinPop, nullptr, nullptr, (const NameObj*, const TVec3f&, s32))
DIORAMA_LOG(bool, appearStarPiece, nullptr, nullptr, (const NameObj*, const TVec3f&, s32, f32, f32, bool))
#endif
inline bool isDemoActive() { return false; }
inline bool isStarPointerPointing2POnPressButton(const LiveActor*, const char*, bool, bool) { return false; }
}
