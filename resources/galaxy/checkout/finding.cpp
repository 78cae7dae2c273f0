// How actors find each other: by name, and by what they have declared about themselves.
#include "Game/NameObj/NameObjFinder.hpp"
#include "Game/Scene/SceneObjHolder.hpp"
#include "Game/Util/LiveActorUtil.hpp"

NameObj* NameObjFinder::find(const char* name) {
    for (int id = 0; id < SceneObj_NumMax; id++)
        if (Preview::sceneObject(id) && MR::isEqualString(Preview::sceneObject(id)->mName, name))
            return Preview::sceneObject(id);
    for (s32 at = 0; Preview::actorAt(at); at++)
        if (MR::isEqualString(Preview::actorAt(at)->mName, name))
            return Preview::actorAt(at);
    return nullptr;
}

namespace {
struct Member {
    const LiveActor* actor;
    const Member* older;
};

bool holds(const Member* newest, const LiveActor* actor) {
    while (newest && newest->actor != actor)
        newest = newest->older;
    return newest;
}

const Member* sSoughtByShells;
const Member* sReflectingBoxes;
} // namespace

void MR::addToAttributeGroupSearchTurtle(const LiveActor* actor) {
    sSoughtByShells = new Member{actor, sSoughtByShells};
}
void MR::addToAttributeGroupReflectSpinningBox(const LiveActor* actor) {
    sReflectingBoxes = new Member{actor, sReflectingBoxes};
}
bool MR::isExistInAttributeGroupSearchTurtle(const LiveActor* actor) {
    return holds(sSoughtByShells, actor);
}
bool MR::isExistInAttributeGroupReflectSpinningBox(const LiveActor* actor) {
    return holds(sReflectingBoxes, actor);
}
