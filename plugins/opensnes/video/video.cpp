#include "plugins/opensnes/video/calls.h"

#include <bit>

namespace diorama::opensnes {

namespace video {

namespace {

// The start-up code hides every sprite. The game may have filled entries before we are first called.
void powerOn(Video& video, Oam& oam) {
    video.poweredOn = true;
    for (int id = 0; id < spriteCount; ++id) {
        if (std::bit_cast<std::uint32_t>(oam.entries[id]) == 0)
            oam.hide(id);
        video.screen.oam.hide(id);
    }
}

// The game's own handler runs after the SDK's work, and before the pads are read for the next frame.
void addInterruptCalls(c::Natives& natives) {
    natives["nmiSet"] =
        natives["nmiSetBank"] = [](c::Call& call) { videoOf(call).nmiHandler = call.arg<c::Address>(0); };
    natives["nmiClear"] = [](c::Call& call) { videoOf(call).nmiHandler = 0; };
    auto& wait = natives.at("WaitForVBlank");
    wait = [endFrame = wait](c::Call& call) {
        endFrame(call);
        if (const auto handler = videoOf(call).nmiHandler)
            call.invokeAddress(handler);
    };
}

void addHints(c::CompileOptions& options) {
    const auto hint = [&](const char* text, std::initializer_list<const char*> names) {
        for (const auto* name : names)
            options.undefinedHints.emplace(name, text);
    };
    hint("it is private to the SDK, so use padHeld, padPressed or padReleased",
         {"pad_keys", "pad_keysdown", "pad_keysold"});
    hint("the preview does not count scanlines", {"isInVBlank", "profileGetScanline", "profileScanlineEnd"});
    hint("the preview does not lay out text", {"textGetX", "textGetY", "cursor_x", "cursor_y"});
    hint("the preview does not run the sound processor",
         {"snesmodGetPosition", "audioGetFreeMemory", "audioGetSampleInfo", "audioGetVoiceState",
          "audioGetVolume"});
    hint("the preview does not track screen effects",
         {"hdmaGetEnabled", "hdma_wave_speed", "cgadsub", "cgwsel"});
    hint("the preview has no mouse or Super Scope",
         {"mouseGetSensitivity", "scopeGetX", "scopeGetY", "scopeGetRawX", "scopeGetRawY", "scopeSinceShot",
          "scope_centerh", "scope_centerv", "scope_holddelay", "scope_shothraw", "scope_shotvraw"});
}

} // namespace

Oam& editOam(World& world, c::Memory& memory) {
    auto& variables = memory.edit(ram);
    if (!world.video.poweredOn)
        powerOn(world.video, variables.oam);
    variables.oamChanged = 1;
    return variables.oam;
}

SpriteNote& notePlaced(World& world, const c::MemoryView& memory, int id) {
    const auto& engine = memory.view(engineRam);
    return world.video.notes[id] = {.frame = world.frame,
                                    .cameraX = engine.cameraX,
                                    .cameraY = engine.cameraY,
                                    .slot = world.runningSlot()};
}

void addTable(c::CompileOptions& options, const std::string& name, int count, int itemBytes,
              const std::function<int(int)>& item) {
    c::HostData table{.name = "OpenSNES " + name, .labels = {{.name = name}}};
    for (int index = 0; index < count; ++index) {
        for (int byte = 0; byte < itemBytes; ++byte)
            table.bytes += static_cast<char>(item(index) >> (8 * byte));
    }
    options.hostData.push_back(std::move(table));
}

} // namespace video

void addVideoCalls(c::CompileOptions& options) {
    using namespace video;
    static const auto natives = [] {
        c::Natives all;
        addCollisionCalls(all);
        addConsoleCalls(all);
        addSilentCalls(all);
        addSoundCalls(all);
        addSpriteCalls(all);
        addTransferCalls(all);
        return all;
    }();
    options.natives.insert(natives.begin(), natives.end());
    addDynamicSpriteCalls(options);
    addMathCalls(options);
    addInterruptCalls(options.natives);
    addHints(options);
    options.librarySources.emplace_back(":/opensnes/library/waiting.c");

    const auto variable = [&](const char* name, std::size_t offset) {
        options.fixedSymbols.emplace(name, ram.address + static_cast<c::Address>(offset));
    };
    variable("oamMemory", offsetof(Ram, oam));
    variable("frame_count", offsetof(Ram, frameCount));
    variable("oam_update_flag", offsetof(Ram, oamChanged));
    variable("vblank_flag", offsetof(Ram, waitingForVBlank));
    variable("text_config", offsetof(Ram, text));
}

void verticalBlank(World& world, c::Memory& memory) {
    using namespace video;
    auto& variables = memory.edit(ram);
    auto& screen = world.video.screen;
    if (!world.video.poweredOn)
        powerOn(world.video, variables.oam);
    ++variables.frameCount;
    variables.waitingForVBlank = 0;
    flushDynamicSprites(world, memory);
    if (std::exchange(variables.oamChanged, 0) != 0) {
        screen.oam = variables.oam;
        screen.notes = world.video.notes;
    }
    screen.frame = world.frame;
    screen.cameraX = memory.view(engineRam).cameraX;
    screen.cameraY = memory.view(engineRam).cameraY;
}

} // namespace diorama::opensnes
