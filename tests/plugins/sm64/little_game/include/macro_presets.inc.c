#include "macro_presets.h"
struct MacroPreset { const BehaviorScript *behavior; s16 model, param; };
static struct MacroPreset sPresets[] = {
    { bhvRoller, MODEL_NONE, 0 },
    { bhvHopper, MODEL_HOPPER, HOPPER_BP_BOLD },
};
