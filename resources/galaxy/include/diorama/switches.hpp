#pragma once

namespace MR {
/// A member function with its object, to be called later.
class FunctorBase {
public:
    virtual void operator()() const = 0;
    virtual FunctorBase* clone(JKRHeap* = nullptr) const = 0;
};

template <class Pointer, class Method>
class FunctorV0M : public FunctorBase {
public:
    FunctorV0M(Pointer object, Method method) : mObject(object), mMethod(method) {}
    void operator()() const override { (mObject->*mMethod)(); }
    FunctorBase* clone(JKRHeap* = nullptr) const override { return new FunctorV0M(*this); }

private:
    Pointer mObject;
    Method mMethod;
};

template <class T, class Method>
FunctorV0M<T*, Method> Functor(T* object, Method method) {
    return {object, method};
}
template <class T, class Method>
FunctorV0M<T*, Method> Functor_Inline(T* object, Method method) {
    return {object, method};
}
} // namespace MR

namespace Preview {
/// Acts when a switch changes, starting from off.
struct SwitchFollower {
    void update();
    void act() const;

    const bool* state = nullptr;
    bool wasOn = false;
    const MR::FunctorBase* whenOn = nullptr;
    const MR::FunctorBase* whenOff = nullptr;
    const NameObj* owner = nullptr;
};
} // namespace Preview

class StageSwitchCtrl {
public:
    enum Column { A, B, Appear, Dead, ColumnCount };
    explicit StageSwitchCtrl(const JMapInfoIter&);

    /// Null where the placement names no switch.
    bool* mStates[ColumnCount];
    Preview::SwitchFollower mFollowers[Dead];
    bool mIsWatched = false;
};

namespace Preview {
bool useSwitch(LiveActor*, const JMapInfoIter&, int column);
inline bool* switchOf(const LiveActor* actor, int column) {
    return actor->mStageSwitchCtrl ? actor->mStageSwitchCtrl->mStates[column] : nullptr;
}
inline bool& needSwitch(const LiveActor* actor, int column) {
    return need(switchOf(actor, column),
                "this actor has no such switch, and the game would crash here; set it "
                "in the placement, and bind it with MR::useStageSwitch...");
}
void watchSwitch(const NameObj* owner, StageSwitchCtrl*, int column, const MR::FunctorBase* whenOn,
                 const MR::FunctorBase* whenOff);
inline void watchSwitch(LiveActor* actor, int column, const MR::FunctorBase* whenOn, const MR::FunctorBase* whenOff) {
    needSwitch(actor, column);
    watchSwitch(actor, actor->mStageSwitchCtrl, column, whenOn, whenOff);
}
} // namespace Preview

namespace MR {
#define DIORAMA_USE_SWITCH(verb, X)                                                                          \
    inline bool verb##X(LiveActor* a, const JMapInfoIter& row) {                                             \
        return Preview::useSwitch(a, row, StageSwitchCtrl::X);                                               \
    }
#define DIORAMA_SWITCH(X)                                                                                    \
    DIORAMA_USE_SWITCH(useStageSwitchRead, X)                                                                \
    DIORAMA_USE_SWITCH(useStageSwitchWrite, X)                                                               \
    DIORAMA_USE_SWITCH(needStageSwitchRead, X)                                                               \
    DIORAMA_USE_SWITCH(needStageSwitchWrite, X)                                                              \
    inline bool isValidSwitch##X(const LiveActor* a) { return Preview::switchOf(a, StageSwitchCtrl::X); }    \
    inline bool isOnSwitch##X(const LiveActor* a) { return Preview::needSwitch(a, StageSwitchCtrl::X); }     \
    inline void onSwitch##X(LiveActor* a) { Preview::needSwitch(a, StageSwitchCtrl::X) = true; }             \
    inline void offSwitch##X(LiveActor* a) { Preview::needSwitch(a, StageSwitchCtrl::X) = false; }
#define DIORAMA_WATCHED_SWITCH(X)                                                                            \
    DIORAMA_SWITCH(X)                                                                                        \
    inline void listenStageSwitchOn##X(LiveActor* a, const FunctorBase& on) {                                \
        Preview::watchSwitch(a, StageSwitchCtrl::X, &on, nullptr);                                           \
    }                                                                                                        \
    inline void listenStageSwitchOnOff##X(LiveActor* a, const FunctorBase& on, const FunctorBase& off) {     \
        Preview::watchSwitch(a, StageSwitchCtrl::X, &on, &off);                                              \
    }
DIORAMA_WATCHED_SWITCH(A)
DIORAMA_WATCHED_SWITCH(B)
DIORAMA_WATCHED_SWITCH(Appear)
DIORAMA_SWITCH(Dead)

void syncStageSwitchAppear(LiveActor*);
void useStageSwitchSleep(LiveActor*, const JMapInfoIter&);
} // namespace MR
