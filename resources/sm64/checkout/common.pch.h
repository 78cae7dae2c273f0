// What nearly every source of a checkout includes first, read once for them all.
#include <ultra64.h>

#include "sm64.h"
