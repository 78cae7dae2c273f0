#include "plugins/sm64/models/textures.h"

#include "core/base/limits.h"
#include "core/base/readers.h"
#include "exporters/png/png.h"

#include <algorithm>
#include <bit>

namespace diorama::sm64 {
namespace {

enum Format : std::uint8_t { Rgba, Yuv, Indexed, IntensityAlpha, Intensity };
constexpr int largestSide = 1024;

/// In the console's order, whatever the type of the array's elements.
std::vector<std::uint8_t> bytesOf(const ModelArray& array) {
    const auto digits = array.value.empty() ? 0 : array.value[0].text.size();
    const int width = digits > 10 ? 8 : digits > 6 ? 4 : digits > 4 ? 2 : 1;
    std::vector<std::uint8_t> bytes;
    for (const auto number : numbersIn(array.value))
        for (int byte = width; byte-- > 0;)
            bytes.push_back(static_cast<std::uint8_t>(number >> 8 * byte));
    return bytes;
}

std::uint32_t valueAt(const std::vector<std::uint8_t>& bytes, std::size_t index, int bits) {
    if ((index + 1) * bits > bytes.size() * 8)
        return 0;
    if (bits == 4)
        return bytes[index / 2] >> (index % 2 == 0 ? 4 : 0) & 15;
    std::uint32_t value = 0;
    for (int byte = 0; byte < bits / 8; ++byte)
        value = value << 8 | bytes[index * bits / 8 + byte];
    return value;
}

std::uint32_t widened(std::uint32_t value, int bits) {
    const auto most = (1U << bits) - 1;
    return (value & most) * 255 / most;
}

std::uint32_t fromRgba16(std::uint32_t value) {
    return widened(value, 1) << 24 | widened(value >> 11, 5) << 16 | widened(value >> 6, 5) << 8 |
           widened(value >> 1, 5);
}

std::uint32_t pixelOf(std::uint32_t value, int format, int bits, const std::vector<std::uint8_t>& palette) {
    constexpr std::uint32_t grey = 0x010101;
    if (bits == 32)
        return std::rotr(value, 8);
    const int alphaBits = bits == 4 ? 1 : bits / 2;
    switch (format) {
    case Indexed: return fromRgba16(valueAt(palette, value, 16));
    case IntensityAlpha:
        return widened(value, alphaBits) << 24 | widened(value >> alphaBits, bits - alphaBits) * grey;
    case Intensity: return widened(value, bits) * (grey << 8 | 1);
    default: return fromRgba16(value);
    }
}

/// `covers` takes places from -1 to 1.
SharedImage cutOut(bool (*covers)(double x, double y)) {
    constexpr int side = 32;
    Image image{side, side};
    for (int y = 1 - side; y < side; y += 2)
        for (int x = 1 - side; x < side; x += 2)
            image.pixels.push_back(covers(1.0 * x / side, 1.0 * y / side) ? 0xFFFFFFFF : 0x00FFFFFF);
    return std::make_shared<const Image>(std::move(image));
}

} // namespace

std::optional<Image> Textures::load(const TextureUse& use) {
    if (const auto file = files_.pictureOf(*use.texels)) {
        Diagnostics unheard;
        const auto bytes = DiskReader().read(file);
        auto png = bytes ? decodePng(*bytes, file, unheard) : std::nullopt;
        if (!png) {
            missing_.insert(file);
            return std::nullopt;
        }
        if (use.format == Intensity)
            for (auto& pixel : png->image.pixels)
                pixel = (pixel & 0xFFFFFF) | pixel << 24;
        return std::move(png->image);
    }
    if (use.width < 1 || use.height < 1 || std::max(use.width, use.height) > largestSide)
        return std::nullopt;
    const auto bytes = bytesOf(*use.texels);
    const auto palette = use.palette ? bytesOf(*use.palette) : std::vector<std::uint8_t>();
    const int bits = 4 << (use.size & 3);
    Image image{use.width, use.height};
    for (int index = 0; index < use.width * use.height; ++index)
        image.pixels.push_back(pixelOf(valueAt(bytes, index, bits), use.format, bits, palette));
    return image;
}

SharedImage Textures::imageOf(const TextureUse& use) {
    const auto [entry, isNew] = images_.try_emplace(use);
    if (!isNew || !use.texels || bytesSpent_ > limits::unpackedBytes)
        return entry->second;
    // The least keeps down their number, and reading the arrays counts too.
    constexpr std::size_t leastBytes = 16 << 10;
    bytesSpent_ += leastBytes + use.texels->value.size() + (use.palette ? use.palette->value.size() : 0);
    if (auto image = load(use)) {
        bytesSpent_ += std::span(image->pixels).size_bytes();
        for (auto& pixel : image->pixels)
            pixel |= use.keepsAlpha ? 0 : 0xFF000000;
        entry->second = std::make_shared<const Image>(std::move(*image));
    }
    return entry->second;
}

SharedImage standInCutOut(std::string_view pictureName, bool repeats) {
    static const auto lattice =
        cutOut([](double x, double y) { return std::abs(std::abs(x) - std::abs(y)) < 0.3; });
    static const auto disc = cutOut([](double x, double y) { return std::hypot(x, y) < 1; });
    static const auto left = cutOut([](double x, double y) { return std::hypot((x - 1) / 2, y) < 1; });
    static const auto right = cutOut([](double x, double y) { return std::hypot((x + 1) / 2, y) < 1; });
    const auto has = [&](std::string_view word) { return pictureName.find(word) != pictureName.npos; };
    return repeats ? lattice : has("left_side") ? left : has("right_side") ? right : disc;
}

} // namespace diorama::sm64
