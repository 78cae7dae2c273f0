// The rest of RailRider, for the checkout's helpers.
#include "Game/LiveActor/RailRider.hpp"

s32 RailRider::getPointNum() const {
    return mPointCount;
}
f32 RailRider::getPointCoord(s32 number) const {
    return Preview::railPointCoord(this, number);
}
f32 RailRider::getCurrentPointCoord() const {
    return getPointCoord(mCurPoint);
}
f32 RailRider::getNextPointCoord() const {
    return getPointCoord(getNextPointNo());
}
f32 RailRider::getPartLength(int part) const {
    return (part + 1 < mPointCount ? getPointCoord(part + 1) : mLength) - getPointCoord(part);
}

f32 RailRider::calcNearestPos(const TVec3f& position) const {
    return Preview::nearestRailCoord(this, position);
}
void RailRider::calcPosAtCoord(TVec3f* out, f32 coord) const {
    *out = at(coord).mCurPos;
}
void RailRider::calcDirectionAtCoord(TVec3f* out, f32 coord) const {
    *out = at(coord).mCurDirection;
}
void RailRider::copyPointPos(TVec3f* out, s32 number) const {
    calcPosAtCoord(out, getPointCoord(number));
}

bool RailRider::isReachedGoal() const {
    return !mIsClosed && MR::isNearZero(distanceToGoal());
}
bool RailRider::isReachedEdge() const {
    return !mIsClosed && MR::isNearZero(MR::min(mCoord, mLength - mCoord));
}

void RailRider::moveToNextPoint() {
    setCoord(getNextPointCoord());
}

void RailRider::moveToNearestPoint(const TVec3f& position) {
    s32 nearest = 0;
    for (s32 number = 1; number < mPointCount; number++)
        if (at(getPointCoord(number)).mCurPos.squared(position) <
            at(getPointCoord(nearest)).mCurPos.squared(position))
            nearest = number;
    setCoord(getPointCoord(nearest));
}

bool RailRider::getRailArgNoInit(const char* column, s32* out) const {
    return Preview::readIfSet(mRow, column, out);
}
bool RailRider::getRailArgWithInit(const char* column, s32* out) const {
    return mRow.getValue(column, out);
}

bool RailRider::getPointArgS32NoInit(const char* column, s32* out, s32 number) const {
    return Preview::readIfSet(point(number), column, out);
}
bool RailRider::getPointArgS32WithInit(const char* column, s32* out, s32 number) const {
    return point(number).getValue(column, out), true;
}
bool RailRider::getCurrentPointArgS32NoInit(const char* column, s32* out) const {
    return getPointArgS32NoInit(column, out, mCurPoint);
}
bool RailRider::getCurrentPointArgS32WithInit(const char* column, s32* out) const {
    return getPointArgS32WithInit(column, out, mCurPoint);
}
bool RailRider::getNextPointArgS32NoInit(const char* column, s32* out) const {
    return getPointArgS32NoInit(column, out, getNextPointNo());
}
bool RailRider::getNextPointArgS32WithInit(const char* column, s32* out) const {
    return getPointArgS32WithInit(column, out, getNextPointNo());
}
