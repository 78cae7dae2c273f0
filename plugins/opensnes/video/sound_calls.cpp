// Music, effects and emulator messages, which become events.
#include "plugins/opensnes/video/calls.h"

#include <algorithm>
#include <bit>

namespace diorama::opensnes::video {

namespace {

using c::Call;

// A call that the game repeats in every frame is one event, until it pauses.
void report(Call& call, std::string text) {
    const auto& host = call.host<Host>();
    auto& recent = host.world.video.sound.recent;
    std::uint32_t hash = 0;
    for (const char character : text)
        hash = hash * 131 + static_cast<Byte>(character);

    auto* entry = std::ranges::find(recent, hash, &Sound::Recent::call);
    const bool repeats = entry != recent.end() && entry->frame + 1 >= host.world.frame;
    if (entry == recent.end())
        entry = std::ranges::min_element(recent, {}, &Sound::Recent::frame);
    *entry = {hash, host.world.frame};
    if (!repeats && host.observer.onEvent)
        host.observer.onEvent({std::move(text), call.span()});
}

// The lowest free voice, or else the last. Only the game frees one.
void takeVoice(Call& call, Sound& sound) {
    const int voice = std::min(std::countr_one(sound.busyVoices), 7);
    sound.busyVoices |= static_cast<Byte>(1 << voice);
    call.setResult(voice);
}

} // namespace

void addSoundCalls(c::Natives& natives) {
    const auto event = [&](const char* name, std::size_t arguments, void (*effect)(Call&, Sound&) = nullptr) {
        natives[name] = [=](Call& call) {
            auto text = fmt::format("{}(", name);
            for (std::size_t index = 0; index < arguments; ++index)
                text += fmt::format("{}{}", index == 0 ? "" : ", ", call.arg<Word>(index));
            report(call, text + ")");
            if (effect)
                effect(call, videoOf(call).sound);
        };
    };

    natives["snesmodInit"] = [](Call& call) { videoOf(call).sound.effectsLoaded = 0; };
    natives["snesmodLoadEffect"] = [](Call& call) { call.setResult(videoOf(call).sound.effectsLoaded++); };
    event("snesmodLoadModule", 1, [](Call&, Sound& sound) { sound.effectsLoaded = 0; });
    event("snesmodPlay", 1);
    event("snesmodPause", 0);
    event("snesmodResume", 0);
    event("snesmodStop", 0);
    event("snesmodSetModuleVolume", 1);
    event("snesmodFadeVolume", 2);
    event("snesmodPlayEffect", 4);

    natives["audioInit"] = [](Call& call) { videoOf(call).sound.busyVoices = 0; };
    natives["audioIsReady"] = [](Call& call) { call.setResult(1); };
    natives["audioLoadSample"] = [](Call& call) {
        constexpr int loaded = 0, invalidId = 2;
        call.setResult(call.arg<Byte>(0) < 64 ? loaded : invalidId);
    };
    event("audioSetVolume", 1);
    event("audioPlaySample", 1, takeVoice);
    event("audioPlaySampleEx", 4, takeVoice);
    event("audioStopAll", 0, [](Call&, Sound& sound) { sound.busyVoices = 0; });
    event("audioStopVoice", 1, [](Call& call, Sound& sound) {
        if (const auto voice = call.arg<Byte>(0); voice < 8)
            sound.busyVoices &= static_cast<Byte>(~(1 << voice));
    });

    for (const auto* name : {"spcStop", "spcPauseMusic", "spcResumeMusic"})
        event(name, 0);
    for (const auto* name : {"spcLoad", "spcPlay", "spcSetModuleVolume", "spcPlaySound"})
        event(name, 1);
    event("spcFadeModuleVolume", 2);
    event("spcPlaySoundV", 2);
    event("spcEffect", 3);

    event("consoleMesenBreakpoint", 0);
    natives["consoleNocashMessage"] = [](Call& call) { report(call, std::string(call.stringArg(0))); };
}

} // namespace diorama::opensnes::video
