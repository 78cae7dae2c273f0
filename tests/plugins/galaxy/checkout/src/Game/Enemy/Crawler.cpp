#include "Game/Enemy/Garden.hpp"

Crawler::Crawler(const char* name) : LiveActor(name), mHaste(1), mMessage(ACTMES_PUSH) {}

void Crawler::init(const JMapInfoIter& placement) {
    MR::initDefaultPos(this, placement);
    MR::connectToSceneEnemy(this);
    MR::invalidateClipping(this);
    MR::createSceneObj(SceneObj_Census);
    mNumber = ++MR::getSceneObj<Census>(SceneObj_Census)->mCount;
    MR::startStageBGM("Garden", false);
    makeActorAppeared();
}

void Typo::control() { mPositon.x++; }

void Crawler::control() {
    if (!MR::isPlayerElementModeBee())
        mPosition.add(TVec3f(mHaste * MR::strideOf(this), 0, 0));
}

void Director::control() { MR::zoomCamera(); }

void Latecomer::control() {
    void unwritten();
    if (++mHaste > 5)
        unwritten();
}

NameObj* MR::createFastCrawler(const char* name) {
    Crawler* crawler = new Crawler(name);
    crawler->mHaste = 10;
    return crawler;
}
