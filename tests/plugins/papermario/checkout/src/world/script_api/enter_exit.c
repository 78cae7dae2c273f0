#include "common.h"

EvtScript EnterWalk = { Remember(0, 1) Return End };
