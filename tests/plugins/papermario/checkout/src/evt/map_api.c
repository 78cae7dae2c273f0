#include "common.h"

API_CALLABLE(GetEntryID) {
    evt_set_variable(script, *script->ptrReadPos, gGameStatusPtr->entryID);
    return ApiStatus_DONE2;
}
