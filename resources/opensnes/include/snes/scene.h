// A stack of screens, each with its own update.
#pragma once

#include <snes/types.h>

#define SCENE_STACK_MAX 8

typedef struct {
    void (*init)(void);
    void (*update)(void);
} Scene;

void sceneRun(const Scene* first);
void scenePush(const Scene* scene);
void scenePop(void);
