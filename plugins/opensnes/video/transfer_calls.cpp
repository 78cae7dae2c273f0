// Copies to VRAM and CGRAM. Backgrounds are copied too, since they may overwrite a sprite's tiles.
#include "plugins/opensnes/video/calls.h"

namespace diorama::opensnes::video {

namespace {

using c::Address;
using c::Call;

template <std::size_t size>
void writeWrapping(std::array<Byte, size>& to, std::size_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        offset %= size;
        const auto count = std::min(bytes.size(), size - offset);
        std::memcpy(to.data() + offset, bytes.data(), count);
        bytes.remove_prefix(count);
        offset += count;
    }
}

void dmaCopyVram(Call& call, Address from, Word vram, Word size) {
    call.chargeForBytes(size);
    copyToVram(videoOf(call), call.memory(), from, vram, size);
}

void dmaCopyCGram(Call& call, Address from, Word colour, Word size) {
    call.chargeForBytes(size);
    copyToCgram(videoOf(call), call.memory(), from, colour, size);
}

// The source does not advance, so only the value's low byte arrives.
void dmaFillVram(Call& call, Word value, Word vram, Word size) {
    auto& to = videoOf(call).vram;
    const std::string bytes(size == 0 ? to.size() : size, static_cast<char>(value));
    call.chargeForBytes(bytes.size());
    writeWrapping(to, std::size_t{vram} * 2, bytes);
}

// The map goes to the low bytes of VRAM's words, and the tiles to the high ones.
void dmaCopyVramMode7(Call& call, Address map, Word mapSize, Address tiles, Word tileSize) {
    call.chargeForBytes(mapSize + tileSize);
    auto& vram = videoOf(call).vram;
    const auto interleave = [&](Address from, Word size, Word offset) {
        for (const char byte : readForDma(call.memory(), from, size)) {
            vram[offset] = static_cast<Byte>(byte);
            offset += 2;
        }
    };
    interleave(map, mapSize, 0);
    interleave(tiles, tileSize, 1);
}

// The format is the Game Boy Advance's LZ77: a flag bit for each literal byte or back reference.
void lzssDecodeVram(Call& call, Address from, Word vram) {
    auto& memory = call.memory();
    const auto next = [&] { return memory.canRead(from, 1) ? memory.peek<Byte>(from++) : Byte{0}; };
    if (next() >> 4 != 1)
        return;
    int remaining = next();
    remaining |= next() << 8;
    next();
    call.chargeForBytes(static_cast<std::size_t>(remaining));

    auto& out = videoOf(call).vram;
    Word position = word(vram * 2);
    for (int flags = 0, step = 0; remaining > 0; ++step) {
        flags = step % 8 == 0 ? next() : flags << 1;
        const Byte first = next();
        if ((flags & 0x80) == 0) {
            out[position++] = first;
            --remaining;
            continue;
        }
        const int distance = ((first & 15) << 8 | next()) + 1;
        for (int count = (first >> 4) + 3; count > 0 && remaining > 0; --count, --remaining, ++position)
            out[position] = out[word(position - distance)];
    }
}

void bgInitTileSet(Call& call, Byte layer, Address tiles, Address colours, Byte palette, Word tileSize,
                   Word colourSize, Word colourMode, Word vram) {
    constexpr Word fourColoursForEachLayer = 1;
    int firstColour = 0;
    if (colourMode == fourColoursForEachLayer)
        firstColour = layer * 32 + palette * 4;
    else if (colourMode == 4 || colourMode == 16)
        firstColour = palette * colourMode;
    dmaCopyVram(call, tiles, vram, tileSize);
    dmaCopyCGram(call, colours, word(firstColour), colourSize);
}

// An asset starts with pairs of pointers to the two ends of its data.
struct Extent {
    Address start, end;
    Word size() const { return word(static_cast<int>(end - start)); }
};

void gfxLoad(Call& call, Byte layer, Address asset, Byte palette, Word vram) {
    const auto [tiles, colours] = call.memory().read<std::array<Extent, 2>>(asset);
    bgInitTileSet(call, layer, tiles.start, colours.start, palette, tiles.size(), colours.size(),
                  call.memory().read<Word>(asset + 16), vram);
}

void bgLoad(Call& call, Byte layer, Address asset, Byte palette, Word tileVram, Word mapVram) {
    gfxLoad(call, layer, asset, palette, tileVram);
    const auto map = call.memory().read<Extent>(asset + 18);
    dmaCopyVram(call, map.start, mapVram, map.size());
}

void setColor(Call& call, Byte index, Word colour) {
    std::memcpy(&videoOf(call).cgram[std::size_t{index} * 2], &colour, sizeof colour);
}

} // namespace

bool holdsNoGraphics(const c::MemoryView& memory, Address address) {
    constexpr std::uint32_t size = noGraphics.size();
    return !memory.canRead(address, 1) ||
           (memory.canRead(address, size) && memory.peekBytes(address, size) == noGraphics);
}

std::string readForDma(const c::MemoryView& memory, Address from, std::uint32_t size) {
    if (holdsNoGraphics(memory, from))
        return std::string(size, '\0');
    if (memory.canRead(from, size))
        return std::string(memory.peekBytes(from, size));
    std::string bytes(size, '\0');
    for (std::uint32_t offset = 0; offset < size && memory.canRead(from + offset, 1); ++offset)
        bytes[offset] = memory.peek<char>(from + offset);
    return bytes;
}

// To the hardware a size of 0 means 64 KiB. Here it comes from graphics that are not built yet.
void copyToVram(Video& video, const c::MemoryView& memory, Address from, Word vram, Word size) {
    writeWrapping(video.vram, std::size_t{vram} * 2, readForDma(memory, from, size));
}

void copyToCgram(Video& video, const c::MemoryView& memory, Address from, Word colour, Word size) {
    writeWrapping(video.cgram, std::size_t{colour} * 2, readForDma(memory, from, size));
}

void addTransferCalls(c::Natives& natives) {
    natives["dmaCopyVram"] = c::bind(dmaCopyVram);
    natives["dmaCopyCGram"] = c::bind(dmaCopyCGram);
    natives["dmaFillVRAM"] = c::bind(dmaFillVram);
    natives["dmaCopyVramMode7"] = c::bind(dmaCopyVramMode7);
    natives["LzssDecodeVram"] = c::bind(lzssDecodeVram);
    natives["bgInitTileSet"] = c::bind(bgInitTileSet);
    natives["gfxLoad"] = c::bind(gfxLoad);
    natives["bgLoad"] = c::bind(bgLoad);
    natives["setColor"] = c::bind(setColor);
    natives["dmaClearVRAM"] = [](Call& call) { dmaFillVram(call, 0, 0, 0); };
    natives["bgInitTileSetData"] = [](Call& call) {
        dmaCopyVram(call, call.arg<Address>(1), call.arg<Word>(3), call.arg<Word>(2));
    };
    // Our pointers are whole, so these two need no bank.
    natives["dmaCopyVramBank"] = [](Call& call) {
        dmaCopyVram(call, call.arg<Address>(0), call.arg<Word>(2), call.arg<Word>(3));
    };
    natives["dmaCopyCGramBank"] = [](Call& call) {
        dmaCopyCGram(call, call.arg<Address>(0), call.arg<Word>(2), call.arg<Word>(3));
    };
}

} // namespace diorama::opensnes::video
