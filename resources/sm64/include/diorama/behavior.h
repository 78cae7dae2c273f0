// What a file of behaviour C sees without asking.
#pragma once

#include "types.h"
#include "constants.h"
#include "play_constants.h"
#include "fields.h"
#include "data_macros.h"
#if __has_include("structs.h")
#include "structs.h"
#endif
#if __has_include("functions.h")
#include "functions.h"
#endif

#ifndef o
#define o gCurrentObject
#endif
