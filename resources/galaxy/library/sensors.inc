void HitSensor::allow(bool& flag, bool isAllowed) {
    flag = isAllowed;
    if (!isAllowed)
        mSensorCount = 0;
    Preview::relistSensor(this);
}

bool HitSensor::receiveMessage(u32 message, HitSensor* sender) {
    if (mHost->isStoppedByPreview())
        return false;
    const NameObj* caller = Preview::enter(mHost);
    bool isAccepted = mHost->receiveMessage(message, sender, this);
    Preview::enter(caller);
    return Preview::noteMessage(message, sender, this, isAccepted);
}

void HitSensor::setType(u32 type) {
    bool wasValid = mValidByHost;
    invalidate();
    mType = type;
    allow(mValidByHost, wasValid);
}

void HitSensor::follow() {
    if (mIsPlacedByHost)
        mHost->updateHitSensor(this);
    else if (mFollowedMtx)
        Preview::placeSensor(this, ((TPos3f*)mFollowedMtx)->column(3), mFollowedMtx);
    else
        Preview::placeSensor(this, mFollowedPos ? *mFollowedPos : mHost->mPosition, mHost->getBaseMtx());
}

HitSensor* Preview::addSensor(LiveActor* actor, const char* name, u32 type, u16 room, f32 radius,
                              const TVec3f& offset, const TVec3f* position, MtxPtr matrix,
                              bool isPlacedByHost) {
    HitSensorKeeper& keeper =
        need(actor->mSensorKeeper, "there is no room for sensors yet; call initHitSensor first");
    if (keeper.mCount == keeper.mRoom)
        refuseSensor(name, keeper.mRoom);
    HitSensor* sensor = keeper.mSensors[keeper.mCount++] = new HitSensor(type, room, radius, actor);
    sensor->mName = name;
    sensor->mOffset = offset;
    sensor->mFollowedPos = position;
    sensor->mFollowedMtx = matrix;
    sensor->mIsPlacedByHost = isPlacedByHost;
    sensor->follow();
    return sensor;
}

void Preview::forEachSensor(const LiveActor* actor, void (HitSensor::*action)()) {
    if (HitSensorKeeper* keeper = actor->mSensorKeeper)
        for (s32 at = 0; at < keeper->mCount; at++)
            (keeper->mSensors[at]->*action)();
}

HitSensor* LiveActor::getSensor(const char* name) const {
    for (s32 at = 0; mSensorKeeper && at < mSensorKeeper->mCount; at++)
        if (mSensorKeeper->mCount == 1 || MR::isEqualString(mSensorKeeper->mSensors[at]->mName, name))
            return mSensorKeeper->mSensors[at];
    return nullptr;
}

void HitSensor::attackContacts() {
    for (s32 at = 0; at < mSensorCount; at++)
        if (!mSensors[at]->mHost->mFlag.mIsDead)
            mHost->attackSensor(this, mSensors[at]);
}

void MR::setHitSensorApart(HitSensor* one, HitSensor* other) {
    bool oneCarries = getTaking(one->mHost) == other || getTaken(other->mHost) == one;
    (oneCarries ? one : other)->mHost->mSensorKeeper->mTaking = nullptr;
    (oneCarries ? other : one)->mHost->mSensorKeeper->mTaken = nullptr;
}

bool LiveActor::receiveMsgApart(HitSensor* sender, HitSensor* receiver) {
    MR::setHitSensorApart(sender, receiver);
    return true;
}

bool LiveActor::receiveMessage(u32 message, HitSensor* sender, HitSensor* receiver) {
    switch (message) {
    case ACTMES_PLAYER_ATTACK_START + 1 ... ACTMES_PLAYER_ATTACK_END - 1:
        return receiveMsgPlayerAttack(message, sender, receiver);
    case ACTMES_ENEMY_ATTACK_START + 1 ... ACTMES_ENEMY_ATTACK_END - 1:
        return receiveMsgEnemyAttack(message, sender, receiver);
    case ACTMES_TAKE: return receiveMsgTake(sender, receiver);
    case ACTMES_TAKEN: return receiveMsgTaken(sender, receiver);
    case ACTMES_APART: return receiveMsgApart(sender, receiver);
    case ACTMES_THROW: return receiveMsgThrow(sender, receiver);
    case ACTMES_PUSH: return receiveMsgPush(sender, receiver);
    default: return receiveOtherMsg(message, sender, receiver);
    }
}

void MR::sendMsgToAllLiveActor(u32 message, LiveActor* except) {
    for (s32 at = 0; LiveActor* actor = Preview::actorAt(at); at++)
        if (actor != except && !isDead(actor))
            actor->receiveMessage(message, getMessageSensor(), getMessageSensor());
}
