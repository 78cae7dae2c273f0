// What the preview logs instead of doing: sound, camera work, text and dialogs. Also the save file.
#include "core/c/vm/traps.h"
#include "plugins/sm64/calls/call_table.h"
#include "plugins/sm64/calls/helpers.h"

#include <algorithm>

namespace diorama::sm64 {
namespace {

/// An event that comes again within this many frames is the same one going on.
constexpr std::uint32_t repeatFrames = 8;
constexpr std::uint32_t sceneFrames = 30;

enum Answer : std::uint8_t { NotYet, Yes, Closed = 3 };

constexpr std::array loggedCalls{"play_puzzle_jingle",
                                 "play_power_star_jingle",
                                 "play_race_fanfare",
                                 "play_star_fanfare",
                                 "play_toads_jingle",
                                 "play_peachs_jingle",
                                 "play_course_clear",
                                 "play_music",
                                 "play_secondary_music",
                                 "stop_background_music",
                                 "fadeout_background_music",
                                 "func_80321080",
                                 "seq_player_lower_volume",
                                 "seq_player_unlower_volume",
                                 "seq_player_fade_out",
                                 "fade_volume_scale",
                                 "stop_sound",
                                 "stop_sounds_from_source",
                                 "cur_obj_shake_screen",
                                 "set_camera_shake_from_point",
                                 "set_camera_shake_from_hit",
                                 "set_environmental_camera_shake",
                                 "cur_obj_start_cam_event",
                                 "print_debug_bottom_up",
                                 "print_debug_top_down_objectinfo",
                                 "print_text",
                                 "print_text_centered",
                                 "print_text_fmt_int",
                                 "queue_rumble_data",
                                 "reset_rumble_timers_2",
                                 "save_file_set_cap_pos",
                                 "spawn_default_star",
                                 "cur_obj_spawn_star_at_y_offset"};

void tellSound(Host& host, std::int32_t sound) {
    tell(host, fmt::format("sound {:#010x}", static_cast<std::uint32_t>(sound)));
}

bool isSceneOpen(const Host& host) {
    return host.world.frame < host.world.calls.sceneEnd;
}

/// Called every frame, and true in the one in which the scene ends.
bool playScene(Host& host, std::string_view name) {
    auto& end = host.world.calls.sceneEnd;
    if (end == host.world.frame) {
        end = 0;
        return true;
    }
    if (!isSceneOpen(host)) {
        end = host.world.frame + sceneFrames;
        tell(host, fmt::format("{} is not shown, and ends by itself after {} frames", name, sceneFrames));
    }
    return false;
}

int playDialog(Host& host, int dialog, bool asks) {
    if (!playScene(host, fmt::format("dialog {}{}", dialog, asks ? " (answered with yes)" : "")))
        return NotYet;
    return asks ? Yes : Closed;
}

/// Time stands still while it lasts, as in the game.
int talk(Host& host, Object& o, int flags, int dialog, bool asks) {
    constexpr int turnsToMario = 0x01, keepsTimeStopped = 0x10;
    if (o.oDialogState == 0 && !isReadyToSpeak(host))
        return NotYet;
    if (flags & turnsToMario)
        turnMoveYaw(o, angleTo(o, marioOf(host)), 0x800);
    o.oDialogResponse = narrowed(playDialog(host, dialog, asks));
    o.oDialogState = o.oDialogResponse == NotYet ? 2 : 0;
    const auto stopsTime = o.oDialogResponse == NotYet || (flags & keepsTimeStopped);
    setBits(host.ram.timeStopState, stop_bit::enabled, stopsTime);
    setBits(o.activeFlags, active_bit::initiatedTimeStop, stopsTime);
    return o.oDialogResponse;
}

bool cutsceneAsks(int cutscene) {
    constexpr int capSwitch = 161, race = 163;
    return cutscene == capSwitch || cutscene == race;
}

int talkWhenFacing(Host& host, Object& o, std::int32_t& isTalking, std::int16_t dialog, float range) {
    const auto faceEachOther =
        angleBetween(o.oFaceAngleYaw, marioOf(host).header.gfx.angle[1] + 0x8000) < 0x1000 &&
        angleBetween(o.oMoveAngleYaw, o.oAngleToMario) < 0x1000;
    if (!isTalking && !(faceEachOther && isMarioNear(host, o.oPosX, o.oPosY, o.oPosZ, truncated(range))))
        return NotYet;
    const auto answer = playDialog(host, dialog, false);
    isTalking = answer == NotYet;
    return answer;
}

void addDialogCalls(CallTable& table) {
    table.current("cur_obj_update_dialog", [](Host& host, Object& o, int, int flags, int dialog) {
        constexpr int asks = 0x04, turnsToMario = 0x01;
        return talk(host, o, flags & ~turnsToMario, dialog, flags & asks);
    });
    table.current("cur_obj_update_dialog_with_cutscene",
                  [](Host& host, Object& o, int, int flags, int cutscene, int dialog) {
                      return talk(host, o, flags, dialog, cutsceneAsks(cutscene));
                  });
    table.current("obj_update_race_proposition_dialog",
                  [](Host& host, Object& o, int dialog) { return talk(host, o, 0x11, dialog, true); });
    table.current("trigger_obj_dialog_when_facing", talkWhenFacing);
    table.add("cutscene_object_with_dialog", [](Host& host, int cutscene, c::Address, int dialog) {
        return playDialog(host, dialog, cutsceneAsks(cutscene));
    });
    table.add("cutscene_object", [](Host& host, int cutscene) {
        const auto starts = !isSceneOpen(host);
        return playScene(host, fmt::format("cutscene {}", cutscene)) ? -1 : starts ? 1 : 0;
    });
    table.add("set_mario_npc_dialog", [](int look) {
        constexpr int readyToSpeak = 2;
        return look != 0 ? readyToSpeak : 0;
    });
    table.add("create_dialog_box", [](Host& host, std::int16_t dialog) {
        host.world.calls.dialogId = dialog;
        playDialog(host, dialog, false);
    });
    table.add("get_dialog_id", [](Host& host) { return isSceneOpen(host) ? host.world.calls.dialogId : -1; });
}

/// The preview plays a new game.
void addSaveFileCalls(CallTable& table) {
    table.add("save_file_get_flags", [](Host& host) { return host.world.calls.saveFlags; });
    table.add("save_file_set_flags", [](Host& host, std::uint32_t bits) {
        constexpr std::uint32_t fileExists = 1;
        setBits(host.world.calls.saveFlags, bits | fileExists);
    });
    table.add("save_file_clear_flags", [](Host& host, std::uint32_t bits) {
        constexpr std::uint32_t fileExists = 1;
        host.world.calls.saveFlags = (host.world.calls.saveFlags & ~bits) | fileExists;
    });
    for (const auto* name :
         {"save_file_get_star_flags", "save_file_get_total_star_count", "save_file_is_cannon_unlocked"})
        table.add(name, [](Host& host) {
            tell(host, "the save file is read as that of a new game, with no stars and no cannons");
            return 0;
        });
}

} // namespace

void tell(Host& host, std::string_view text) {
    std::uint32_t key = 2166136261;
    for (const unsigned char letter : text)
        key = (key ^ letter) * 16777619;
    auto& logged = host.world.calls.logged;
    auto entry = std::ranges::find(logged, key, &CallState::Logged::key);
    const auto repeats = entry != logged.end() && host.world.frame - entry->frame <= repeatFrames;
    if (entry == logged.end())
        entry = std::ranges::min_element(logged, {}, &CallState::Logged::frame);
    *entry = {key, host.world.frame};
    if (!repeats && host.observer.onEvent)
        host.observer.onEvent({std::string(text), c::userSpan(host.machine)});
}

void playSound(Host& host, const Object& o, std::int32_t sound) {
    if (o.header.gfx.node.flags & render_bit::active)
        tellSound(host, sound);
}

void spawnSound(Host& host, Object& o, std::int32_t sound) {
    spawnStock(host, o, stock_model::none, "bhvSoundSpawner").oCustom[0] = sound;
}

void addEventCalls(CallTable& table) {
    addDialogCalls(table);
    addSaveFileCalls(table);
    table.add("play_sound", tellSound);
    table.current("cur_obj_play_sound_1", playSound);
    table.current("cur_obj_play_sound_2", playSound);
    table.current("create_sound_spawner", spawnSound);
    table.current("bhv_sound_spawner_init",
                  [](Host& host, Object& o) { tellSound(host, wrapped(o.oCustom[0])); });
    for (const auto* name : loggedCalls)
        table.addNative(name, [text = fmt::format("{} has no effect in the preview", name)](c::Call& call) {
            tell(call.host<Host>(), text);
        });
}

} // namespace diorama::sm64
