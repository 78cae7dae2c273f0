#include "wood_02.h"
#include "world/common/enemy/Woodlouse.inc.c"

NpcData N(Woodlouse) = { .id = 1, .settings = &N(NpcSettings_Woodlouse), .pos = { 100, 0, 0 } };
NpcGroupList N(LateNPCs) = { NPC_GROUP(N(Woodlouse)), {} };

EvtScript N(EVS_Main) = {
    Call(GetEntryID, LVar0)
    IfGe(GB_StoryProgress, STORY_WOOD_CLEARED)
        IfEq(LVar0, 1)
            Call(MakeNpcs, false, Ref(N(LateNPCs)))
        EndIf
    EndIf
    Return
    End
};

EntryList N(Entrances) = { { -200, 0, 0, 90 }, { 300, 0, 0, 270 } };
MapSettings N(settings) = { .main = &N(EVS_Main), .entryList = &N(Entrances), .entryCount = 2 };
