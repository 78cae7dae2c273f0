#include "glade.h"

API_CALLABLE(N(BringPartner)) {
    switch_to_partner(PARTNER_GOOMBARIO);
    return ApiStatus_DONE2;
}

EvtScript N(EVS_Main) = {
    Call(MakeNpcs, false, Ref(N(DefaultNPCs)))
    ExecWait(N(EVS_MakeEntities))
    Call(N(BringPartner))
    Return
    End
};

EntryList N(Entrances) = {
    { -330.0, 0.0, 20.0, 90.0 },
};

MapSettings N(settings) = {
    .main = &N(EVS_Main),
    .entryList = &N(Entrances),
    .entryCount = ENTRY_COUNT(N(Entrances)),
};
