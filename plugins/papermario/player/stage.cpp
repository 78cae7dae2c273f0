// Speech, markers, and the calls that the preview only logs.
#include "core/base/readers.h"
#include "plugins/papermario/evt/state.h"
#include "plugins/papermario/npc/npcs.h"
#include "plugins/papermario/player/state.h"

#include <algorithm>

namespace diorama::papermario {
namespace {

constexpr std::int32_t speechFrames = 120, markerFrames = 90;

/// For the camera, sound, effects, textures, and the way to other maps.
constexpr std::string_view loggedCalls[]{"PanToTarget",       "SetCamSpeed",
                                         "SetPanTarget",      "UseSettingsFrom",
                                         "SetCamDistance",    "SetCamPitch",
                                         "SetCamPerspective", "SetCamBGColor",
                                         "SetCamEnabled",     "SetCamLeadPlayer",
                                         "SetCamType",        "SetCamPosA",
                                         "SetCamPosB",        "SetCamPosC",
                                         "SetCamTarget",      "SetCamProperties",
                                         "AdjustCam",         "ResetCam",
                                         "SetCamViewport",    "SetMusic",
                                         "FadeOutMusic",      "FadeInMusic",
                                         "PushSong",          "PopSong",
                                         "PlayAmbientSounds", "ClearAmbientSounds",
                                         "PlaySound",         "PlaySoundAt",
                                         "PlaySoundAtF",      "PlaySoundAtNpc",
                                         "PlaySoundAtPlayer", "PlaySoundAtCollider",
                                         "PlaySoundAtModel",  "PlaySoundWithVolume",
                                         "StopSound",         "UseDoorSounds",
                                         "PlayEffect_impl",   "ShowEmote",
                                         "ShowSweat",         "ShowSleepBubble",
                                         "EnableTexPanning",  "SetTexPanner",
                                         "SetSpriteShading",  "SetZoneEnabled",
                                         "DemoJoystickXY",    "GotoMap",
                                         "GotoMapSpecial",    "UseExitHeading",
                                         "SetPlayerJumpscale"};

StageState& stageOf(Host& host) {
    return host.arena.at<StageState>(host.world.stage);
}

Caption captionOf(std::string_view text, ObjectId speaker, const Vec3f& position, std::int32_t frames) {
    Caption caption{speaker, position, frames};
    text.copy(caption.text.data(), caption.text.size() - 1);
    return caption;
}

/// The name that was written for a number that only a build of the game knows, or a string's text. Otherwise
/// empty.
std::string wordsFor(const Host& host, std::int32_t value) {
    for (const auto& [name, number] : host.build.compiled.invented)
        if (number == value && value >= 0x1000)
            return name;
    const auto* global = value < addressLimit ? host.build.program().globalAt(value) : nullptr;
    if (!global)
        return "";
    const auto text = host.memory.peekString(value, global->address + global->size - value);
    const bool isText =
        text.size() + 1 == global->size &&
        std::ranges::none_of(text, [](unsigned char letter) { return letter < ' ' && letter != '\n'; });
    return isText ? std::string(text) : global->name;
}

std::string messageFor(const Host& host, std::int32_t id) {
    auto words = wordsFor(host, id);
    return words.empty() ? fmt::format("MESSAGE_ID(0x{:02X}, 0x{:04X})", id >> 16 & 0xFFFF, id & 0xFFFF)
                         : words;
}

/// Blocks until it has been read. A speaker's id is in the first argument if `hasSpeaker`.
Callable speech(bool hasSpeaker, int messageArgument) {
    return [=](Args& args) {
        auto& host = args.host;
        if (!args.isFirst)
            return stageOf(host).speech.framesLeft > 0 ? Status::Block : Status::Done;
        const auto* npc = hasSpeaker ? resolveNpc(host, args.script, args.integer(0)) : nullptr;
        const auto text = messageFor(host, args.integer(messageArgument));
        stageOf(host).speech = captionOf(text, npc ? slotOf(host, *npc).object : 0, {}, speechFrames);
        host.log(npc ? fmt::format("NPC {} says: {}", npc->npcID, text) : "message: " + text);
        return Status::Block;
    };
}

/// A, or waiting, gives the first answer, and B the second.
Status choose(Args& args) {
    auto& stage = stageOf(args.host);
    const bool declines = !args.isFirst && args.host.ram.player.pressedButtons & button::b;
    if (declines)
        stage.speech.framesLeft = 0;
    args.script.varTable[0] = declines;
    return speech(false, 0)(args);
}

Status showItem(Args& args) {
    if (args.isFirst)
        showMessage(args.host, "got " + itemName(args.integer(0)));
    return stageOf(args.host).speech.framesLeft > 0 ? Status::Block : Status::Done;
}

} // namespace

void logCall(Args& args, std::string_view name) {
    if (!args.host.observer.onEvent)
        return;
    std::string list;
    for (int index = 0; index < args.count(); ++index) {
        // Arguments that the game never reads may name anything.
        std::string text = "?";
        try {
            const auto whole = args.integer(index);
            text = wordsFor(args.host, whole);
            if (text.empty())
                text = args.word(index) <= -220'000'000 && whole > addressLimit
                           ? fmt::format("{}", args.real(index))
                           : std::to_string(whole);
        } catch (const c::Fault&) {
        }
        list += (index ? ", " : "") + text;
    }
    args.host.log(fmt::format("{}({})", name, list));
}

std::string itemName(std::int32_t item) {
    static const auto header = DiskReader().read(FileId(":/papermario/include/diorama/constants.h"));
    const auto all = std::string_view(*header).substr(header->find("enum ItemIDs"));
    const auto list = all.substr(0, all.find('}'));
    const auto end = list.find(fmt::format(" = {},", item));
    if (end == list.npos)
        return std::to_string(item);
    const auto start = list.rfind(' ', end - 1) + 1;
    return std::string(list.substr(start, end - start));
}

void showMessage(Host& host, std::string_view text) {
    stageOf(host).speech = captionOf(text, 0, {}, speechFrames);
    host.log(std::string(text));
}

void showMarker(Host& host, std::string_view label, const Vec3f& position) {
    auto& stage = stageOf(host);
    stage.markers[stage.markerCount++ % stage.markers.size()] = captionOf(label, 0, position, markerFrames);
    host.log(std::string(label));
}

void updateStage(Host& host) {
    auto& stage = stageOf(host);
    for (auto& marker : stage.markers)
        marker.framesLeft -= marker.framesLeft > 0;
    if (stage.speech.framesLeft > 0 && host.ram.player.pressedButtons & button::a) {
        stage.speech.framesLeft = 0;
        // The press that closes it opens nothing else.
        host.ram.player.pressedButtons &= ~button::a;
    }
    stage.speech.framesLeft -= stage.speech.framesLeft > 0;
}

void addStageCalls(Registry& registry) {
    for (const auto name : loggedCalls)
        registry.action(std::string(name), [name](Args& args) { logCall(args, name); });
    // Scripts loop round it, and count on the frame that it always takes.
    registry.callable("WaitForCam", [](Args& args) {
        if (args.isFirst)
            logCall(args, "WaitForCam");
        return args.isFirst ? Status::Block : Status::Done;
    });
    registry.callable("ShakeCam", [](Args& args) {
        auto& left = args.script.functionTemp[0];
        if (args.isFirst) {
            logCall(args, "ShakeCam");
            left = std::max(args.integer(2), 0);
        }
        return left-- > 0 ? Status::Block : Status::Done;
    });
    for (const auto* name : {"SpeakToPlayer", "ContinueSpeech"})
        registry.callable(name, speech(true, 4));
    for (const auto* name : {"EndSpeech", "CloseMessage", "CloseChoice", "CancelMessage"})
        registry.action(name, [](Args& args) { stageOf(args.host).speech.framesLeft = 0; });
    registry.callable("SwitchMessage", speech(false, 0));
    registry.callable("ShowChoice", choose);
    registry.callable("ShowGotItem", showItem);
    registry.callable("SpeakToNpc", speech(true, 5));
    registry.callable("ShowMessageAtScreenPos", speech(false, 0));
    registry.callable("ShowMessageAtWorldPos", speech(false, 0));
    // Play always starts at the first entry, as if the player had walked in.
    for (const auto* name : {"GetEntryID", "GetLoadType"})
        registry.action(name, [](Args& args) { args.set(0, 0); });
    for (const auto* name : {"sfx_play_sound", "sfx_play_sound_at_position"})
        registry.function(
            name, [name](Host& host, std::int32_t sound) { host.log(fmt::format("{}({})", name, sound)); });
}

} // namespace diorama::papermario
