#pragma once

#include "Game/LiveActor/LiveActor.hpp"
#include "Game/Scene/SceneObjHolder.hpp"
#include "Game/Util/ObjUtil.hpp"

class Census : public NameObj {
public:
    Census(const char* name) : NameObj(name), mCount(0) {}
    s32 mCount;
};

class Crawler : public LiveActor {
public:
    Crawler(const char*);
    virtual ~Crawler();
    virtual void init(const JMapInfoIter&);
    virtual void control();

    f32 mHaste;
    s32 mNumber;
    u32 mMessage;
};

#define GARDENER(Name)                                                                                       \
    class Name : public Crawler {                                                                            \
    public:                                                                                                  \
        Name(const char* name) : Crawler(name) {}                                                            \
        virtual void control();                                                                              \
    };
GARDENER(Typo)
GARDENER(Director)
GARDENER(Latecomer)
GARDENER(Hoarder)

class Sketch : public Crawler {
public:
    Sketch(const char* name) : Crawler(name) {}
    virtual bool receiveMsgPush(HitSensor*, HitSensor*);
};

class Husk : public LiveActor {
public:
    Husk(const char* name) : LiveActor(name) {}
};

namespace MR {
NameObj* createFastCrawler(const char*);
}
