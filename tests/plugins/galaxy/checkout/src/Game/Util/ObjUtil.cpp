#include "Game/Util/ObjUtil.hpp"
#include "Game/LiveActor/LiveActor.hpp"

namespace MR {
void connectToSceneEnemy(LiveActor* actor) { theirScheduler(actor); }
f32 strideOf(const LiveActor* actor) { return actor->mScale.total() + actor->height(); }
} // namespace MR
