// The game's functions and variables that the preview has, but for those of entities.
#pragma once

extern PlayerStatus gPlayerStatus;
extern CollisionStatus gCollisionStatus;
#define gPlayerStatusPtr (&gPlayerStatus)
extern EvtScript EnemyNpcHit, EnemyNpcDefeat, ExitWalk, EnterWalk;

void diorama_panic(const char* reason);
void *heap_malloc(s32 bytes), *general_heap_malloc(s32 bytes);
s32 heap_free(void* block), general_heap_free(void* block);

// The C library has other functions of these names.
#define atan2 diorama_atan2
#define round diorama_round
f32 atan2(f32 fromX, f32 fromZ, f32 toX, f32 toZ), dist2D(f32 fromX, f32 fromZ, f32 toX, f32 toZ);
f32 dist3D(f32 fromX, f32 fromY, f32 fromZ, f32 toX, f32 toY, f32 toZ);
f32 sin_deg(f32), cos_deg(f32), sin_rad(f32), cos_rad(f32), clamp_angle(f32), sqrtf(f32), fabsf(f32);
f32 get_clamped_angle_diff(f32 from, f32 to), update_lerp(s32 easing, f32 from, f32 to, s32 done, s32 frames);
f64 fabs(f64), sqrt(f64);
int abs(int);
s32 round(f32), rand_int(s32 most);
void add_vec2D_polar(f32* x, f32* z, f32 distance, f32 yaw);

s32 evt_get_variable(Evt*, Bytecode), evt_set_variable(Evt*, Bytecode, s32);
f32 evt_get_float_variable(Evt*, Bytecode), evt_set_float_variable(Evt*, Bytecode, f32);
Evt *start_script(EvtScript*, s32 priority, s32 flags), *get_script_by_id(s32 id);
Evt* start_script_in_group(EvtScript*, u8 priority, u8 flags, u8 group);
void kill_script(Evt*), kill_script_by_ID(s32 id), set_script_group(Evt*, s32),
    set_script_priority(Evt*, s32);
s32 does_script_exist(s32 id), suspend_all_script(s32 id), resume_all_script(s32 id);
s32 suspend_all_group(s32 group), resume_all_group(s32 group);
s32 get_global_flag(s32), set_global_flag(s32), clear_global_flag(s32);
s32 get_area_flag(s32), set_area_flag(s32), clear_area_flag(s32);

Npc *get_npc_unsafe(s32 id), *get_npc_safe(s32 id), *get_npc_by_index(s32 slot), *resolve_npc(Evt*, s32 id);
Enemy *get_enemy(s32 id), *get_enemy_safe(s32 id);
s32 create_basic_npc(NpcBlueprint*);
void free_npc(Npc*), free_npc_by_index(s32 slot), set_npc_yaw(Npc*, f32 yaw);
void npc_move_heading(Npc*, f32 distance, f32 yaw), enable_npc_shadow(Npc*), disable_npc_shadow(Npc*);
void npc_set_decoration(Npc*, s32 slot, s32 type), npc_remove_decoration(Npc*, s32 slot);
void npc_do_world_collision(Npc*), npc_do_other_npc_collision(Npc*);
s32 npc_do_player_collision(Npc*);
s32 npc_raycast_down_sides(s32 channel, f32* x, f32* y, f32* z, f32* depth);
s32 npc_test_move_simple_with_slipping(s32 channel, f32* x, f32* y, f32* z, f32 distance, f32 yaw, f32 height,
                                       f32 diameter);
void npc_follow_init(Npc*, s32 target, FollowAnims*, f32 walkSpeed, f32 runSpeed, s32 idleRadius,
                     s32 walkRadius);
void npc_update_npc_tracking(Npc*), npc_follow_npc(Npc*);
void switch_to_partner(s32 partner);

s32 disable_player_input(void), enable_player_input(void);
void sfx_play_sound(s32 sound), sfx_play_sound_at_position(s32 sound, s32 space, f32 x, f32 y, f32 z);
