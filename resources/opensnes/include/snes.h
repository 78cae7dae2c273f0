// The OpenSNES API as the preview declares it. <snes/object.h> and the optional modules are included apart.
#pragma once

#define OPENSNES_VERSION_MAJOR 0
#define OPENSNES_VERSION_MINOR 25
#define OPENSNES_VERSION_PATCH 0
#define OPENSNES_VERSION_STRING "0.25.0"

#include <snes/background.h>
#include <snes/colormath.h>
#include <snes/console.h>
#include <snes/debug.h>
#include <snes/dma.h>
#include <snes/hdma.h>
#include <snes/input.h>
#include <snes/interrupt.h>
#include <snes/map.h>
#include <snes/mode7.h>
#include <snes/mosaic.h>
#include <snes/registers.h>
#include <snes/sprite.h>
#include <snes/system.h>
#include <snes/text.h>
#include <snes/types.h>
#include <snes/video.h>
#include <snes/window.h>
