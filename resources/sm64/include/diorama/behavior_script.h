// What a file of behaviour scripts sees without asking. The commands are made from ../../commands.txt.
#pragma once

#define OBJECT_FIELDS_INDEX_DIRECTLY
#include "behavior.h"
#include "behavior_commands.h"
