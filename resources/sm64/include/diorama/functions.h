/* The engine functions that the preview has, and the constants that only they use.
   docs/sm64-functions.md says which are exact and which are only logged. */
#pragma once

#define min(a, b) ((b) < (a) ? (b) : (a))
#define max(a, b) ((b) < (a) ? (a) : (b))
#define sqr(x) ((x) * (x))
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif

enum {
    R_CBUTTONS = 1, L_CBUTTONS = 2, D_CBUTTONS = 4, U_CBUTTONS = 8, R_TRIG = 0x10, L_TRIG = 0x20,
    R_JPAD = 0x100, L_JPAD = 0x200, D_JPAD = 0x400, U_JPAD = 0x800,
    START_BUTTON = 0x1000, Z_TRIG = 0x2000, B_BUTTON = 0x4000, A_BUTTON = 0x8000,
    ANIM_FLAG_NOLOOP = 1, ANIM_FLAG_BACKWARD = 2, ANIM_FLAG_2 = 4, ANIM_FLAG_HOR_TRANS = 8,
    ANIM_FLAG_VERT_TRANS = 0x10, ANIM_FLAG_5 = 0x20, ANIM_FLAG_6 = 0x40, ANIM_FLAG_7 = 0x80,
    ATTACK_HANDLER_NOP = 0, ATTACK_HANDLER_DIE_IF_HEALTH_NON_POSITIVE, ATTACK_HANDLER_KNOCKBACK,
    ATTACK_HANDLER_SQUISHED, ATTACK_HANDLER_SPECIAL_KOOPA_LOSE_SHELL, ATTACK_HANDLER_SET_SPEED_TO_ZERO,
    ATTACK_HANDLER_SPECIAL_WIGGLER_JUMPED_ON, ATTACK_HANDLER_SPECIAL_HUGE_GOOMBA_WEAKLY_ATTACKED,
    ATTACK_HANDLER_SQUISHED_WITH_BLUE_COIN,
    MARIO_DIALOG_STOP = 0, MARIO_DIALOG_LOOK_FRONT, MARIO_DIALOG_LOOK_UP, MARIO_DIALOG_LOOK_DOWN,
    MARIO_DIALOG_STATUS_NONE = 0, MARIO_DIALOG_STATUS_START, MARIO_DIALOG_STATUS_SPEAK,
    DIALOG_RESPONSE_NONE = 0, DIALOG_RESPONSE_YES, DIALOG_RESPONSE_NO, DIALOG_RESPONSE_NOT_DEFINED,
    CUTSCENE_CAP_SWITCH_PRESS = 161, CUTSCENE_DIALOG, CUTSCENE_RACE_DIALOG,
    CUTSCENE_READ_MESSAGE = 171, CUTSCENE_STAR_SPAWN = 173,
    SHAKE_ATTACK = 1, SHAKE_GROUND_POUND, SHAKE_SMALL_DAMAGE, SHAKE_MED_DAMAGE, SHAKE_LARGE_DAMAGE,
    SHAKE_POS_SMALL = 1, SHAKE_POS_MEDIUM, SHAKE_POS_LARGE, SHAKE_POS_BOWLING_BALL,
    SHAKE_ENV_EXPLOSION = 1, SHAKE_ENV_BOWSER_THROW_BOUNCE, SHAKE_ENV_BOWSER_JUMP,
    SHAKE_ENV_PYRAMID_EXPLODE = 8, SHAKE_ENV_JRB_SHIP_DRAIN, SHAKE_ENV_FALLING_BITS_PLAT,
    SEQ_PLAYER_LEVEL = 0, SEQ_PLAYER_ENV, SEQ_PLAYER_SFX,
    SAVE_FLAG_FILE_EXISTS = 1, SAVE_FLAG_HAVE_WING_CAP = 2, SAVE_FLAG_HAVE_METAL_CAP = 4,
    SAVE_FLAG_HAVE_VANISH_CAP = 8, SAVE_FLAG_HAVE_KEY_1 = 0x10, SAVE_FLAG_HAVE_KEY_2 = 0x20,
    SAVE_FLAG_UNLOCKED_BASEMENT_DOOR = 0x40, SAVE_FLAG_UNLOCKED_UPSTAIRS_DOOR = 0x80,
    SAVE_FLAG_DDD_MOVED_BACK = 0x100, SAVE_FLAG_MOAT_DRAINED = 0x200
};

