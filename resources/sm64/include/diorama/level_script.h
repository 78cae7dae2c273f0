// What a level script sees without asking. The commands are made from ../../commands.txt.
#pragma once

#include "behavior.h"
#include "level_commands.h"
