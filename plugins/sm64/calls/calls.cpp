#include "plugins/sm64/calls/calls.h"

#include "plugins/sm64/calls/call_table.h"

namespace diorama::sm64 {
namespace {

/// Called by the game's own behaviours, but tied to one of them or to a part of the game that is not played.
constexpr std::array missingCalls{"alloc_display_list",
                                  "create_dialog_box_with_response",
                                  "cur_obj_spin_all_dimensions",
                                  "level_control_timer",
                                  "mario_lose_cap_to_enemy",
                                  "mario_retrieve_cap",
                                  "mem_pool_alloc",
                                  "mem_pool_free",
                                  "move_point_along_spline",
                                  "obj_spit_fire",
                                  "platform_on_track_update_pos_or_spawn_ball",
                                  "player_performed_grab_escape_action",
                                  "save_file_set_cannon_unlocked",
                                  "jiggle_bbh_stair",
                                  "stub_mario_step_2"};

} // namespace

void CallTable::addNative(const char* name, c::Native native) {
    natives_.insert_or_assign(name, std::move(native));
}

void addEngineCalls(c::CompileOptions& options) {
    CallTable table(options.natives);
    for (const auto add : {addAnimationCalls, addCoinCalls, addCombatCalls, addEventCalls, addMarioCalls,
                           addMathsCalls, addObjectCalls, addParticleCalls, addPhysicsCalls, addSpawnCalls,
                           addSteeringCalls, addSurfaceCalls})
        add(table);
    for (const auto* name : missingCalls)
        options.undefinedHints[name] =
            "the preview does not have this function of the game, so define it in the level's files";
    options.fixedSymbols["sObjFloor"] = surfacePool.address + offsetof(SurfaceRam, stepFloor);
}

} // namespace diorama::sm64
