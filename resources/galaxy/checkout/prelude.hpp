// Read before each source in a checkout. Its own headers follow, and add whatever this lacks.
#pragma once

#include <diorama/engine.hpp>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

// The checkout has these as constants.
#undef PI
#undef HALF_PI
#undef TWO_PI
#undef PI_180
#undef FLOAT_MAX
#undef WPAD_CHAN0

#include "processor.hpp"

namespace Preview {
/// Of those of a kind that hold the point, the one after `skipped` others. The row is empty if there is none.
void findArea(const char* kind, const TVec3f& point, s32 skipped, JMapInfoIter* row);
/// The nth row of all the tables of this name, or an empty one.
void findRow(const char* table, s32 number, JMapInfoIter* row);
void findCamera(TVec3f* eye, TVec3f* target, TVec3f* up);
bool hasCollision(const char* name);
const char* stageName();
s32 scenario();

NameObj*& sceneObject(int id);
NameObj* adoptSceneObject(int id, u32 firstObject, NameObj* fresh);
/// For a class that the scene's factory does not have.
inline NameObj* construct(const void*) { return stop("the scene has no object of this class"), nullptr; }
} // namespace Preview

// The game's factory is one function that constructs everything, so each of the scene's objects has a function of
// its own here. The game makes some as the scene starts; these are made when they are first asked for.
namespace MR {
inline NameObj* createSceneObjWith(int id, NameObj* (*make)()) {
    u32 first = Preview::objectCount();
    return Preview::sceneObject(id) ? Preview::sceneObject(id) : Preview::adoptSceneObject(id, first, make());
}
#define createSceneObj(id) createSceneObjWith(id, Preview::construct_##id)

template <class T>
T* getSceneObj(int id) {
    u32 first = Preview::objectCount();
    return (T*)(Preview::sceneObject(id) ? Preview::sceneObject(id)
                                         : Preview::adoptSceneObject(id, first, Preview::construct((T*)nullptr)));
}
inline bool isExistSceneObj(int id) { return Preview::sceneObject(id); }

/// The checkout's looks inside the table, which is only a handle here.
inline bool checkJMapDataEntries(const JMapInfoIter& row) { return row.isValid(); }
} // namespace MR
