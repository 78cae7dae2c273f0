void bhv_roller_loop(void) {
    o->oPosZ += sStride;
    o->oHealth = gCurrLevelNum * 100 + gCurrCourseNum;
}
