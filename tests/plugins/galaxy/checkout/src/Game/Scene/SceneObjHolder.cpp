#include "Game/Enemy/Garden.hpp"

NameObj* SceneObjHolder::newEachObj(int id) {
    switch (id) {
    case SceneObj_Census: return new Census("census");
    case SceneObj_Lens: return new Lens();
    default: return nullptr;
    }
}
