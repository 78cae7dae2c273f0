#include "wood_01.h"

EvtScript N(EVS_OwlInit) = {
    Call(SetSelfVar, 0, 9)
    Return
    End
};
