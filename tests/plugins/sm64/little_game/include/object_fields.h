#pragma once
#include "ours/fields.h"
#define oHopperHops OBJECT_FIELD_S32(0x1C)
