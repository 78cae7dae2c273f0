#include "sm64.h"

s16 gCurrCourseNum;

/* Unlike the preview's own, it moves twice as far. */
void cur_obj_move_using_vel(void) {
    gCurrentObject->oPosX += 2 * gCurrentObject->oVelX;
}
