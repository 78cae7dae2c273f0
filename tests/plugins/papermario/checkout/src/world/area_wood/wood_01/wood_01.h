/// @brief Wood - Clearing
#include "common.h"
#include "message_ids.h"
#include "map.h"
#include "mapfs/wood_01_hit.h"

#define NAMESPACE wood_01

extern EvtScript N(EVS_MakeEntities), N(EVS_OwlInit), N(EVS_Measure);
extern NpcGroupList N(DefaultNPCs);
