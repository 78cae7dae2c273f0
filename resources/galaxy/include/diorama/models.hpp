// The base matrix, and a stand-in for animation: no model is read, so every animation has the same length.
#pragma once

class J3DFrameCtrl {
public:
    static const int Length = 30;

    void start(const char* call, const LiveActor* actor, const char* newName) {
        Preview::log(call, actor, newName);
        Preview::noteAnimation();
        name = newName, mFrame = 0, mRate = 1;
    }
    bool isStopped() const { return mRate == 0 || mFrame >= Length; }

    const char* name = "";
    f32 mFrame = 0;
    f32 mRate = 0;
    s16 mStart = 0, mEnd = Length;
};

class ModelManager {
public:
    enum Track { Bck, Brk, Btk, Btp, Bpk, Bva, TrackCount };

    /// First, so that it shares the manager's address.
    TPos3f mBaseMtx;
    J3DFrameCtrl mTracks[TrackCount];
    bool mIsAnimated = false;
};

namespace Preview {
inline ModelManager& model(const LiveActor* actor) {
    return need(actor->mModelManager, "this actor has no model yet; call initModelManagerWithAnm first");
}
inline const TPos3f& baseOf(const LiveActor* actor) {
    return need((TPos3f*)actor->getBaseMtx(),
                "this actor has no model yet; call initModelManagerWithAnm first");
}
} // namespace Preview

namespace MR {
inline void setBaseTRMtx(LiveActor* actor, MtxPtr matrix) { Preview::model(actor).mBaseMtx.set(matrix); }
inline void makeMtxTR(MtxPtr out, const LiveActor* a) { makeMtxTR(out, a->mPosition, a->mRotation); }
inline void makeMtxTransRotateY(MtxPtr out, const LiveActor* a) {
    Preview::makeYaw(out, a->mRotation.y);
    setMtxTrans(out, a->mPosition);
}
inline void calcSideVec(TVec3f* out, const LiveActor* actor) { Preview::baseOf(actor).getXDir(*out); }
inline void calcUpVec(TVec3f* out, const LiveActor* actor) { Preview::baseOf(actor).getYDir(*out); }
inline void calcFrontVec(TVec3f* out, const LiveActor* actor) { Preview::baseOf(actor).getZDir(*out); }
inline MtxPtr getJointMtx(const LiveActor* actor, const char*) { return Preview::model(actor).mBaseMtx; }
inline void copyJointPos(const LiveActor* actor, const char*, TVec3f* out) {
    Preview::model(actor).mBaseMtx.getTrans(*out);
}

inline void onCalcAnim(LiveActor* actor) { actor->mFlag.mIsNoCalcAnim = false; }
inline void offCalcAnim(LiveActor* actor) { actor->mFlag.mIsNoCalcAnim = true; }
inline bool isHiddenModel(const LiveActor* actor) { return actor->mFlag.mIsHiddenModel; }
inline void hideModel(LiveActor* actor) {
    Preview::log("hideModel", actor, nullptr);
    actor->mFlag.mIsNoCalcAnim = actor->mFlag.mIsNoCalcView = actor->mFlag.mIsHiddenModel = true;
}
inline void showModel(LiveActor* actor) {
    Preview::log("showModel", actor, nullptr);
    actor->mFlag.mIsNoCalcAnim = actor->mFlag.mIsNoCalcView = actor->mFlag.mIsHiddenModel = false;
}
inline void hideModelAndOnCalcAnim(LiveActor* actor) { hideModel(actor), onCalcAnim(actor); }
inline void showModelIfHidden(LiveActor* actor) {
    if (isHiddenModel(actor))
        showModel(actor);
}

#define DIORAMA_TRACK(X)                                                                                     \
    inline J3DFrameCtrl& get##X##Track(const LiveActor* a) {                                           \
        return Preview::model(a).mTracks[ModelManager::X];                                                   \
    }                                                                                                        \
    inline void start##X(const LiveActor* a, const char* name, const char* = nullptr) {                      \
        Preview::model(a).mIsAnimated = true;                                                                \
        get##X##Track(a).start("start" #X, a, name);                                                         \
    }                                                                                                        \
    inline void stop##X(const LiveActor* a) { get##X##Track(a).mRate = 0; }                                   \
    inline bool is##X##Stopped(const LiveActor* a) { return get##X##Track(a).isStopped(); }                  \
    inline bool is##X##OneTimeAndStopped(const LiveActor* a) { return is##X##Stopped(a); }                   \
    inline bool is##X##Playing(const LiveActor* a, const char* name) {                                       \
        return isEqualString(get##X##Track(a).name, name);                                                   \
    }                                                                                                        \
    inline f32 get##X##Frame(const LiveActor* a) { return get##X##Track(a).mFrame; }                          \
    inline f32 get##X##FrameMax(const LiveActor*) { return J3DFrameCtrl::Length; }                     \
    inline void set##X##Rate(const LiveActor* a, f32 rate) { get##X##Track(a).mRate = rate; }                 \
    inline void set##X##Frame(const LiveActor* a, f32 frame) { get##X##Track(a).mFrame = frame; }             \
    inline void set##X##FrameAndStop(const LiveActor* a, f32 frame) { set##X##Frame(a, frame), stop##X(a); }
DIORAMA_TRACK(Bck)
DIORAMA_TRACK(Brk)
DIORAMA_TRACK(Btk)
DIORAMA_TRACK(Btp)
DIORAMA_TRACK(Bpk)
DIORAMA_TRACK(Bva)

inline void startBckNoInterpole(const LiveActor* actor, const char* name) { startBck(actor, name); }
inline void startBckWithInterpole(const LiveActor* actor, const char* name, s32) { startBck(actor, name); }
inline bool tryStartBck(const LiveActor* actor, const char* name, const char* = nullptr) {
    return !isBckPlaying(actor, name) && (startBck(actor, name), true);
}
inline void startAction(const LiveActor* actor, const char* name) { startBck(actor, name); }
inline bool tryStartAction(const LiveActor* actor, const char* name) { return tryStartBck(actor, name); }
inline bool isActionEnd(const LiveActor* actor) { return isBckStopped(actor); }
inline void startAllAnim(const LiveActor* actor, const char* name) { startBck(actor, name); }
inline bool tryStartAllAnim(const LiveActor* actor, const char* name) { return startBck(actor, name), true; }
inline void setNerveAtBckStopped(LiveActor* actor, const Nerve* next) {
    if (isBckStopped(actor))
        actor->setNerve(next);
}
} // namespace MR
