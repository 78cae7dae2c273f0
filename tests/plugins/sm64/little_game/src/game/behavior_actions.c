#include "sm64.h"
#include "text_strings.h"

#define o gCurrentObject
extern s16 gCurrCourseNum;
void cur_obj_move_using_vel(void), play_puzzle_jingle(void), compose_a_song(void);
struct Object *spawn_object(struct Object *parent, s32 model, const BehaviorScript *behavior);
extern const BehaviorScript bhvHopperStatue[];

static const f32 sStride = 3;

#include "behaviors/hopper.inc.c"
#include "behaviors/roller.inc.c"
#include "behaviors/singer.inc.c"

void make_a_statue(void) {
    spawn_object(o, MODEL_HOPPER, bhvHopperStatue);
}
