// Records for the preview's items. What C writes to an item's position moves it.
#include "preview.h"

enum { MOST_KINDS = 1024 };

// Where each icon is in the ROM, which is absent.
s32 gItemIconRasterOffsets[MOST_KINDS];
s32 gItemIconPaletteOffsets[MOST_KINDS];

static ItemEntity items[MAX_ITEM_ENTITIES];
// Each record's position as the preview last knew it.
static Vec3f known[MAX_ITEM_ENTITIES];
static s32 itemsAsked;

static void passOnMove(s32 index) {
    Vec3f* now = &items[index].pos;

    if (now->x != known[index].x || now->y != known[index].y || now->z != known[index].z)
        diorama_move_item(index, now);
    known[index] = *now;
}

ItemEntity* get_item_entity(s32 index) {
    s32 id;

    if (index < 0 || index >= MAX_ITEM_ENTITIES) return NULL;
    passOnMove(index);
    id = diorama_find_item(index, &items[index].pos);
    if (id < 0) return NULL;
    items[index].itemID = id;
    known[index] = items[index].pos;
    if (itemsAsked <= index) itemsAsked = index + 1;
    return &items[index];
}

s32 make_item_entity_nodelay(s32 id, f32 x, f32 y, f32 z, s32 mode, s32 flag) {
    return make_item_entity(id, x, y, z, mode, 0, -1, flag);
}

void set_item_entity_position(s32 index, f32 x, f32 y, f32 z) {
    if (get_item_entity(index)) items[index].pos = (Vec3f){ x, y, z };
}

void set_item_entity_flags(s32 index, s32 flags) {
    if (get_item_entity(index)) items[index].flags |= flags;
}

void clear_item_entity_flags(s32 index, s32 flags) {
    if (get_item_entity(index)) items[index].flags &= ~flags;
}

void diorama_step_items(void) {
    s32 index;

    for (index = 0; index < itemsAsked; index++) passOnMove(index);
}
