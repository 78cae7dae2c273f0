// A sprite's pattern is its palette's bytes, then its tiles' by rows: all that its image depends on.
#include "plugins/opensnes/video/calls.h"

namespace diorama::opensnes {

namespace {

using namespace video;

constexpr std::size_t paletteBytes = 32;
/// A game that fades its palettes makes new images for ever.
constexpr std::size_t maxCachedImages = 4096;

std::string paletteOf(const Video& video, const Oam::Entry& entry) {
    const auto* start = video.cgram.data() + 256 + (entry.attributes >> 1 & 7) * paletteBytes;
    return {start, start + paletteBytes};
}

void appendTilesInVram(std::string& pattern, const Video& video, Byte objsel, const Oam::Entry& entry,
                       Size size) {
    int table = (objsel & 7) * 0x4000;
    if ((entry.attributes & Oam::secondTable) != 0)
        table += ((objsel >> 3 & 3) + 1) * 0x2000;
    for (int row = 0; row < size.height / 8; ++row) {
        for (int column = 0; column < size.width / 8; ++column) {
            // Rows and columns each wrap within the table.
            const int tile = ((entry.tile + row * 16) & 0xF0) | ((entry.tile + column) & 0x0F);
            pattern.append(reinterpret_cast<const char*>(&video.vram[word(table + tile * tileBytes)]),
                           tileBytes);
        }
    }
}

void appendTilesAt(std::string& pattern, const c::MemoryView& memory, c::Address tiles, Size size) {
    for (int row = 0; row < size.height / 8; ++row)
        pattern += readForDma(memory, tiles + row * sheetRowBytes, size.width / 8 * tileBytes);
}

std::uint32_t toArgb(int bgr) {
    const auto channel = [&](int shift) {
        const auto level = static_cast<std::uint32_t>(bgr >> shift & 31);
        return level << 3 | level >> 2;
    };
    return 0xFF000000 | channel(0) << 16 | channel(5) << 8 | channel(10);
}

Image decode(const std::string& pattern, int width) {
    const auto byteAt = [&](std::size_t offset) { return static_cast<Byte>(pattern[offset]); };
    const auto pixelCount = (pattern.size() - paletteBytes) * 2;
    Image image{width, static_cast<int>(pixelCount) / width, {}};
    image.pixels.reserve(pixelCount);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < width; ++x) {
            // A tile holds planes 0 and 1 of each row, then planes 2 and 3.
            const auto row = paletteBytes +
                             static_cast<std::size_t>((y / 8 * (width / 8) + x / 8) * tileBytes + y % 8 * 2);
            std::size_t colour = 0;
            for (const int plane : {17, 16, 1, 0})
                colour = colour << 1 | (byteAt(row + plane) >> (7 - x % 8) & 1);
            image.pixels.push_back(colour == 0 ? 0
                                               : toArgb(byteAt(colour * 2) | byteAt(colour * 2 + 1) << 8));
        }
    }
    return image;
}

/// Nothing if the game has put the sprite off the screen to hide it.
std::optional<Vec2> cornerOf(const Screen& screen, int id, Size size) {
    const auto& entry = screen.oam.entries[id];
    const auto& note = screen.notes[id];
    int x = screen.oam.has(id, Oam::Flag::Left) ? entry.x - 256 : entry.x;
    int y = entry.y >= screenHeight ? entry.y - 256 : entry.y;
    // A viewport shows more than the screen, so a dynamic sprite keeps the place that the table cannot hold.
    if (note.isDynamic && ((note.x - x) & 511) == 0 && ((note.y - y) & 255) == 0) {
        x = note.x;
        y = note.y;
    } else if (x + size.width <= 0 || y + size.height <= 0) {
        return {};
    }
    // The game subtracted the camera as it was at the time. What it did not place again moves with the
    // screen.
    if (note.frame == screen.frame)
        return Vec2(x + note.cameraX, y + note.cameraY);
    return Vec2(x + screen.cameraX, y + screen.cameraY);
}

} // namespace

SharedImage SpriteReader::imageOf(const std::string& pattern, int width) const {
    const std::scoped_lock lock(mutex_);
    if (images_.size() > maxCachedImages)
        images_.clear();
    // No two of the hardware's sizes have the same area, so the pattern implies the width.
    auto& image = images_[pattern];
    if (!image)
        image = std::make_shared<const Image>(decode(pattern, width));
    return image;
}

std::vector<Sprite> SpriteReader::sprites(const World& world, const c::MemoryView& memory,
                                          std::optional<std::uint16_t> slot) const {
    const auto& screen = world.video.screen;
    std::vector<Sprite> sprites;
    if (screen.frame == 0)
        return sprites;
    const auto objsel = memory.peek<Byte>(objselRegister);
    // Lower numbers are in front, whatever their priority.
    for (int id = spriteCount - 1; id >= 0; --id) {
        const auto& entry = screen.oam.entries[id];
        const auto& note = screen.notes[id];
        if (slot && (note.frame != screen.frame || note.slot != *slot))
            continue;
        const auto size = spriteSize(objsel >> 5, screen.oam.has(id, Oam::Flag::Large));
        const auto corner = cornerOf(screen, id, size);
        if (!corner)
            continue;
        auto pattern = paletteOf(world.video, entry);
        if (slot && note.isDynamic)
            appendTilesAt(pattern, memory, note.tiles, size);
        else
            appendTilesInVram(pattern, world.video, objsel, entry, size);
        if (pattern.find_first_not_of('\0', paletteBytes) == std::string::npos)
            continue;
        sprites.push_back({.image = imageOf(pattern, size.width),
                           .width = size.width,
                           .height = size.height,
                           .corner = *corner,
                           .flipX = (entry.attributes & Oam::flipX) != 0,
                           .flipY = (entry.attributes & Oam::flipY) != 0});
    }
    return sprites;
}

} // namespace diorama::opensnes
