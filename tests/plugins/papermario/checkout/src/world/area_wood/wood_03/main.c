#include "wood_03.h"

API_CALLABLE(N(Think)) { return never_written(); }

EvtScript N(EVS_Think) = {
    Wait(250)
    Call(N(Think))
    Return
    End
};

NpcSettings N(NpcSettings_Beetle) = { .height = 10, .radius = 20, .ai = &N(EVS_Think) };
NpcData N(Beetle) = { .id = 1, .settings = &N(NpcSettings_Beetle), .pos = { 100, 0, 0 } };
NpcGroupList N(DefaultNPCs) = { NPC_GROUP(N(Beetle)), {} };
EvtScript N(EVS_Main) = { Call(MakeNpcs, false, Ref(N(DefaultNPCs))) Return End };
MapSettings N(settings) = { .main = &N(EVS_Main) };
