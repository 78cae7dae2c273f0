#include "common.h"
#include "map.h"

#define NAMESPACE glade

enum {
    NPC_Gardener    = 0,
    NPC_Beetle      = 1,
    NPC_Scout       = 2,
    NPC_Sentry      = 3,
};

enum {
    MF_GateOpen         = MapFlag(0),
    MF_ChestOpened      = MapFlag(1),
    GF_GLADE_ItemBlock  = GameFlag(0x7F0),
    GF_GLADE_Chest      = GameFlag(0x7F1),
};

extern EvtScript N(EVS_MakeEntities);
extern NpcGroupList N(DefaultNPCs);
