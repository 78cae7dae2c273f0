// What actors ask about the stage: its name, its areas and its gravity.
#include "Game/Util/AreaObjUtil.hpp"
#include "Game/Util/BaseMatrixFollowTargetHolder.hpp"
#include "Game/Util/GravityUtil.hpp"
#include "Game/Util/ObjUtil.hpp"
#include "Game/Util/PlayerUtil.hpp"
#include "Game/Util/SceneUtil.hpp"

const char* MR::getCurrentStageName() {
    static const char* name = Preview::stageName();
    return name;
}
bool MR::isEqualStageName(const char* name) {
    return isEqualString(getCurrentStageName(), name);
}
s32 MR::getCurrentScenarioNo() {
    return Preview::scenario();
}

bool MR::isInAreaObj(const char* kind, const TVec3f& point) {
    JMapInfoIter row;
    for (s32 skipped = 0; Preview::findArea(kind, point, skipped, &row), row.isValid(); skipped++)
        if (!Preview::findSwitch(row, "SW_APPEAR") || *Preview::findSwitch(row, "SW_APPEAR"))
            return true;
    return false;
}

AreaObj* MR::getAreaObj(const char* kind, const TVec3f& point) {
    if (isInAreaObj(kind, point))
        Preview::stop("the preview knows whether a point is in an area, but has no AreaObj to give");
    return nullptr;
}

bool MR::isInWater(const TVec3f& point) {
    return isInAreaObj("Water", point);
}
bool MR::isPlayerInAreaObj(const char* kind) {
    return isInAreaObj(kind, *getPlayerPos());
}

bool MR::calcGravityVectorOrZero(const NameObj* asker, const TVec3f& point, TVec3f* out, GravityInfo* info,
                                 u32 host) {
    return calcGravityVector(asker, point, out, info, host);
}
bool MR::calcGravityVectorOrZero(const LiveActor* actor, TVec3f* out, GravityInfo* info, u32 host) {
    return calcGravityVector(actor, out, info, host);
}

/// Offers the actor to the areas and gravity whose `FollowId` names it, so it has no work where none does.
void MR::addBaseMatrixFollowTarget(LiveActor*, const JMapInfoIter& placement, const TPos3f*,
                                   BaseMatrixFollowValidater*) {
    s32 own, followed;
    if (!Preview::readIfSet(placement, "l_id", &own))
        return;
    const char* const tables[] = {"AreaObjInfo", "PlanetObjInfo"};
    JMapInfoIter row;
    for (int table = 0; table < ARRAY_SIZE(tables); table++)
        for (s32 at = 0; Preview::findRow(tables[table], at, &row), row.isValid(); at++)
            if (Preview::zoneOf(row) == Preview::zoneOf(placement) && row.getValue("FollowId", &followed) &&
                followed == own)
                Preview::stop("an area or gravity follows this actor, and in the preview they cannot move");
}

namespace {
/// Empty past the last.
JMapInfoIter childOf(const JMapInfoIter& parent, int number) {
    s32 own = -1, other;
    MR::getJMapInfoLinkID(parent, &own);
    JMapInfoIter row;
    for (s32 at = 0; Preview::findRow("ChildObjInfo", at, &row), row.isValid(); at++)
        if (Preview::zoneOf(row) == Preview::zoneOf(parent) && row.getValue("ParentID", &other) &&
            other == own && number-- == 0)
            break;
    return row;
}
} // namespace

s32 MR::getChildObjNum(const JMapInfoIter& parent) {
    s32 count = 0;
    while (childOf(parent, count).isValid())
        count++;
    return count;
}

const char* MR::getChildObjName(const char** out, const JMapInfoIter& parent, int number) {
    return getObjectName(out, childOf(parent, number)) ? *out : nullptr;
}

void MR::initChildObj(NameObj* child, const JMapInfoIter& parent, int number) {
    child->init(*new JMapInfoIter(childOf(parent, number)));
}

bool MR::tryFindNamePos(const char* name, TVec3f* position, TVec3f* degrees) {
    JMapInfoIter row;
    const char* other;
    for (s32 at = 0; Preview::findRow("GeneralPosInfo", at, &row), row.isValid(); at++) {
        if (!row.getValue("PosName", &other) || !isEqualString(name, other))
            continue;
        if (position)
            getJMapInfoTrans(row, position);
        if (degrees)
            getJMapInfoRotate(row, degrees);
        return true;
    }
    return false;
}

bool MR::tryFindNamePos(const char* name, MtxPtr out) {
    TVec3f position, degrees;
    return tryFindNamePos(name, &position, &degrees) && (makeMtxTR(out, position, degrees), true);
}

bool MR::findNamePos(const char* name, TVec3f* position, TVec3f* degrees) {
    return tryFindNamePos(name, position, degrees);
}
bool MR::findNamePos(const char* name, MtxPtr out) {
    return tryFindNamePos(name, out);
}
