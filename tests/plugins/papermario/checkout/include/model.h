#pragma once
#include "common.h"

typedef struct Model { u16 flags, modelID; Matrix4f userTransformMtx; Vec3f center; } Model;
typedef Model* ModelList[MAX_MODELS];
