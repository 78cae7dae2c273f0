// What the files of this folder share.
#pragma once

#include "plugins/opensnes/runtime/world.h"

namespace diorama::opensnes::video {

using Byte = std::uint8_t;

/// The SDK's variables that the host reads or writes too.
struct Ram {
    Oam oam;
    Word frameCount;
    Byte oamChanged, waitingForVBlank;
    struct {
        Word mapVram, firstTile;
        Byte palette, priority, columns;
    } text;
};

/// Among the registers' addresses, where the console has none.
constexpr c::GuestPtr<Ram> ram{0x5000};
constexpr c::Address objselRegister = 0x2101;

constexpr int tileBytes = 32;
/// Sprite tiles lie in sheets 16 tiles wide, in ROM as in VRAM.
constexpr int sheetRowBytes = 16 * tileBytes;

struct Metasprite {
    static constexpr std::int16_t end = -128;
    std::int16_t x, y;
    Word tile;
    Byte attributes, reserved;
};

struct Size {
    int width, height;
};

/// `mode` is the top three bits of OBJSEL.
constexpr Size spriteSize(int mode, bool large) {
    constexpr std::array<Size, 8> small{
        {{8, 8}, {8, 8}, {8, 8}, {16, 16}, {16, 16}, {32, 32}, {16, 32}, {16, 32}}};
    constexpr std::array<Size, 8> big{
        {{16, 16}, {32, 32}, {64, 64}, {32, 32}, {64, 64}, {64, 64}, {32, 64}, {32, 32}}};
    return (large ? big : small)[mode & 7];
}

inline World& worldOf(c::Call& call) {
    return call.host<Host>().world;
}
inline Video& videoOf(c::Call& call) {
    return worldOf(call).video;
}

/// The sprite table, which the next vertical blank will then send to the screen.
Oam& editOam(World& world, c::Memory& memory);
/// Notes that the running object, if any, has just placed this entry of the table.
SpriteNote& notePlaced(World& world, const c::MemoryView& memory, int id);
void initSprites(c::Call& call, Word sizeMode, Word tileBase);

bool holdsNoGraphics(const c::MemoryView& memory, c::Address address);
/// As DMA reads: nothing is out of bounds, and what does not exist gives zeros.
std::string readForDma(const c::MemoryView& memory, c::Address from, std::uint32_t size);
void copyToVram(Video& video, const c::MemoryView& memory, c::Address from, Word vram, Word size);
void copyToCgram(Video& video, const c::MemoryView& memory, c::Address from, Word colour, Word size);

void flushDynamicSprites(World& world, c::Memory& memory);

void addCollisionCalls(c::Natives& natives);
void addConsoleCalls(c::Natives& natives);
void addDynamicSpriteCalls(c::CompileOptions& options);
void addMathCalls(c::CompileOptions& options);
void addSilentCalls(c::Natives& natives);
void addSoundCalls(c::Natives& natives);
void addSpriteCalls(c::Natives& natives);
void addTransferCalls(c::Natives& natives);

/// A constant array of the SDK's, whose items are `itemBytes` wide.
void addTable(c::CompileOptions& options, const std::string& name, int count, int itemBytes,
              const std::function<int(int)>& item);

} // namespace diorama::opensnes::video
