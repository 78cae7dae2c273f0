void Spine::update() {
    changeNerve();
    Preview::need(mCurrNerve, "the nerve is a null pointer").execute(this);
    mStep++;
    changeNerve();
}

void Spine::setNerve(const Nerve* next) {
    bool hasEnded = mStep < 0;
    if (!hasEnded)
        mCurrNerve->executeOnEnd(this);
    mNextNerve = next;
    mStep = -1;
}

void Spine::changeNerve() {
    if (mNextNerve && mStateKeeper)
        mStateKeeper->change(mCurrNerve, &mNextNerve);
    if (mNextNerve)
        mCurrNerve = mNextNerve, mNextNerve = nullptr, mStep = 0;
}

void Spine::initStateKeeper(int capacity) { mStateKeeper = new ActorStateKeeper(capacity); }

void ActorStateKeeper::addState(ActorStateBaseInterface* state, const Nerve* nerve, const char*) {
    if (mCount == mCapacity)
        Preview::stop("more states are added than MR::initActorStateKeeper made room for");
    mTies[mCount++] = {nerve, state};
}

ActorStateBaseInterface* ActorStateKeeper::stateOf(const Nerve* nerve) const {
    for (const Tie* tie = mTies; tie != mTies + mCount; tie++)
        if (tie->nerve == nerve)
            return tie->state;
    return nullptr;
}

void ActorStateKeeper::change(const Nerve* from, const Nerve* const* to) {
    if ((mCurrent = stateOf(from)) && !mCurrent->mIsDead)
        mCurrent->kill();
    if ((mCurrent = stateOf(*to)))
        mCurrent->appear();
}
