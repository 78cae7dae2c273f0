// State machines: a Spine runs one Nerve at a time for its owner.
#pragma once

class Nerve {
public:
    virtual void execute(Spine*) const = 0;
    virtual void executeOnEnd(Spine*) const {}
};

class Spine {
public:
    Spine(void* owner, const Nerve* first) : mExecutor(owner), mCurrNerve(first) {}

    void update();
    void setNerve(const Nerve*);
    const Nerve* getCurrentNerve() const { return mNextNerve ? mNextNerve : mCurrNerve; }
    void changeNerve();
    void initStateKeeper(int capacity);

    void* mExecutor;
    const Nerve* mCurrNerve;
    const Nerve* mNextNerve = nullptr;
    s32 mStep = 0;
    ActorStateKeeper* mStateKeeper = nullptr;
};

namespace Preview {
template <typename T>
T& need(T* part, const char* otherwise) {
    if (!part)
        stop(otherwise);
    return *part;
}
inline Spine& needSpine(Spine* spine) { return need(spine, "there are no nerves yet; call initNerve first"); }
} // namespace Preview

class NerveExecutor {
public:
    NerveExecutor(const char*) {}
    virtual ~NerveExecutor() { delete mSpine; }

    void initNerve(const Nerve* first) { mSpine = new Spine(this, first); }
    void updateNerve() {
        if (mSpine)
            mSpine->update();
    }
    void setNerve(const Nerve* next) { Preview::needSpine(mSpine).setNerve(next); }
    bool isNerve(const Nerve* nerve) const { return Preview::needSpine(mSpine).getCurrentNerve() == nerve; }
    s32 getNerveStep() const { return Preview::needSpine(mSpine).mStep; }

    Spine* mSpine = nullptr;
};

class ActorStateBaseInterface : public NerveExecutor {
public:
    ActorStateBaseInterface(const char* name) : NerveExecutor(name) {}

    virtual void init() {}
    virtual void appear() { mIsDead = false; }
    virtual void kill() { mIsDead = true; }
    /// True once the state has ended.
    virtual bool update() { return updateNerve(), mIsDead || (control(), false); }
    virtual void control() {}

    bool mIsDead;
};

template <typename T>
class ActorStateBase : public ActorStateBaseInterface {
public:
    ActorStateBase(const char* name, T* host) : ActorStateBaseInterface(name), mHost(host) {}

    T* getHost() const { return mHost; }

    T* mHost;
};

/// Starts and ends the states that are tied to a spine's nerves.
class ActorStateKeeper {
public:
    explicit ActorStateKeeper(int capacity) : mTies(new Tie[capacity]), mCapacity(capacity) {}

    void addState(ActorStateBaseInterface*, const Nerve*, const char* name);
    bool updateCurrentState() { return mCurrent && mCurrent->update(); }
    /// Ending one state may choose another nerve, so `to` is read afterwards.
    void change(const Nerve* from, const Nerve* const* to);

private:
    struct Tie {
        const Nerve* nerve;
        ActorStateBaseInterface* state;
    };
    ActorStateBaseInterface* stateOf(const Nerve*) const;

    Tie* mTies;
    int mCapacity;
    int mCount = 0;
    ActorStateBaseInterface* mCurrent = nullptr;
};

#define DIORAMA_NERVE(Name, members)                                                                         \
    class Name : public Nerve {                                                                              \
    public:                                                                                                  \
        members static Name sInstance;                                                                       \
    };
#define DIORAMA_FORWARD(from, Owner, to)                                                                     \
    void from(Spine* spine) const { ((Owner*)spine->mExecutor)->to(); }

#define NERVE(Name) DIORAMA_NERVE(Name, void execute(Spine*) const;)
#define NERVE_EXECEND(Name) DIORAMA_NERVE(Name, void execute(Spine*) const; void executeOnEnd(Spine*) const;)
#define NERVE_DECL_NULL(Name)                                                                                \
    DIORAMA_NERVE(Name, void execute(Spine*) const {} static Name* get() { return &sInstance; })
#define NERVE_DECL(Name, Owner, run) DIORAMA_NERVE(Name, DIORAMA_FORWARD(execute, Owner, run))
#define NERVE_DECL_EXE(Name, Owner, Run) NERVE_DECL(Name, Owner, exe##Run)
#define NERVE_DECL_ONEND(Name, Owner, run, end)                                                              \
    DIORAMA_NERVE(Name, DIORAMA_FORWARD(execute, Owner, run) DIORAMA_FORWARD(executeOnEnd, Owner, end))
#define INIT_NERVE(Name) Name Name::sInstance;
#define INIT_NERVE_NEW(Name, Owner, run) INIT_NERVE(Name) DIORAMA_FORWARD(Name::execute, Owner, run)
#define NEW_NERVE(Name, Owner, Run) NERVE_DECL(Name, Owner, exe##Run) INIT_NERVE(Name)
#define NEW_NERVE_ONEND(Name, Owner, Run, End)                                                               \
    NERVE_DECL_ONEND(Name, Owner, exe##Run, end##End) INIT_NERVE(Name)
#define GET_NERVE(Owner, Name) (&Nrv##Owner::Name::sInstance)
#define GET_NERVE_ANON(Name) (&Name::sInstance)
