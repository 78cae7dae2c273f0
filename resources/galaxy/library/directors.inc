// The objects that deliver the messages of groups and watch switches. They move like any other.
namespace {
template <class T, int Room>
struct List {
    T& add(const char* whenFull) {
        if (count == Room)
            Preview::stop(whenFull);
        return items[count++];
    }

    int count;
    T items[Room];
};

struct SharedGroup {
    s32 zone;
    s32 id;
    MsgSharedGroup* group;
};

List<SharedGroup, 32> sGroups;
List<StageSwitchCtrl*, 256> sWatched;
List<Preview::SwitchFollower, 2560> sSleepers;

const char* const sSwitchColumns[] = {"SW_A", "SW_B", "SW_APPEAR", "SW_DEAD"};

struct Director : NameObj {
    Director(int category, void (*work)()) : NameObj("director"), mWork(work) {
        Preview::connect(this, category, MR::CalcAnimType_None);
        Preview::askToMove(this, true);
    }
    void movement() override { mWork(); }

    void (*mWork)();
};

void watchSwitches() {
    for (int at = 0; at < sWatched.count; at++)
        for (int column = 0; column < ARRAY_SIZE(sWatched.items[at]->mFollowers); column++)
            sWatched.items[at]->mFollowers[column].update();
}

void watchSleepers() {
    for (int at = 0; at < sSleepers.count; at++)
        sSleepers.items[at].update();
}

struct Appearance {
    void turnOn() {
        if (MR::isDead(actor))
            actor->appear();
    }
    void turnOff() {
        if (!MR::isDead(actor))
            actor->kill();
    }

    LiveActor* actor;
};
} // namespace

void Preview::SwitchFollower::update() {
    if (!state || *state == wasOn)
        return;
    wasOn = *state;
    act();
}

void Preview::SwitchFollower::act() const {
    const MR::FunctorBase* action = *state ? whenOn : whenOff;
    if (!action || owner->isStoppedByPreview())
        return;
    const NameObj* caller = enter(owner);
    (*action)();
    enter(caller);
}

StageSwitchCtrl::StageSwitchCtrl(const JMapInfoIter& placement) {
    for (int column = 0; column < ColumnCount; column++)
        mStates[column] = Preview::findSwitch(placement, sSwitchColumns[column]);
}

void LiveActor::initStageSwitch(const JMapInfoIter& placement) {
    mStageSwitchCtrl = new StageSwitchCtrl(placement);
}

bool Preview::useSwitch(LiveActor* actor, const JMapInfoIter& placement, int column) {
    bool isSet = findSwitch(placement, sSwitchColumns[column]);
    if (isSet && !actor->mStageSwitchCtrl)
        actor->initStageSwitch(placement);
    return isSet;
}

void Preview::watchSwitch(const NameObj* owner, StageSwitchCtrl* switches, int column,
                          const MR::FunctorBase* whenOn, const MR::FunctorBase* whenOff) {
    const bool* state = &need(switches->mStates[column], "this object's placement names no such switch");
    switches->mFollowers[column] = {state, false, whenOn ? whenOn->clone() : nullptr, whenOff ? whenOff->clone() : nullptr, owner};
    if (!switches->mIsWatched)
        sWatched.add("more than 256 objects watch switches, which is the game's limit") = switches;
    switches->mIsWatched = true;
}

void MR::syncStageSwitchAppear(LiveActor* actor) {
    Appearance* own = new Appearance{actor};
    listenStageSwitchOnOffAppear(actor, Functor(own, &Appearance::turnOn),
                                 Functor(own, &Appearance::turnOff));
}

void MR::useStageSwitchSleep(LiveActor* actor, const JMapInfoIter& placement) {
    const bool* state = Preview::findSwitch(placement, "SW_SLEEP");
    if (state || (state = Preview::findSwitch(placement, "SW_AWAKE")))
        sSleepers.add("too many objects follow SW_SLEEP") = {
            state, false, Functor(actor, &LiveActor::makeActorAppeared).clone(),
            Functor(actor, &LiveActor::makeActorDead).clone(), actor};
}

void NameObjGroup::registerObj(NameObj* object) {
    if (mObjectCount == _C)
        Preview::stop("more actors join this group than its first member made room for");
    mObjects[mObjectCount++] = object;
}

void MsgSharedGroup::movement() {
    for (s32 at = 0; mMessage != NoMessage && at < mObjectCount; at++)
        if (!getActor(at)->isStoppedByPreview())
            Preview::needSensor(getActor(at), mSensorName).receiveMessage(mMessage, mSender);
    mMessage = NoMessage;
}

MsgSharedGroup* MR::joinToGroupArray(LiveActor* actor, const JMapInfoIter& placement, const char* name,
                                     s32 room) {
    s32 id;
    if (!getJMapInfoGroupID(placement, &id))
        return nullptr;
    s32 zone = getPlacedZoneId(placement);
    int at = 0;
    while (at < sGroups.count && (sGroups.items[at].id != id || sGroups.items[at].zone != zone))
        at++;
    if (at == sGroups.count) {
        u32 first = Preview::objectCount();
        MsgSharedGroup* fresh = new MsgSharedGroup(name, room);
        Preview::shareObjects(first);
        sGroups.add("there are more than 32 groups, which is the game's limit") = {zone, id, fresh};
        Preview::connect(fresh, MovementType_MsgSharedGroup, CalcAnimType_None);
        Preview::askToMove(fresh, true);
    }
    MsgSharedGroup* group = sGroups.items[at].group;
    group->registerActor(actor);
    if (!actor->mPreviewGroup)
        actor->mPreviewGroup = group;
    return group;
}

void MR::sendMsgToGroupMember(u32 message, LiveActor* actor, HitSensor* sender, const char* sensorName) {
    if (actor->mPreviewGroup)
        actor->mPreviewGroup->sendMsgToGroupMember(message, sender, sensorName);
    else
        actor->receiveMessage(message, sender, actor->getSensor(sensorName));
}

extern "C" void previewCreateDirectors() {
    new Director(MR::MovementType_MapObj, watchSleepers);
    new Director(MR::MovementType_SwitchWatcherHolder, watchSwitches);
}

extern "C" void previewWakeOrSleep() {
    static int next;
    while (next < sSleepers.count)
        sSleepers.items[next++].act();
}