struct WallCollisionData { f32 x, y, z, offsetY, radius; u8 filler[2]; s16 numWalls; struct Surface *walls[4]; };
struct FloorGeometry { u8 filler[16]; f32 normalX, normalY, normalZ, originOffset; };
struct ChainSegment { f32 posX, posY, posZ; s16 pitch, yaw, roll; };
struct SoundState { s16 playSound; s8 animFrame1, animFrame2; s32 soundMagic; };

/* The floor that object_step last found. */
extern struct Surface *sObjFloor;
extern Vec3f gGlobalSoundSource;
extern s16 gCurrSaveFileNum;

#define OBJ struct Object *
#define SCRIPT const BehaviorScript *

/* Numbers */
f32 sins(u16), coss(u16), atan2f(f32, f32), sqrtf(f32), absf(f32), absf_2(f32);
s16 atan2s(f32 z, f32 x), abs_angle_diff(s16, s16);
s32 absi(s32), signum_positive(s32), bit_shift_left(s32), is_item_in_array(s8, s8 *);
s8 obj_check_if_facing_toward_angle(u32 facing, u32 goal, s16 range);
u16 random_u16(void);
f32 random_float(void), random_f32_around_zero(f32);
s32 random_sign(void);
s16 random_linear_offset(s16 base, s16 spread), random_mod_offset(s16 base, s16 step, s16 choices);
s32 clamp_f32(f32 *, f32, f32), clamp_s16(s16 *, s16, s16), approach_s32(s32, s32, s32, s32);
f32 approach_f32(f32, f32, f32, f32), approach_f32_symmetric(f32, f32, f32), approach_f32_asymptotic(f32, f32, f32);
s32 approach_f32_ptr(f32 *, f32, f32), approach_f32_signed(f32 *, f32, f32), approach_s16_asymptotic(s16, s16, s16);
s16 approach_s16_symmetric(s16, s16, s16);
s32 camera_approach_s16_symmetric(s16, s16, s16), camera_approach_f32_symmetric_bool(f32 *, f32, f32);
f32 increment_velocity_toward_range(f32, f32, f32, f32);
s32 oscillate_toward(s32 *, f32 *, s32, f32, f32, f32), obj_smooth_turn(s16 *, s32 *, s16, f32, s16, s16, s16);
void *segmented_to_virtual(const void *), *virtual_to_segmented(u32, const void *);

/* Vectors and matrices */
void *vec3f_set(Vec3f, f32, f32, f32), *vec3f_copy(Vec3f, Vec3f), *vec3f_add(Vec3f, Vec3f), *vec3f_sum(Vec3f, Vec3f, Vec3f);
void *vec3f_cross(Vec3f, Vec3f, Vec3f), *vec3f_normalize(Vec3f), vec3f_sub(Vec3f, Vec3f), vec3f_copy_2(Vec3f, Vec3f);
void *vec3s_set(Vec3s, s16, s16, s16), *vec3s_copy(Vec3s, Vec3s), *vec3s_to_vec3f(Vec3f, Vec3s);
void vec3f_get_dist_and_angle(Vec3f, Vec3f, f32 *, s16 *, s16 *), vec3f_set_dist_and_angle(Vec3f, Vec3f, f32, s16, s16);
s16 calculate_yaw(Vec3f, Vec3f), calculate_pitch(Vec3f, Vec3f);
void offset_rotated(Vec3f, Vec3f, Vec3f, Vec3s), chain_segment_init(struct ChainSegment *);
void mtxf_identity(Mat4), mtxf_copy(Mat4, Mat4), mtxf_mul(Mat4, Mat4, Mat4);
void mtxf_rotate_zxy_and_translate(Mat4, Vec3f, Vec3s), mtxf_align_terrain_normal(Mat4, Vec3f, Vec3f, s16);
void linear_mtxf_mul_vec3f(Mat4, Vec3f, Vec3f), linear_mtxf_transpose_mul_vec3f(Mat4, Vec3f, Vec3f);
void create_transformation_from_matrices(Mat4, Mat4, Mat4);

