#include "glade.h"
#include "entity.h"

// An entity of the map's own: it waits for the switch, then sinks into the ground.
void N(gate_wait)(Entity* entity) {
    if (evt_get_variable(nullptr, MF_GateOpen)) {
        exec_entity_commandlist(entity);
    }
}

void N(gate_sink)(Entity* entity) {
    entity->pos.y -= 2.5f;
}

EntityScript N(Gate_Script) = {
    es_SetCallback(N(gate_wait), 0)
    es_SetCallback(N(gate_sink), 32)
    es_SetFlags(ENTITY_FLAG_PENDING_INSTANCE_DELETE)
    es_End
};

EntityBlueprint N(Entity_Gate) = {
    .flags = ENTITY_FLAG_8000,
    .updateEntityScript = N(Gate_Script),
    .entityType = ENTITY_TYPE_PUSH_BLOCK,
    .aabbSize = { 80, 80, 12 },
};

EvtScript N(EVS_OpenGate) = {
    Set(MF_GateOpen, true)
    Return
    End
};

EvtScript N(EVS_OpenChest) = {
    Set(GF_GLADE_Chest, true)
    Set(MF_ChestOpened, true)
    Call(ShowMessageAtScreenPos, Ref("You found a Star Piece!"), 160, 40)
    Return
    End
};

EvtScript N(EVS_ReadSign) = {
    Call(ShowMessageAtScreenPos, Ref("Jump under a block, or hit it with the hammer."), 160, 40)
    Return
    End
};

EvtScript N(EVS_MakeEntities) = {
    Call(MakeEntity, Ref(Entity_Signpost), -150, 0, -110, 0, MAKE_ENTITY_END)
    Call(AssignScript, Ref(N(EVS_ReadSign)))
    Call(MakeEntity, Ref(Entity_BrickBlock), -75, 60, -60, 0, MAKE_ENTITY_END)
    Call(MakeEntity, Ref(Entity_YellowBlock), -50, 60, -60, 0, ITEM_MUSHROOM, MAKE_ENTITY_END)
    Call(AssignBlockFlag, GF_GLADE_ItemBlock)
    Call(MakeEntity, Ref(Entity_MulticoinBlock), -25, 60, -60, 0, MAKE_ENTITY_END)
    Call(MakeEntity, Ref(Entity_Hammer1Block), 70, 0, -125, 0, MAKE_ENTITY_END)
    Call(MakeEntity, Ref(Entity_SimpleSpring), 140, 0, -125, 0, 70, MAKE_ENTITY_END)
    Call(MakeEntity, Ref(Entity_BlueSwitch), 250, 0, -60, 0, MAKE_ENTITY_END)
    Call(AssignScript, Ref(N(EVS_OpenGate)))
    Call(MakeEntity, Ref(N(Entity_Gate)), 400, 0, -60, -90, MAKE_ENTITY_END)
    Call(MakeEntity, Ref(Entity_Chest), 500, 0, -60, -90, 0, MAKE_ENTITY_END)
    Call(AssignChestFlag, GF_GLADE_Chest)
    Call(AssignScript, Ref(N(EVS_OpenChest)))
    Return
    End
};
