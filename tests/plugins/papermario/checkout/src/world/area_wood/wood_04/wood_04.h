/// @brief Wood - Pond
#include "common.h"
#include "message_ids.h"
#include "map.h"
#include "mapfs/wood_04_hit.h"

#define NAMESPACE wood_04