/* Surfaces and rooms */
f32 find_floor(f32, f32, f32, struct Surface **), find_ceil(f32, f32, f32, struct Surface **);
f32 find_floor_height(f32, f32, f32), find_floor_height_and_data(f32, f32, f32, struct FloorGeometry **);
f32 find_water_level(f32 x, f32 z), find_poison_gas_level(f32 x, f32 z);
s32 find_wall_collisions(struct WallCollisionData *), f32_find_wall_collision(f32 *, f32 *, f32 *, f32 offsetY, f32 radius);
s8 obj_find_wall_displacement(Vec3f, f32, f32, f32, f32 radius), current_mario_room_check(s16);
struct Surface *cur_obj_update_floor_height_and_get_floor(void);
void cur_obj_update_floor_height(void), cur_obj_align_gfx_with_floor(void);
void load_object_collision_model(void), obj_set_collision_data(OBJ, const void *), apply_platform_displacement(u32 isMario, OBJ);
void bhv_init_room(void), cur_obj_enable_rendering_if_mario_in_room(void);

/* Physics */
void cur_obj_update_floor_and_walls(void), cur_obj_move_standard(s16 steepDegrees), cur_obj_move_y(f32, f32, f32);
s32 cur_obj_resolve_wall_collisions(void);
void cur_obj_compute_vel_xz(void), cur_obj_apply_drag_xz(f32), cur_obj_move_xz_using_fvel_and_yaw(void);
void cur_obj_move_y_with_terminal_vel(void), cur_obj_move_using_vel(void), cur_obj_move_using_vel_and_gravity(void);
void cur_obj_move_using_fvel_and_gravity(void), cur_obj_set_pos_via_transform(void), obj_move_xyz_using_fvel_and_yaw(OBJ);
s16 object_step(void), object_step_without_floor_orient(void);
void obj_orient_graph(OBJ, f32, f32, f32), obj_check_floor_death(s16, struct Surface *);

/* Spawning */
OBJ create_object(SCRIPT);
OBJ spawn_object(OBJ, s32 model, SCRIPT);
OBJ spawn_object_at_origin(OBJ, s32, u32 model, SCRIPT);
OBJ spawn_object_with_scale(OBJ, s32 model, SCRIPT, f32);
OBJ spawn_object_relative(s16 parameter, s16, s16, s16, OBJ, s32 model, SCRIPT);
OBJ spawn_object_relative_with_scale(s16 parameter, s16, s16, s16, f32, OBJ, s32 model, SCRIPT);
OBJ spawn_object_abs_with_rot(OBJ, s16, u32 model, SCRIPT, s16, s16, s16, s16, s16, s16);
OBJ spawn_object_rel_with_rot(OBJ, u32 model, SCRIPT, s16, s16, s16, s16, s16, s16);
OBJ spawn_obj_with_transform_flags(OBJ, s32 model, SCRIPT);
OBJ try_to_spawn_object(s16 offsetY, f32 scale, OBJ, s32 model, SCRIPT);
OBJ spawn_water_droplet(OBJ, struct WaterDropletParams *);
void obj_mark_for_deletion(OBJ), mark_obj_for_deletion(OBJ), unload_object(OBJ), set_object_respawn_info_bits(OBJ, u8);
void obj_set_pos(OBJ, s16, s16, s16), obj_set_parent_relative_pos(OBJ, s16, s16, s16), obj_set_angle(OBJ, s16, s16, s16);
void obj_copy_pos(OBJ, OBJ), obj_copy_angle(OBJ, OBJ), obj_copy_pos_and_angle(OBJ, OBJ), obj_copy_scale(OBJ, OBJ);
void obj_copy_graph_y_offset(OBJ, OBJ), obj_copy_behavior_params(OBJ, OBJ);
void obj_translate_xz_random(OBJ, f32), obj_translate_xyz_random(OBJ, f32), obj_scale_random(OBJ, f32, f32);

/* Other objects */
OBJ cur_obj_nearest_object_with_behavior(SCRIPT);
OBJ cur_obj_find_nearest_object_with_behavior(SCRIPT, f32 *);
OBJ cur_obj_find_nearby_held_actor(SCRIPT, f32);
OBJ find_unimportant_object(void);
f32 cur_obj_dist_to_nearest_object_with_behavior(SCRIPT), dist_between_objects(OBJ, OBJ), lateral_dist_between_objects(OBJ, OBJ);
s32 count_objects_with_behavior(SCRIPT), count_unimportant_objects(void), obj_check_if_collided_with_object(OBJ, OBJ);
u32 get_object_list_from_behavior(SCRIPT);
void obj_set_behavior(OBJ, SCRIPT), cur_obj_set_behavior(SCRIPT);
s32 obj_has_behavior(OBJ, SCRIPT), cur_obj_has_behavior(SCRIPT);

