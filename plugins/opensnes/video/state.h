// What the SDK's video, sound and helper calls remember.
#pragma once

#include "core/c/data_model.h"

#include <array>
#include <cstdint>
#include <type_traits>

namespace diorama::opensnes {

/// For the parts of a world that are assigned whole: padding would carry in whatever was on the host's stack.
template <class... Parts>
constexpr bool hasNoPadding = (std::has_unique_object_representations_v<Parts> && ...);

constexpr int spriteCount = 128;

/// The hardware's sprite table, as `oamMemory` shows it.
struct Oam {
    struct Entry {
        std::uint8_t x, y, tile, attributes;
    };
    static constexpr std::uint8_t secondTable = 0x01, flipX = 0x40, flipY = 0x80;
    /// The two bits of each sprite in `extra`.
    enum class Flag : std::uint8_t { Left = 1, Large = 2 };

    std::array<Entry, spriteCount> entries;
    std::array<std::uint8_t, spriteCount / 4> extra;

    bool has(int id, Flag flag) const { return (extra[id / 4] & maskOf(id, flag)) != 0; }
    void set(int id, Flag flag, bool on) {
        extra[id / 4] =
            static_cast<std::uint8_t>((extra[id / 4] & ~maskOf(id, flag)) | on * maskOf(id, flag));
    }
    void setX(int id, int x) {
        entries[id].x = static_cast<std::uint8_t>(x);
        set(id, Flag::Left, (x & 0x100) != 0);
    }
    void hide(int id) {
        setX(id, 0x100);
        entries[id].y = 240;
    }

private:
    static int maskOf(int id, Flag flag) { return static_cast<int>(flag) << (2 * (id % 4)); }
};
static_assert(sizeof(Oam) == 544);

/// How a sprite came to be in the table: what the table cannot say of its place in the level.
struct SpriteNote {
    /// When it was last placed; 0 for never.
    std::uint32_t frame = 0;
    /// Of a dynamic sprite, the tiles that were asked for.
    c::Address tiles = 0;
    /// On the screen, before the table narrowed them.
    std::int16_t x = 0, y = 0;
    std::uint16_t cameraX = 0, cameraY = 0;
    std::uint16_t slot = 0;
    bool isDynamic = false;
    std::uint8_t spare = 0;
};

/// The sprites as the last vertical blank left them.
struct Screen {
    std::uint32_t frame = 0;
    std::uint16_t cameraX = 0, cameraY = 0;
    Oam oam{};
    std::array<SpriteNote, spriteCount> notes{};
};

/// The dynamic sprite engine. It hands out table entries and VRAM in the order of each frame's draws.
struct DynamicEngine {
    /// A stretch of VRAM, cut into cells of one sprite each.
    struct Area {
        std::uint16_t vram = 0, firstCell = 0, nextCell = 0;
    };
    struct Upload {
        c::Address from = 0;
        std::uint16_t vram = 0;
        std::uint8_t pixels = 0;
        std::uint8_t spare = 0;
    };

    bool initialised = false;
    bool draining = false;
    std::uint8_t sizeMode = 0;
    std::uint8_t spare = 0;
    Area large, small;
    std::uint8_t drawn = 0, drawnBefore = 0;
    /// By `oambuffer` entry; 0 for the mode's large size.
    std::array<std::uint8_t, spriteCount> pixels{};
    std::uint8_t queued = 0;
    /// A bit for each mistake that has been reported.
    std::uint8_t warned = 0;
    std::array<Upload, 128> queue{};
};

struct Sound {
    /// The latest events, to tell a call that is made every frame from a new one.
    struct Recent {
        std::uint32_t call = 0, frame = 0;
    };
    std::array<Recent, 16> recent{};
    std::uint8_t effectsLoaded = 0;
    std::uint8_t busyVoices = 0;
};

static_assert(hasNoPadding<Screen, DynamicEngine, Sound::Recent>);

/// Part of a world, so plain data.
struct Video {
    bool poweredOn = false;
    c::Address nmiHandler = 0;
    std::array<std::uint16_t, 4> scrollX{}, scrollY{};
    Sound sound;
    DynamicEngine dynamic;
    std::array<SpriteNote, spriteCount> notes{};
    Screen screen;
    std::array<std::uint8_t, 512> cgram{};
    std::array<std::uint8_t, 0x10000> vram{};
    std::array<std::uint8_t, 0x8000> sram{};
};

} // namespace diorama::opensnes
