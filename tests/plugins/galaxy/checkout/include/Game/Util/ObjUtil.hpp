#pragma once

namespace MR {
void connectToSceneEnemy(LiveActor*);
void startStageBGM(const char*, bool);
bool isPlayerElementModeBee();
f32 strideOf(const LiveActor*);
void zoomCamera();
} // namespace MR