/* Looks and transforms */
void obj_scale(OBJ, f32), cur_obj_scale(f32), obj_scale_xyz(OBJ, f32, f32, f32), cur_obj_scale_over_time(s32, s32, f32, f32);
void cur_obj_set_model(s32), cur_obj_hide(void), cur_obj_unhide(void), cur_obj_disable(void), obj_set_billboard(OBJ);
void cur_obj_enable_rendering(void), cur_obj_enable_rendering_2(void), cur_obj_disable_rendering(void);
void cur_obj_enable_rendering_and_become_tangible(OBJ), cur_obj_disable_rendering_and_become_intangible(OBJ);
s32 obj_grow_then_shrink(f32 *, f32, f32), cur_obj_has_model(u16), obj_is_hidden(OBJ), obj_is_rendering_enabled(void);
s32 cur_obj_wait_then_blink(s32 delay, s32 blinks);
s8 obj_flicker_and_disappear(OBJ, s16);
void obj_update_blinking(s32 *, s16, s16, s16), obj_set_gfx_pos_from_pos(OBJ), obj_set_gfx_pos_at_obj_pos(OBJ, OBJ);
void obj_build_transform_from_pos_and_angle(OBJ, s16, s16), obj_translate_local(OBJ, s16, s16);
void obj_build_transform_relative_to_parent(OBJ), obj_set_throw_matrix_from_transform(OBJ), obj_create_transform_from_self(OBJ);
void obj_apply_scale_to_transform(OBJ), obj_apply_scale_to_matrix(OBJ, Mat4, Mat4);
void obj_update_pos_from_parent_transformation(Mat4, OBJ), object_pos_to_vec3f(Vec3f, OBJ), vec3f_to_object_pos(OBJ, Vec3f);

/* Actions and time stop */
void cur_obj_call_action_function(void (*[])(void)), cur_obj_change_action(s32);
s32 cur_obj_set_action_table(s8 *), cur_obj_progress_action_table(void);
void enable_time_stop(void), disable_time_stop(void), set_time_stop_flags(s32), clear_time_stop_flags(s32);
void enable_time_stop_including_mario(void), disable_time_stop_including_mario(void);

/* Steering */
s32 cur_obj_rotate_yaw_toward(s16, s16), obj_move_pitch_approach(s16, s16), obj_face_pitch_approach(s16, s16);
s32 obj_face_yaw_approach(s16, s16), obj_face_roll_approach(s16, s16);
s16 obj_turn_toward_object(OBJ, OBJ, s16 field, s16 step), obj_turn_pitch_toward_mario(f32, s16), obj_random_fixed_turn(s16);
s16 obj_angle_to_object(OBJ, OBJ), cur_obj_reflect_move_angle_off_wall(void), obj_get_pitch_from_vel(void);
void obj_roll_to_match_yaw_turn(s16, s16, s16), obj_rotate_towards_point(OBJ, Vec3f, s16, s16, s16, s16);
void cur_obj_rotate_face_angle_using_vel(void), cur_obj_rotate_move_angle_using_vel(void);
void obj_set_face_angle_to_move_angle(OBJ), cur_obj_set_face_angle_to_move_angle(void);
void cur_obj_if_hit_wall_bounce_away(void), obj_rotate_yaw_and_bounce_off_walls(s16, s16);
s32 obj_resolve_object_collisions(s32 *), obj_bounce_off_walls_edges_objects(s32 *), obj_resolve_collisions_and_turn(s16, s16);
s32 obj_forward_vel_approach(f32, f32), obj_y_vel_approach(f32, f32), cur_obj_follow_path(s32);
void cur_obj_forward_vel_approach_upward(f32, f32), obj_compute_vel_from_move_pitch(f32);
void obj_set_pos_relative(OBJ, OBJ, f32 left, f32 up, f32 ahead), cur_obj_set_pos_relative(OBJ, f32, f32, f32);
void cur_obj_set_pos_relative_to_parent(f32, f32, f32), cur_obj_shake_y(f32);
s32 cur_obj_shake_y_until(s32, s32), cur_obj_outside_home_rectangle(f32, f32, f32, f32), cur_obj_outside_home_square(f32);
s16 cur_obj_angle_to_home(void), obj_get_pitch_to_home(f32);
f32 cur_obj_lateral_dist_to_home(void), cur_obj_abs_y_dist_to_home(void);
void cur_obj_set_pos_to_home(void), cur_obj_set_pos_to_home_and_stop(void), cur_obj_set_pos_to_home_with_debug(void);
void obj_set_dist_from_home(f32), obj_return_and_displace_home(OBJ, f32, f32, f32, s32);
s8 obj_return_home_if_safe(OBJ, f32, f32, f32, s32);

