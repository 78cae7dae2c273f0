// What every source of a checkout starts with: the game's own shared headers, with two macros replaced.
#include "common.h"
#include "map.h"

// The same words as the game's, without expanding each argument twice.
#undef EVT_CMD
#include ":/papermario/include/diorama/evt_command.h"

// The game's loops for ever.
void diorama_panic(const char* reason);
#undef IS_DEBUG_PANIC
#define IS_DEBUG_PANIC(statement, file, line) diorama_panic(statement)
