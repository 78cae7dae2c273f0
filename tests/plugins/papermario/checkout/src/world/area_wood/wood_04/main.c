#include "wood_04.h"

EvtScript N(EVS_Main) = { Return End };
MapSettings N(settings) = { .main = &N(EVS_Main) };