/* Mario */
s8 is_point_within_radius_of_mario(f32, f32, f32, s32), is_point_close_to_object(OBJ, f32, f32, f32, s32);
f32 cur_obj_lateral_dist_from_mario_to_home(void);
s32 cur_obj_mario_far_away(void), obj_is_near_to_and_facing_mario(f32, s16), mario_is_within_rectangle(s16, s16, s16, s16);
s32 cur_obj_is_mario_on_platform(void), cur_obj_is_mario_ground_pounding_platform(void), cur_obj_hide_if_mario_far_away_y(f32);
s32 mario_is_in_air_action(void), mario_is_dive_sliding(void), is_mario_moving_fast_or_in_air(s32), mario_ready_to_speak(void);
s32 cur_obj_can_mario_activate_textbox(f32, f32, s32), cur_obj_can_mario_activate_textbox_2(f32, f32);
u32 does_mario_have_normal_cap_on_head(struct MarioState *);
void get_mario_pos(f32 *, f32 *, f32 *), set_mario_pos(f32, f32, f32), mario_set_flag(s32);
void cur_obj_push_mario_away(f32), cur_obj_push_mario_away_from_cylinder(f32, f32), treat_far_home_as_mario(f32);
void set_object_visibility(OBJ, s32), cur_obj_set_vel_from_mario_vel(f32, f32);
void cur_obj_get_thrown_or_placed(f32 forward, f32 up, s32 action), cur_obj_get_dropped(void);

/* Hitboxes and attacks */
void obj_set_hitbox(OBJ, struct ObjectHitbox *);
void cur_obj_set_hitbox_radius_and_height(f32, f32), cur_obj_set_hurtbox_radius_and_height(f32, f32);
void obj_become_tangible(OBJ), cur_obj_become_tangible(void), cur_obj_become_intangible(void);
s32 cur_obj_check_interacted(void), cur_obj_clear_interact_status_flag(s32), cur_obj_was_attacked_or_ground_pounded(void);
s32 cur_obj_check_grabbed_mario(void), obj_attack_collided_from_other_object(OBJ);
s32 obj_handle_attacks(struct ObjectHitbox *, s32, u8 *), obj_check_attacks(struct ObjectHitbox *, s32);
s32 obj_update_standard_actions(f32), obj_die_if_above_lava_and_health_non_positive(void), obj_move_for_one_second(s32);
s32 cur_obj_set_hitbox_and_die_if_attacked(struct ObjectHitbox *, s32 sound, s32 dropsNothing);
void obj_die_if_health_non_positive(void), obj_set_knockback_action(s32), obj_set_squished_action(void);
void obj_explode_and_spawn_coins(f32, s32);
s8 obj_lava_death(void);

/* Coins and particles */
void obj_spawn_loot_yellow_coins(OBJ, s32, f32), obj_spawn_yellow_coins(OBJ, s8), obj_spawn_loot_blue_coins(OBJ, s32, f32, s16);
void cur_obj_spawn_loot_blue_coin(void), cur_obj_spawn_loot_coin_at_mario_pos(void);
s32 bhv_coin_sparkles_init(void);
void cur_obj_spawn_particles(struct SpawnParticlesInfo *), spawn_mist_particles(void);
void spawn_mist_particles_variable(s32, s32, f32), spawn_mist_particles_with_sound(u32);
void spawn_triangle_break_particles(s16, s16, f32, s16), spawn_sparkle_particles(s32, s32, s32, s32);
void spawn_orange_number(s8, s16, s16, s16);

