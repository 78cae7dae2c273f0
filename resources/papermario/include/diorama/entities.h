// Entities' scripts and functions.
#pragma once

#define es_End ENTITY_SCRIPT_OP_End,
#define es_Jump(to) ENTITY_SCRIPT_OP_Jump, (s32)(to),
#define es_Call(function) ENTITY_SCRIPT_OP_Call, (s32)(function),
#define es_SetCallback(function, delay) ENTITY_SCRIPT_OP_SetCallback, (delay), (s32)(function),
#define es_Goto(label) ENTITY_SCRIPT_OP_Goto, (label),
#define es_Label(label) ENTITY_SCRIPT_OP_Label, (label),
#define es_Restart es_Goto(0)
#define es_RestartBoundScript ENTITY_SCRIPT_OP_RestartBoundScript,
#define es_SetFlags(bits) ENTITY_SCRIPT_OP_SetFlags, (bits),
#define es_ClearFlags(bits) ENTITY_SCRIPT_OP_ClearFlags, (bits),
#define es_PlaySound(sound) ENTITY_SCRIPT_OP_PlaySound, (sound),

#define STANDARD_ENTITY_MODEL_SCRIPT(gfx, mode) {4, (mode), 1, 60, (s32)(gfx), 2, 0}
#define EVT_MAKE_ENTITY(kind, ...) Call(MakeEntity, Ref(Entity_##kind), __VA_ARGS__, MAKE_ENTITY_END)

extern s32 CreateEntityVarArgBuffer[4];

Entity* get_entity_by_index(s32 slot);
void exec_entity_commandlist(Entity*), set_entity_commandlist(Entity*, s32* script);
s32 entity_start_script(Entity*), test_player_entity_aabb(Entity*);
s32 create_entity(EntityBlueprint*, ...), get_entity_type(s32 slot);
void delete_entity(s32 slot), entity_reset_collision(Entity*);
