/// @brief Wood - Stump
#include "common.h"
#include "message_ids.h"
#include "map.h"
#include "mapfs/wood_03_hit.h"

#define NAMESPACE wood_03
