/// @brief Wood - Burrow
#include "common.h"
#include "message_ids.h"
#include "map.h"
#include "mapfs/wood_02_hit.h"

#define NAMESPACE wood_02
