namespace {
/// An actor takes part in a frame while it is alive and unclipped.
void takePart(LiveActor* actor, bool takesPart) {
    Preview::forEachSensor(actor, takesPart ? &HitSensor::validateBySystem : &HitSensor::invalidateBySystem);
    Preview::askToMove(actor, takesPart);
}

void refreshClipping(LiveActor* actor) {
    Preview::judgeClipping(actor, !actor->mFlag.mIsDead && !actor->mFlag.mIsInvalidClipping);
}

void forgetContacts(LiveActor* actor) {
    MR::clearHitSensors(actor);
    if (actor->mBinder)
        actor->mBinder->clear();
}

void advanceAnimations(ModelManager* model) {
    for (J3DFrameCtrl* track = model->mTracks; track != model->mTracks + ModelManager::TrackCount;
         track++)
        track->mFrame = MR::clamp(track->mFrame + track->mRate, 0.0f, f32(J3DFrameCtrl::Length));
}
} // namespace

LiveActor::LiveActor(const char* name) : NameObj(name), mPreviewIndex(Preview::addActor(this)) {}

void LiveActor::makeActorAppeared() {
    takePart(this, true);
    if (mFlag.mIsClipped)
        endClipped();
    mFlag.mIsDead = false;
    if (mCollisionParts)
        mCollisionParts->mIsSolid = true;
    MR::resetPosition(this);
    MR::updateHitSensorsAll(this);
    refreshClipping(this);
}

void LiveActor::makeActorDead() {
    mFlag.mIsDead = true;
    mVelocity.zero();
    takePart(this, false);
    forgetContacts(this);
    if (mCollisionParts)
        Preview::setSolid(this, false);
    refreshClipping(this);
}

void LiveActor::startClipped() {
    mFlag.mIsClipped = true;
    takePart(this, false);
}

void LiveActor::endClipped() {
    mFlag.mIsClipped = false;
    takePart(this, true);
    MR::updateHitSensorsAll(this);
}

void LiveActor::movement() {
    const bool& isDead = mFlag.mIsDead;
    if (mModelManager && mModelManager->mIsAnimated && !mFlag.mIsStoppedAnim)
        advanceAnimations(mModelManager);
    if (mFlag.mIsCalcGravity)
        MR::calcGravity(this);
    Preview::forEachSensor(this, &HitSensor::attackContacts);
    if (!isDead && mSpine)
        mSpine->update();
    if (!isDead)
        control();
    if (!isDead) {
        updateBinder();
        MR::updateHitSensorsAll(this);
    }
}

namespace {
CollisionParts* sNewestParts;

const s32* listSkippedSolids(const Binder& binder) {
    static s32 list[64];
    int count = 0;
    for (const CollisionParts* parts = sNewestParts; parts; parts = parts->mOlder) {
        if (!parts->mIsSolid || parts->mIndex < 0 || !binder.mSkips(binder.mFilter, parts))
            continue;
        if (count == ARRAY_SIZE(list) - 1)
            Preview::stop("this binder's filter passes through more than 63 solids");
        list[count++] = parts->mIndex;
    }
    list[count] = -1;
    return list;
}

void bind(LiveActor* actor, const Binder& binder) {
    const TVec3f* offset = binder.mOffsetVec;
    TVec3f turned;
    if (offset && binder.mIsOffsetTurned && binder.mTurn) {
        ((const TPos3f*)binder.mTurn)->mult33(*offset, turned);
        offset = &turned;
    }
    Preview::bind(actor, offset, binder.mSkips ? listSkippedSolids(binder) : nullptr);
}
} // namespace

CollisionParts::CollisionParts(const char* name, HitSensor* sensor, MtxPtr followed)
    : mIndex(Preview::addCollision(name, sensor)), mHitSensor(sensor), mFollowed(followed), mOlder(sNewestParts) {
    sNewestParts = this;
}

void LiveActor::updateBinder() {
    if (mBinder && !mFlag.mIsNoBind)
        return bind(this, *mBinder);
    mPosition += mVelocity;
    if (mBinder)
        mBinder->clear();
}

void LiveActor::calcAnmMtx() {
    if (mModelManager)
        calcAndSetBaseMtx();
}

void LiveActor::calcAnim() {
    if (!mFlag.mIsNoCalcAnim)
        calcAnmMtx();
    if (!mFlag.mIsNoCalcAnim && mCollisionParts)
        mCollisionParts->follow(this);
}

void LiveActor::calcAndSetBaseMtx() {
    TPos3f& base = Preview::model(this).mBaseMtx;
    if (HitSensor* carrier = MR::getTaken(this))
        base.set(carrier->mHost->getTakingMtx());
    else if (mRotation.x != 0 || mRotation.z != 0)
        MR::makeMtxTR(base.mMtx, this);
    else
        MR::makeMtxTransRotateY(base.mMtx, this);
}

void LiveActor::initModelManagerWithAnm(const char* model, const char*, bool) {
    mModelManager = new ModelManager;
    Preview::setModel(this, model);
    LiveActor::calcAndSetBaseMtx();
}

void LiveActor::initHitSensor(int count) { mSensorKeeper = new HitSensorKeeper(count); }

void LiveActor::initBinder(f32 radius, f32 offsetY, u32 planes) {
    mBinder = new Binder(getBaseMtx(), radius, offsetY, planes);
    MR::onBind(this);
}

void LiveActor::initRailRider(const JMapInfoIter& placement) { mRailRider = new RailRider(placement); }

void CollisionParts::follow(const LiveActor* actor) {
    TPos3f own;
    MtxPtr matrix = mFollowed ? mFollowed : actor->getBaseMtx();
    if (!matrix)
        MR::makeMtxTR(matrix = own.mMtx, actor);
    Preview::placeCollision(mIndex, matrix, mFollowed ? 1.0f : actor->mScale.x, mIsSolid);
}

void MR::initDefaultPos(LiveActor* actor, const JMapInfoIter& placement) {
    if (!placement.isValid())
        return;
    TVec3f& angles = actor->mRotation;
    getJMapInfoTrans(placement, &actor->mPosition);
    getJMapInfoScale(placement, &actor->mScale);
    getJMapInfoRotate(placement, &angles);
    angles.set(repeatDegree(angles.x), repeatDegree(angles.y), repeatDegree(angles.z));
}

void MR::resetPosition(LiveActor* actor) {
    forgetContacts(actor);
    if (isCalcGravity(actor))
        calcGravity(actor);
    actor->calcAnmMtx();
    if (actor->mCollisionParts)
        actor->mCollisionParts->follow(actor);
}

void MR::invalidateClipping(LiveActor* actor) {
    actor->mFlag.mIsInvalidClipping = true;
    refreshClipping(actor);
    if (isClipped(actor))
        actor->endClipped();
}

void MR::validateClipping(LiveActor* actor) {
    actor->mFlag.mIsInvalidClipping = false;
    refreshClipping(actor);
}

// After the user has put an actor somewhere else.
extern "C" void previewMoved(LiveActor* actor) {
    if (actor->mRailRider)
        MR::moveCoordAndTransToNearestRailPos(actor);
    MR::resetPosition(actor);
}
