// Records for the map's models. What C writes to a model's matrix moves the preview's scenery and colliders.
#include "model.h"
#include "preview.h"

static Model models[MAX_MODELS];
static s32 modelCount;

// It lists the models that C has asked for.
static ModelList listed;
ModelList* gCurrentModels = &listed;

s32 get_model_list_index_from_tree_index(s32 id) {
    s32 index;
    Vec3f size;

    for (index = 0; index < modelCount; index++)
        if (models[index].modelID == id) return index;
    ASSERT(modelCount < MAX_MODELS);
    listed[index] = &models[index];
    models[index].modelID = id;
    guMtxIdentF(models[index].userTransformMtx);
    diorama_model_box(id, &models[index].center, &size);
    return modelCount++;
}

Model* get_model_from_list_index(s32 index) { return &models[index]; }

void get_model_center_and_size(u16 id, f32* x, f32* y, f32* z, f32* width, f32* height, f32* depth) {
    Vec3f centre, size;

    diorama_model_box(id, &centre, &size);
    *x = centre.x, *y = centre.y, *z = centre.z;
    *width = size.x, *height = size.y, *depth = size.z;
}

void diorama_step_models(void) {
    Model* model;

    for (model = models; model < models + modelCount; model++)
        if (model->flags & MODEL_FLAG_MATRIX_DIRTY) {
            model->flags &= ~MODEL_FLAG_MATRIX_DIRTY;
            diorama_pose_model(model->modelID, model->userTransformMtx);
        }
}

void update_collider_transform(s16 collider) {
    diorama_step_models();
    diorama_follow_model(collider);
}
