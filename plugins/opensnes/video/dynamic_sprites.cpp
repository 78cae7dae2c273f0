// The dynamic sprite engine. The nth sprite drawn in a frame takes the nth cell of VRAM, whose tiles are
// replaced only if that sprite asks for a refresh, and only a few in each vertical blank.
#include "plugins/opensnes/video/calls.h"

#include <algorithm>

namespace diorama::opensnes::video {

namespace {

using c::Address;
using c::Call;

constexpr int uploadsPerFrame = 7;
constexpr Byte mode16And32 = 3;

enum class Mistake : Byte { NotInitialised, TooManySprites, TooManyCells, FrameTooHigh, QueueFull };

template <class... Args>
void warnOnce(Call& call, Mistake mistake, fmt::format_string<Args...> text, Args&&... args) {
    auto& warned = videoOf(call).dynamic.warned;
    const auto bit = static_cast<Byte>(1 << static_cast<int>(mistake));
    if ((warned & bit) == 0)
        call.host<Host>().observer.diagnostics.warning(call.span(), text, std::forward<Args>(args)...);
    warned |= bit;
}

/// The first tile of the nth square in a sheet.
constexpr int firstTileOf(int index, int pixels) {
    const int side = pixels / 8;
    const int columns = 16 / side;
    return index / columns * side * 16 + index % columns * side;
}

/// The length of the SDK's tables, which limits both frames and cells.
constexpr int tableLength(int pixels) {
    return pixels == 8 ? 128 : pixels == 16 ? 64 : 16;
}

void oamDynamicInit(Call& call, Address config) {
    const auto [largeVram, smallVram, firstLarge, firstSmall] =
        call.memory().read<std::array<Word, 4>>(config);
    auto& engine = videoOf(call).dynamic;
    engine = {.initialised = true,
              .sizeMode = call.memory().read<Byte>(config + 8),
              .large = {largeVram, firstLarge, firstLarge},
              .small = {smallVram, firstSmall, firstSmall},
              .warned = engine.warned};
    initSprites(call, engine.sizeMode, 0);
}

void queueUpload(Call& call, const DynamicEngine::Upload& upload) {
    auto& engine = videoOf(call).dynamic;
    if (engine.queued < engine.queue.size()) {
        engine.queue[engine.queued++] = upload;
        return;
    }
    warnOnce(
        call, Mistake::QueueFull,
        "more than {} sprites wait for their tiles, which corrupts memory on the console; only {} are sent "
        "each frame, so set oamrefresh only when a sprite's frame changes",
        engine.queue.size(), uploadsPerFrame);
}

void draw(Call& call, Word id, int pixels) {
    if (pixels != 8 && pixels != 16 && pixels != 32)
        return;
    auto& world = worldOf(call);
    auto& engine = world.video.dynamic;
    auto& sprite = call.memory().edit(engineRam).oambuffer[id];
    const bool refresh = std::exchange(sprite.refresh, 0) != 0;
    if (!engine.initialised)
        return warnOnce(call, Mistake::NotInitialised,
                        "this sprite never appears: call oamDynamicInit first");
    if (engine.drawn == spriteCount)
        return warnOnce(call, Mistake::TooManySprites,
                        "more than {} sprites are drawn in one frame, which corrupts memory on the console",
                        spriteCount);

    // The SDK tells which area a 16-pixel sprite is in by comparing addresses, and the two may be equal.
    const Word vram16 = engine.sizeMode == mode16And32 ? engine.small.vram : engine.large.vram;
    auto& area = pixels == 32 || (pixels == 16 && vram16 == engine.large.vram) ? engine.large : engine.small;
    const bool isLarge = pixels == 32 || (pixels == 16 && vram16 != engine.small.vram);
    const int cell = area.nextCell++;
    if (cell >= tableLength(pixels))
        return warnOnce(call, Mistake::TooManyCells,
                        "VRAM has room for {} dynamic sprites of {} pixels; the console garbles the others",
                        tableLength(pixels), pixels);
    if (sprite.frame >= tableLength(pixels))
        warnOnce(
            call, Mistake::FrameTooHigh,
            "oamframeid is {}, but a sprite of {} pixels has frames 0 to {}; the console shows other tiles",
            sprite.frame, pixels, tableLength(pixels) - 1);

    const Address sheet = Address{sprite.graphicsBank} << 16 | sprite.graphicsAddress;
    const Address tiles = holdsNoGraphics(call.memory(), sheet)
                              ? 0
                              : sheet + static_cast<Address>(firstTileOf(sprite.frame, pixels) * tileBytes);
    const int tile = firstTileOf(cell, pixels);
    if (refresh)
        queueUpload(call, {tiles, word(area.vram + tile * tileBytes / 2), static_cast<Byte>(pixels)});

    const int entry = engine.drawn++;
    auto& oam = editOam(world, call.memory());
    oam.entries[entry] = {0, static_cast<Byte>(sprite.y), static_cast<Byte>(tile), sprite.attribute};
    oam.setX(entry, sprite.x);
    oam.set(entry, Oam::Flag::Large, isLarge);
    auto& note = notePlaced(world, call.memory(), entry);
    note.isDynamic = true;
    note.tiles = tiles;
    note.x = sprite.x;
    note.y = sprite.y;
}

int pixelsOf(const DynamicEngine& engine, bool large) {
    return spriteSize(std::min<int>(engine.sizeMode, 5), large).width;
}

void oamDynamicDraw(Call& call, Word id) {
    const auto& engine = videoOf(call).dynamic;
    if (id < spriteCount)
        draw(call, id, engine.pixels[id] != 0 ? engine.pixels[id] : pixelsOf(engine, true));
}

void oamDynamicSetSize(Call& call, Word id, Byte pixels) {
    if (id < spriteCount)
        videoOf(call).dynamic.pixels[id] = pixels;
}

void oamMetaDrawDyn(Call& call, Word firstId, Word x, Word y, c::GuestPtr<Metasprite> items, Address tiles,
                    Byte large) {
    auto& buffer = call.memory().edit(engineRam).oambuffer;
    const Byte refresh = firstId < spriteCount ? buffer[firstId].refresh : 0;
    for (Word id = firstId; call.memory().read<std::int16_t>(items.address) != Metasprite::end;
         items = items + 1) {
        if (id >= spriteCount)
            call.fail("this metasprite needs oambuffer[{}], but the last entry is {}", id, spriteCount - 1);
        const auto item = call.memory().read(items);
        buffer[id] = {.x = static_cast<std::int16_t>(x + item.x),
                      .y = static_cast<std::int16_t>(y + item.y),
                      .frame = item.tile,
                      .attribute = static_cast<Byte>(item.attributes | (large != 0 ? 0 : Oam::secondTable)),
                      .refresh = refresh,
                      .graphicsAddress = static_cast<Word>(tiles),
                      .graphicsBank = static_cast<Byte>(tiles >> 16),
                      .padding = buffer[id].padding};
        draw(call, id++, pixelsOf(videoOf(call).dynamic, large != 0));
    }
}

void endFrame(World& world, c::Memory& memory) {
    auto& engine = world.video.dynamic;
    auto& oam = editOam(world, memory);
    for (int entry = engine.drawn; entry < engine.drawnBefore; ++entry) {
        oam.hide(entry);
        oam.entries[entry].x = 1;
        world.video.notes[entry] = {};
    }
    engine.drawnBefore = std::exchange(engine.drawn, 0);
    engine.large.nextCell = engine.large.firstCell;
    engine.small.nextCell = engine.small.firstCell;
}

// One turn of the loop in `oamDynamicDrainQueue`: whether it must wait for another frame.
Byte isDraining(Call& call) {
    auto& engine = videoOf(call).dynamic;
    engine.draining = engine.queued != 0;
    if (!engine.draining)
        endFrame(worldOf(call), call.memory());
    return engine.draining ? 1 : 0;
}

} // namespace

void flushDynamicSprites(World& world, c::Memory& memory) {
    auto& engine = world.video.dynamic;
    if (!engine.initialised)
        return;
    // A PVSnesLib game ends the frame itself.
    if (!engine.draining && world.sdk == Sdk::OpenSnes)
        endFrame(world, memory);

    // The batch goes last to first, so of two uploads to one cell the older stays.
    const int count = std::min<int>(engine.queued, uploadsPerFrame);
    for (int index = count - 1; index >= 0; --index) {
        const auto [from, vram, pixels, spare] = engine.queue[index];
        for (int row = 0; row < pixels / 8; ++row)
            copyToVram(world.video, memory, from + row * sheetRowBytes, word(vram + row * sheetRowBytes / 2),
                       word(pixels / 8 * tileBytes));
    }
    std::shift_left(engine.queue.begin(), engine.queue.begin() + engine.queued, count);
    engine.queued = static_cast<Byte>(engine.queued - count);
}

void addDynamicSpriteCalls(c::CompileOptions& options) {
    options.natives.emplace("oamDynamicInit", c::bind(oamDynamicInit));
    options.natives.emplace("oamDynamicDraw", c::bind(oamDynamicDraw));
    options.natives.emplace("oamDynamicSetSize", c::bind(oamDynamicSetSize));
    options.natives.emplace("oamMetaDrawDyn", c::bind(oamMetaDrawDyn));
    options.natives.emplace("__oamIsDraining", c::bind(isDraining));
    options.natives.emplace("oamInitDynamicSpriteEndFrame",
                            [](Call& call) { endFrame(worldOf(call), call.memory()); });

    const auto table = [&](int pixels, const char* suffix, int perTile, int base) {
        addTable(options, fmt::format("lkup{}{}", pixels, suffix), tableLength(pixels), 2,
                 [=](int index) { return base + firstTileOf(index, pixels) * perTile; });
    };
    for (const int pixels : {8, 16, 32}) {
        table(pixels, "oamS", tileBytes, 0);
        table(pixels, "idB", tileBytes / 2, 0);
        table(pixels, "idT", 1, pixels == 32 ? 0 : 0x100);
    }
    table(16, "idT0", 1, 0);
}

} // namespace diorama::opensnes::video
