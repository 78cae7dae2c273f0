// Gives the map this AI under a name of its own.
#pragma once

#include "common.h"

__attribute__((weak)) API_CALLABLE(N(PatrolNoAttackAI_Main)) {
    return DioramaPatrolAI(script, isInitialCall);
}
