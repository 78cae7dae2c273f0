#pragma once

enum { SceneObj_Lens, SceneObj_Census, SceneObj_NumMax };

namespace MR {
NameObj* createSceneObj(int id);
}
