#pragma once
#include "common.h"

struct EffectInstance { s32 flags, numParts; union { s32* any; Vec3f* leaves; } data; };
#include "effects/effect_defs.h"
