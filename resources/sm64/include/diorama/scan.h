// What a file sees while its tables are read but not compiled. The reader knows the constants itself.
#pragma once

#include "parameters.h"

#define TRUE 1
#define FALSE 0
#define NULL 0
#define UNUSED
#define ALIGNED8
#define ALIGNED16
#define OBJECT_FIELD_U32(slot) slot
#define OBJECT_FIELD_S32(slot) slot
#define OBJECT_FIELD_F32(slot) slot
#define OBJECT_FIELD_S16(slot, half) slot
