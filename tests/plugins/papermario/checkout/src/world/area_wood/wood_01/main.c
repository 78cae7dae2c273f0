#include "wood_01.h"

EvtScript N(EVS_Main) = {
    Call(ModifyColliderFlags, 0, COLLIDER_gate, 0x7FFFFE00)
    Call(MakeNpcs, false, Ref(N(DefaultNPCs)))
    ExecWait(N(EVS_MakeEntities))
    ExecWait(N(EVS_Measure))
    Exec(EnterWalk)
    Return
    End
};

EntryList N(Entrances) = { { -200, -30, 0, 90 }, { 300, 40, 0, 270 } };
MapSettings N(settings) = { .main = &N(EVS_Main), .entryList = &N(Entrances), .entryCount = 2, .tattle = MSG_Tattle_wood_01 };
