// The categories that each connectToScene function joins.
#pragma once

namespace MR {
inline void connectToScene(NameObj* object, int movement, int calcAnim, int, int) {
    Preview::connect(object, movement, calcAnim);
}

#define DIORAMA_CONNECT(suffix, movement, calcAnim)                                                          \
    inline void connectToScene##suffix(NameObj* object) {                                                    \
        Preview::connect(object, MovementType_##movement, CalcAnimType_##calcAnim);                          \
    }
DIORAMA_CONNECT(CollisionMapObj, CollisionMapObj, CollisionMapObj)
DIORAMA_CONNECT(CollisionMapObjMovementCalcAnim, CollisionMapObj, CollisionMapObj)
DIORAMA_CONNECT(CollisionMapObjWeakLight, CollisionMapObj, CollisionMapObj)
DIORAMA_CONNECT(CollisionMapObjStrongLight, CollisionMapObj, CollisionMapObj)
DIORAMA_CONNECT(CollisionEnemy, CollisionEnemy, CollisionEnemy)
DIORAMA_CONNECT(CollisionEnemyMovement, CollisionEnemy, None)
DIORAMA_CONNECT(CollisionEnemyStrongLight, CollisionEnemy, CollisionEnemy)
DIORAMA_CONNECT(CollisionEnemyNoShadowedMapObjStrongLight, CollisionEnemy, CollisionEnemy)
DIORAMA_CONNECT(Npc, NPC, NPC)
DIORAMA_CONNECT(NpcMovement, NPC, None)
DIORAMA_CONNECT(Ride, Ride, Ride)
DIORAMA_CONNECT(Enemy, Enemy, Enemy)
DIORAMA_CONNECT(EnemyMovement, Enemy, None)
DIORAMA_CONNECT(MapObj, MapObj, MapObj)
DIORAMA_CONNECT(MapObjMovement, MapObj, None)
DIORAMA_CONNECT(MapObjMovementCalcAnim, MapObj, MapObj)
DIORAMA_CONNECT(MapObjNoMovement, None, MapObj)
DIORAMA_CONNECT(MapObjNoCalcAnim, MapObj, None)
DIORAMA_CONNECT(MapObjNoCalcAnimStrongLight, MapObj, None)
DIORAMA_CONNECT(MapObjDecoration, MapObjDecoration, MapObjDecoration)
DIORAMA_CONNECT(MapObjDecorationStrongLight, MapObjDecoration, MapObjDecoration)
DIORAMA_CONNECT(MapObjDecorationMovement, MapObjDecoration, None)
DIORAMA_CONNECT(MapObjStrongLight, MapObj, MapObj)
DIORAMA_CONNECT(MapParts, ClippedMapParts, ClippedMapParts)
DIORAMA_CONNECT(Environment, Environment, Environment)
DIORAMA_CONNECT(EnvironmentStrongLight, Environment, Environment)
DIORAMA_CONNECT(EnemyDecoration, EnemyDecoration, MapObjDecoration)
DIORAMA_CONNECT(EnemyDecorationMovement, EnemyDecoration, None)
DIORAMA_CONNECT(EnemyDecorationMovementCalcAnim, EnemyDecoration, MapObjDecoration)
DIORAMA_CONNECT(Item, Item, Item)
DIORAMA_CONNECT(ItemStrongLight, Item, Item)
DIORAMA_CONNECT(IndirectEnemy, Enemy, Enemy)
DIORAMA_CONNECT(IndirectNpc, NPC, NPC)
DIORAMA_CONNECT(IndirectMapObj, MapObj, MapObj)
DIORAMA_CONNECT(IndirectMapObjStrongLight, MapObj, MapObj)
DIORAMA_CONNECT(ScreenEffectMovement, ScreenEffect, None)
DIORAMA_CONNECT(AreaObj, AreaObj, None)
DIORAMA_CONNECT(3DModelFor2D, Layout, Layout)
DIORAMA_CONNECT(MirrorMapObj, MapObj, MirrorMapObj)
DIORAMA_CONNECT(MirrorMapObjDecoration, MapObjDecoration, MirrorMapObj)
DIORAMA_CONNECT(MirrorMapObjNoMovement, None, MirrorMapObj)
DIORAMA_CONNECT(Camera, Camera, None)
DIORAMA_CONNECT(NoShadowedMapObj, MapObj, MapObj)
DIORAMA_CONNECT(NoShadowedMapObjStrongLight, MapObj, MapObj)
DIORAMA_CONNECT(NoSilhouettedMapObj, MapObj, MapObj)
DIORAMA_CONNECT(NoSilhouettedMapObjStrongLight, MapObj, MapObj)
DIORAMA_CONNECT(NoSilhouettedMapObjWeakLightNoMovement, None, MapObj)
DIORAMA_CONNECT(Sky, Sky, MapObj)
DIORAMA_CONNECT(Air, Sky, MapObj)
DIORAMA_CONNECT(Sun, Sky, MapObj)
DIORAMA_CONNECT(Crystal, MapObj, MapObj)
DIORAMA_CONNECT(NormalMapObj, MapObj, MapObj)
}
