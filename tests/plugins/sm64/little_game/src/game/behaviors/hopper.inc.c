void bhv_hopper_loop(void) {
    o->oHopperHops += 1 + o->oBhvParams2ndByte;
    o->oVelX = sStride;
    cur_obj_move_using_vel();
}
