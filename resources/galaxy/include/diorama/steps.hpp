// Each of these takes a LiveActor or a NerveExecutor.
#pragma once

namespace MR {
template <class T> bool isStep(const T* owner, s32 step) { return owner->getNerveStep() == step; }
template <class T> bool isFirstStep(const T* owner) { return owner->getNerveStep() == 0; }
template <class T> bool isLessStep(const T* owner, s32 step) { return owner->getNerveStep() < step; }
template <class T> bool isLessEqualStep(const T* owner, s32 step) { return owner->getNerveStep() <= step; }
template <class T> bool isGreaterStep(const T* owner, s32 step) { return owner->getNerveStep() > step; }
template <class T> bool isGreaterEqualStep(const T* owner, s32 step) { return owner->getNerveStep() >= step; }
template <class T> bool isIntervalStep(const T* owner, s32 step) { return owner->getNerveStep() % step == 0; }
template <class T> bool isNewNerve(const T* owner) { return owner->getNerveStep() < 0; }

template <class T>
void setNerveAtStep(T* owner, const Nerve* next, s32 step) {
    if (isStep(owner, step))
        owner->setNerve(next);
}
template <class T>
bool trySetNerve(T* owner, const Nerve* next) {
    return !owner->isNerve(next) && (owner->setNerve(next), true);
}

template <class T>
f32 calcNerveRate(const T* owner, s32 first, s32 last) {
    return last <= first ? 1.0f : clamp(f32(owner->getNerveStep() - first) / (last - first), 0.0f, 1.0f);
}
template <class T> f32 calcNerveRate(const T* owner, s32 last) { return calcNerveRate(owner, 0, last); }

#define DIORAMA_NERVE_VALUE(name, curve)                                                                     \
    template <class T>                                                                                       \
    f32 name(const T* owner, s32 first, s32 last, f32 from, f32 to) {                                        \
        return curve(calcNerveRate(owner, first, last), from, to, 1.0f);                                     \
    }                                                                                                        \
    template <class T>                                                                                       \
    f32 name(const T* owner, s32 last, f32 from, f32 to) {                                                   \
        return name(owner, 0, last, from, to);                                                               \
    }
DIORAMA_NERVE_VALUE(calcNerveValue, getLinerValue)
DIORAMA_NERVE_VALUE(calcNerveEaseInValue, getEaseInValue)
DIORAMA_NERVE_VALUE(calcNerveEaseOutValue, getEaseOutValue)
DIORAMA_NERVE_VALUE(calcNerveEaseInOutValue, getEaseInOutValue)

template <class T>
void initActorStateKeeper(T* owner, s32 capacity) {
    Preview::needSpine(owner->mSpine).initStateKeeper(capacity);
}
template <class T>
ActorStateKeeper& getActorStateKeeper(T* owner) {
    return Preview::need(Preview::needSpine(owner->mSpine).mStateKeeper,
                         "there is no state keeper yet; call MR::initActorStateKeeper first");
}
template <class T>
void initActorState(T* owner, ActorStateBaseInterface* state, const Nerve* nerve, const char* name) {
    state->init();
    getActorStateKeeper(owner).addState(state, nerve, name);
}
template <class T> bool updateActorState(T* owner) { return getActorStateKeeper(owner).updateCurrentState(); }
template <class T>
bool updateActorState(T* owner, ActorStateBaseInterface* state) {
    if (isFirstStep(owner))
        state->appear();
    bool hasEnded = state->update();
    if (hasEnded && !state->mIsDead)
        state->kill();
    return hasEnded;
}
template <class T>
bool updateActorStateAndNextNerve(T* owner, const Nerve* next) {
    return updateActorState(owner) && (owner->setNerve(next), true);
}
template <class T>
bool updateActorStateAndNextNerve(T* owner, ActorStateBaseInterface* state, const Nerve* next) {
    return updateActorState(owner, state) && (owner->setNerve(next), true);
}
}