/* Animation */
void cur_obj_init_animation(s32), cur_obj_init_animation_with_sound(s32), cur_obj_init_animation_with_accel_and_sound(s32, f32);
void obj_init_animation_with_sound(OBJ, const struct Animation *const *, s32), cur_obj_init_animation_and_anim_frame(s32, s32);
void cur_obj_init_animation_and_extend_if_at_end(s32), cur_obj_init_anim_extend(s32);
void cur_obj_set_y_vel_and_animation(f32, s32), cur_obj_unrender_set_action_and_anim(s32, s32);
void cur_obj_extend_animation_if_at_end(void), cur_obj_reverse_animation(void), exec_anim_sound_state(struct SoundState *);
s32 cur_obj_init_animation_and_check_if_near_end(s32), cur_obj_init_anim_and_check_if_end(s32);
s32 cur_obj_init_anim_check_frame(s32, s32), cur_obj_set_anim_if_at_end(s32);
s32 cur_obj_check_if_near_animation_end(void), cur_obj_check_if_at_animation_end(void);
s32 cur_obj_check_anim_frame(s32), cur_obj_check_anim_frame_in_range(s32, s32);
s32 cur_obj_play_sound_at_anim_range(s8, s8, u32), set_obj_anim_with_accel_and_sound(s16, s16, s32);

/* Dialogs and the save file */
s32 cur_obj_update_dialog(s32, s32, s32, s32), cur_obj_update_dialog_with_cutscene(s32, s32, s32, s32);
s32 obj_update_race_proposition_dialog(s16), set_mario_npc_dialog(s32);
s16 trigger_obj_dialog_when_facing(s32 *, s16, f32, s32), get_dialog_id(void);
s16 cutscene_object_with_dialog(u8, OBJ, s16), cutscene_object(u8, OBJ);
void create_dialog_box(s16), save_file_set_flags(u32), save_file_clear_flags(u32);
u32 save_file_get_flags(void), save_file_get_star_flags(s32, s32);
s32 save_file_get_total_star_count(s32, s32, s32), save_file_is_cannon_unlocked(void);

/* What the stock scripts call */
void bhv_mario_update(void), bhv_yellow_coin_init(void), bhv_yellow_coin_loop(void), bhv_temp_coin_loop(void),
    bhv_coin_formation_init(void), bhv_coin_formation_loop(void), bhv_coin_formation_spawn_loop(void),
    bhv_spawned_coin_init(void), bhv_spawned_coin_loop(void), bhv_moving_yellow_coin_init(void),
    bhv_moving_yellow_coin_loop(void), bhv_blue_coin_sliding_jumping_init(void), bhv_blue_coin_jumping_loop(void),
    bhv_golden_coin_sparkles_loop(void), bhv_coin_sparkles_loop(void), bhv_sparkle_spawn_loop(void),
    bhv_white_puff_exploding_loop(void), bhv_bobomb_bully_death_smoke_init(void), bhv_dust_smoke_loop(void),
    bhv_orange_number_init(void), bhv_orange_number_loop(void), bhv_sound_spawner_init(void),
    bhv_object_water_wave_init(void), bhv_object_water_wave_loop(void), bhv_object_bubble_init(void),
    bhv_object_bubble_loop(void), bhv_bubble_splash_init(void);

/* Logged */
void play_sound(s32, f32 *), cur_obj_play_sound_1(s32), cur_obj_play_sound_2(s32), create_sound_spawner(s32);
void play_puzzle_jingle(void), play_power_star_jingle(u8), play_race_fanfare(void), play_star_fanfare(void);
void play_toads_jingle(void), play_peachs_jingle(void), play_course_clear(void), play_music(u8, u16, u16);
void play_secondary_music(u8, u8, u8, u16), stop_background_music(u16), fadeout_background_music(u16, u16);
void func_80321080(u16), seq_player_lower_volume(u8, u16, u8), seq_player_unlower_volume(u8, u16);
void seq_player_fade_out(u8, u16), fade_volume_scale(u8, u8, u16), stop_sound(u32, f32 *), stop_sounds_from_source(f32 *);
void cur_obj_shake_screen(s32), set_camera_shake_from_point(s16, f32, f32, f32), set_camera_shake_from_hit(s16);
void set_environmental_camera_shake(s16), cur_obj_start_cam_event(OBJ, s32);
void print_debug_bottom_up(const char *, s32), print_debug_top_down_objectinfo(const char *, s32);
void print_text(s32, s32, const char *), print_text_centered(s32, s32, const char *);
void print_text_fmt_int(s32, s32, const char *, s32), queue_rumble_data(s16, s16), reset_rumble_timers_2(s32);
void save_file_set_cap_pos(s16, s16, s16), spawn_default_star(f32, f32, f32), cur_obj_spawn_star_at_y_offset(f32, f32, f32, f32);

#undef OBJ
#undef SCRIPT
