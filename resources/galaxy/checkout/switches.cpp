// Switches for objects that are not actors.
#include "Game/Map/StageSwitch.hpp"
#include "Game/Util/ObjUtil.hpp"

namespace {
bool& stateOf(const StageSwitchCtrl* switches, int column) {
    return Preview::need(switches->mStates[column], "this object's placement names no such switch");
}
void watch(const NameObj* owner, const StageSwitchCtrl* switches, int column, const MR::FunctorBase* on,
           const MR::FunctorBase* off) {
    Preview::watchSwitch(owner, const_cast<StageSwitchCtrl*>(switches), column, on, off);
}
} // namespace

StageSwitchCtrl* MR::createStageSwitchCtrl(NameObj*, const JMapInfoIter& placement) {
    return new StageSwitchCtrl(placement);
}

bool StageSwitchCtrl::isValidSwitchA() const {
    return mStates[A];
}
bool StageSwitchCtrl::isOnSwitchA() const {
    return stateOf(this, A);
}
void StageSwitchCtrl::onSwitchA() {
    stateOf(this, A) = true;
}
void StageSwitchCtrl::offSwitchA() {
    stateOf(this, A) = false;
}

bool StageSwitchCtrl::isValidSwitchB() const {
    return mStates[B];
}
bool StageSwitchCtrl::isOnSwitchB() const {
    return stateOf(this, B);
}
void StageSwitchCtrl::onSwitchB() {
    stateOf(this, B) = true;
}
void StageSwitchCtrl::offSwitchB() {
    stateOf(this, B) = false;
}

bool StageSwitchCtrl::isValidSwitchAppear() const {
    return mStates[Appear];
}
bool StageSwitchCtrl::isOnSwitchAppear() const {
    return stateOf(this, Appear);
}

bool StageSwitchCtrl::isValidSwitchDead() const {
    return mStates[Dead];
}
void StageSwitchCtrl::onSwitchDead() {
    stateOf(this, Dead) = true;
}
void StageSwitchCtrl::offSwitchDead() {
    stateOf(this, Dead) = false;
}

void MR::listenNameObjStageSwitchOnAppear(const NameObj* owner, const StageSwitchCtrl* switches,
                                          const FunctorBase& on) {
    watch(owner, switches, StageSwitchCtrl::Appear, &on, nullptr);
}
void MR::listenNameObjStageSwitchOnOffAppear(const NameObj* owner, const StageSwitchCtrl* switches,
                                             const FunctorBase& on, const FunctorBase& off) {
    watch(owner, switches, StageSwitchCtrl::Appear, &on, &off);
}
void MR::listenNameObjStageSwitchOnA(const NameObj* owner, const StageSwitchCtrl* switches,
                                     const FunctorBase& on) {
    watch(owner, switches, StageSwitchCtrl::A, &on, nullptr);
}
void MR::listenNameObjStageSwitchOnOffA(const NameObj* owner, const StageSwitchCtrl* switches,
                                        const FunctorBase& on, const FunctorBase& off) {
    watch(owner, switches, StageSwitchCtrl::A, &on, &off);
}
void MR::listenNameObjStageSwitchOnB(const NameObj* owner, const StageSwitchCtrl* switches,
                                     const FunctorBase& on) {
    watch(owner, switches, StageSwitchCtrl::B, &on, nullptr);
}
void MR::listenNameObjStageSwitchOffB(const NameObj* owner, const StageSwitchCtrl* switches,
                                      const FunctorBase& off) {
    watch(owner, switches, StageSwitchCtrl::B, nullptr, &off);
}
void MR::listenNameObjStageSwitchOnOffB(const NameObj* owner, const StageSwitchCtrl* switches,
                                        const FunctorBase& on, const FunctorBase& off) {
    watch(owner, switches, StageSwitchCtrl::B, &on, &off);
}
