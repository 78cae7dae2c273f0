void bhv_hills_crate_loop(void) {
    switch (o->oHeldState) {
        case HELD_FREE:
            cur_obj_update_floor_and_walls();
            if (o->oMoveFlags & (OBJ_MOVE_MASK_ON_GROUND | OBJ_MOVE_MASK_IN_WATER)) {
                o->oForwardVel = approach_f32(o->oForwardVel, 0.0f, 4.0f, 4.0f);
            }
            cur_obj_move_standard(78);
            break;

        case HELD_HELD:
            // The player draws what he holds.
            cur_obj_disable_rendering();
            cur_obj_become_intangible();
            cur_obj_set_pos_relative(gMarioObject, 0.0f, 60.0f, 80.0f);
            break;

        case HELD_THROWN:
            cur_obj_get_thrown_or_placed(35.0f, 25.0f, 0);
            break;

        case HELD_DROPPED:
            cur_obj_get_dropped();
            break;
    }
    o->oInteractStatus = 0;
}
