#include "sm64.h"
#include "hopper/model.inc.c"
#include "hopper/anims.inc.c"
