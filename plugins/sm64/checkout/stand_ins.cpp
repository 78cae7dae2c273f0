#include "plugins/sm64/checkout/stand_ins.h"

#include "core/c/syntax/type.h"
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"
#include "plugins/sm64/runtime/build.h"
#include "plugins/sm64/surfaces/surfaces.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// Ours do the same, but for the state that they keep. `obj_set_hitbox` also notes where each size came from.
constexpr std::array engineCalls{"bhv_mario_update", "random_u16", "obj_set_hitbox",
                                 "set_object_respawn_info_bits", "play_sound"};

/// They only sound, shake or print.
constexpr std::array loggedCalls{"play_music",
                                 "play_secondary_music",
                                 "stop_background_music",
                                 "stop_secondary_music",
                                 "fadeout_background_music",
                                 "play_puzzle_jingle",
                                 "play_power_star_jingle",
                                 "play_toads_jingle",
                                 "play_peachs_jingle",
                                 "play_race_fanfare",
                                 "play_star_fanfare",
                                 "play_course_clear",
                                 "seq_player_fade_out",
                                 "seq_player_lower_volume",
                                 "seq_player_unlower_volume",
                                 "fade_volume_scale",
                                 "func_80321080",
                                 "stop_sound",
                                 "stop_sounds_from_source",
                                 "set_sound_moving_speed",
                                 "set_camera_shake_from_point",
                                 "set_camera_shake_from_hit",
                                 "set_environmental_camera_shake",
                                 "queue_rumble_data",
                                 "reset_rumble_timers_2",
                                 "level_control_timer",
                                 "print_text",
                                 "print_text_centered",
                                 "print_text_fmt_int",
                                 "save_file_set_flags",
                                 "save_file_clear_flags",
                                 "save_file_set_cannon_unlocked",
                                 "save_file_set_cap_pos"};

/// An empty save file, and the game's debug screens, which are off.
constexpr std::array idleCalls{"save_file_get_flags",
                               "save_file_get_star_flags",
                               "save_file_get_total_star_count",
                               "save_file_is_cannon_unlocked",
                               "save_file_get_cap_pos",
                               "print_debug_bottom_up",
                               "print_debug_top_down_objectinfo",
                               "try_print_debug_mario_level_info",
                               "try_do_mario_debug_object_spawn",
                               "stub_mario_step_2"};

/// The puppet never talks, so for him no scene starts.
constexpr std::array sceneCalls{"mario_ready_to_speak",
                                "set_mario_npc_dialog",
                                "cutscene_object",
                                "cutscene_object_with_dialog",
                                "cutscene_object_without_dialog",
                                "create_dialog_box",
                                "create_dialog_box_with_response",
                                "get_dialog_id"};

/// Does nothing if the program does not use the variable.
void setVariable(Host& host, std::string_view name, std::int32_t value, std::string_view memberName = {}) {
    const auto* global = host.program.findGlobal(name);
    if (!global || !global->type)
        return;
    auto address = global->address;
    auto bytes = global->size;
    if (!memberName.empty()) {
        if (!global->type->record)
            return;
        const auto& members = global->type->record->members;
        const auto member = std::ranges::find(members, memberName, &c::Member::name);
        if (member == members.end())
            return;
        address += member->offset;
        bytes = member->type->size();
    }
    host.memory.writeBytes(address, {reinterpret_cast<const char*>(&value), std::min<std::size_t>(bytes, 4)});
}

void addSceneCalls(c::Natives& natives) {
    natives["cutscene_object_without_dialog"] = [scene = natives.at("cutscene_object")](c::Call& call) {
        scene(call);
        call.setResult(std::int32_t{call.result().as<std::int32_t>() < 0});
    };
    natives["create_dialog_box_with_response"] = [dialog = natives.at("create_dialog_box")](c::Call& call) {
        constexpr int yes = 1;
        dialog(call);
        setVariable(call.host<Host>(), "gDialogResponse", yes);
    };
    for (const std::string_view name : sceneCalls) {
        auto& native = natives.find(name)->second;
        native = [shown = native, otherwise = name == "get_dialog_id" ? -1 : 0](c::Call& call) {
            if (call.host<Host>().world.player.isStandIn)
                shown(call);
            else
                call.setResult(std::int32_t{otherwise});
        };
    }
}

/// HackerSM64's surface functions, answered by the original game's rules.
void addHackerCalls(CallTable& table) {
    table.add("find_water_level", [](Host& host, int x, int z) {
        return truncated(findWaterLevel(host, static_cast<float>(x), static_cast<float>(z)));
    });
    table.add("find_poison_gas_level", [](Host& host, int x, int z) {
        return truncated(findGasLevel(host, static_cast<float>(x), static_cast<float>(z)));
    });
    table.add("find_room_floor", [](Host& host, float x, float y, float z, GuestPtr<Surface>& floor) {
        const auto hit = findFloor(host, {x, y, z}, true);
        floor = pointerTo(host, hit.surface);
        return hit.height;
    });
    table.current("load_object_static_model", [](Host& host, Object& object) {
        if (const auto slot = slotAt(host.pointerTo(object)); slot != noSlot)
            host.world.pool.slots[slot].keepsCollision = 1;
    });
    table.add("get_room_at_pos", [](Host& host, float x, float y, float z) {
        const auto* floor = host.world.surfaces.hasRooms ? findFloor(host, {x, y, z}, true).surface : nullptr;
        return floor ? int{floor->room} : -1;
    });
}

} // namespace

bool isStoodInFor(std::string_view name) {
    const auto isIn = [&](const auto& names) { return std::ranges::count(names, name) != 0; };
    return isIn(engineCalls) || isIn(loggedCalls) || isIn(idleCalls) || isIn(sceneCalls);
}

void addStandIns(c::CompileOptions& options, bool isHacker) {
    options.memory.globalBytes = 1 << 20;
    options.memory.romBytes = 4 << 20;
    options.undefinedHints.clear();
    CallTable table(options.natives);
    for (const auto* name : loggedCalls)
        table.addNative(name, [text = fmt::format("{} has no effect in the preview", name)](c::Call& call) {
            tell(call.host<Host>(), text);
        });
    for (const auto* name : idleCalls)
        table.add(name, [] { return 0; });
    addSceneCalls(options.natives);
    if (isHacker)
        addHackerCalls(table);
}

void enterLevel(Host& host) {
    constexpr int fullWedges = 8;
    const auto& level = host.build.level;
    host.ram.currLevelNum = narrowed(level.number);
    setVariable(host, "gCurrCourseNum", level.course);
    setVariable(host, "gHudDisplay", fullWedges, "wedges");
    setVariable(host, "gCCMEnteredSlide", host.ram.currAreaIndex == 2 ? 1 : 0);
    if (const auto* status = host.program.findGlobal("gPlayerCameraState"))
        host.ram.mario.statusForCamera = status->address;
}

} // namespace diorama::sm64
