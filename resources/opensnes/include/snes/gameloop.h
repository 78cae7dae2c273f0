// A main loop of one scene.
#pragma once

#include <snes/scene.h>

typedef Scene GameLoopConfig;

void gameLoopRun(const GameLoopConfig* game);
