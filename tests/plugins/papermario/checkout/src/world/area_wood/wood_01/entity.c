#include "wood_01.h"

EvtScript N(EVS_MakeEntities) = {
    Call(MakeEntity, Ref(Entity_YellowBlock), 10, 60, 20, 0, ITEM_ACORN_PIE, MAKE_ENTITY_END)
    Call(MakeEntity, Ref(Entity_BlueSwitch), NPC_DISPOSE_LOCATION, 0, MAKE_ENTITY_END)
    Return
    End
};
