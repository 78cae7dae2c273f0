// What the sources of this folder need of the preview, and of each other. They are compiled against the
// checkout's headers, and take the place of the parts of its engine that the preview has its own of.
#pragma once

void diorama_enter(s32 story, s32 entry), diorama_place_partner(s32 partner), diorama_log(const char* text);
s32 diorama_current_partner(void), diorama_encounter_phase(void), diorama_enemy_count(void);
Enemy *diorama_enemy(s32 index, s32* placeInGroup), *diorama_met_enemy(void);
void diorama_model_box(s32 model, Vec3f* centre, Vec3f* size), diorama_pose_model(s32 model, Matrix4f matrix);
void diorama_follow_model(s32 collider);
s32 diorama_find_item(s32 index, Vec3f* position);
void diorama_move_item(s32 index, Vec3f* position);

void diorama_step_player(void), diorama_step_models(void), diorama_step_items(void);
