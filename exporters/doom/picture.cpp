#include "exporters/doom/picture.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "exporters/png/png.h"
#include "exporters/wad/little_endian.h"

#include <algorithm>
#include <cmath>

namespace diorama::doom {
namespace {

using wad::numberAt;

constexpr int longestSide = 4096;
constexpr std::size_t longestDefinitions = 8 * limits::megabyte;
constexpr std::uint32_t opaque = 0xFF000000;

std::uint32_t bigEndianAt(std::string_view bytes, std::size_t offset, std::size_t size = 4) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(offset, size))
        value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
}

std::optional<Picture> decodePngPicture(std::string_view bytes, FileId file, Diagnostics& diagnostics) {
    auto png = decodePng(bytes, file, diagnostics);
    if (!png)
        return std::nullopt;
    Picture picture{std::move(png->image)};
    for (std::size_t at = 8; at + 16 <= bytes.size(); at += std::size_t{12} + bigEndianAt(bytes, at))
        if (bytes.substr(at + 4, 4) == "grAb") {
            picture.left = static_cast<std::int16_t>(bigEndianAt(bytes, at + 8));
            picture.top = static_cast<std::int16_t>(bigEndianAt(bytes, at + 12));
        }
    return picture;
}

/// False if the column runs off the end of the lump, or keeps painting over itself.
bool drawColumn(Image& image, int x, std::string_view bytes, std::size_t at, const Palette& palette) {
    constexpr std::uint8_t endOfColumn = 0xFF;
    int painted = 0;
    for (int top = -1, posts = 0; at < bytes.size() && std::max(posts, painted) <= 2 * image.height + 2;
         ++posts) {
        const int start = numberAt<std::uint8_t>(bytes, at);
        if (start == endOfColumn)
            return true;
        const std::size_t length = at + 1 < bytes.size() ? numberAt<std::uint8_t>(bytes, at + 1) : 0;
        if (at + length + 4 > bytes.size())
            return false;
        // A start that is not below the last one counts from it, which lets a picture be taller than 254.
        top = start <= top ? top + start : start;
        for (int y = top; y < std::min(top + static_cast<int>(length), image.height); ++y, ++painted)
            image.pixels[y * image.width + x] = palette[numberAt<std::uint8_t>(bytes, at + 3 + y - top)];
        at += length + 4;
    }
    return false;
}

/// Words and braces, without commas, quotes or comments.
std::vector<std::string_view> wordsOf(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n,\"";
    std::vector<std::string_view> words;
    for (auto at = text.find_first_not_of(blanks, byteOrderMarkLength(text)); at < text.size();
         at = text.find_first_not_of(blanks, at)) {
        const auto start = at;
        if (text.substr(at, 2) == "//") {
            at = text.find_first_of("\r\n", at);
        } else if (text.substr(at, 2) == "/*") {
            at = std::min(text.find("*/", at + 2), text.size()) + 2;
        } else {
            at = text[at] == '{' || text[at] == '}' ? at + 1 : text.find_first_of(" \t\r\n,\"{}/", at + 1);
            words.push_back(text.substr(start, at - start));
        }
    }
    return words;
}

} // namespace

Palette readPalette(std::string_view bytes) {
    Palette palette;
    for (std::uint32_t index = 0; index < palette.size(); ++index)
        palette[index] = opaque | (bytes.size() >= 3 * palette.size() ? bigEndianAt(bytes, 3 * index, 3)
                                                                      : index * 0x010101);
    return palette;
}

bool isPng(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

std::optional<Picture> decodePicture(std::string_view bytes, const Palette& palette, FileId file,
                                     Diagnostics& diagnostics) {
    if (isPng(bytes))
        return decodePngPicture(bytes, file, diagnostics);
    const int width = bytes.size() >= 8 ? numberAt<std::int16_t>(bytes, 0) : 0;
    const int height = bytes.size() >= 8 ? numberAt<std::int16_t>(bytes, 2) : 0;
    if (std::min(width, height) < 1 || std::max(width, height) > longestSide ||
        std::ssize(bytes) < 8 + 4 * width) {
        diagnostics.error({file}, "this is neither a PNG nor a Doom picture of at most {} pixels a side",
                          longestSide);
        return std::nullopt;
    }
    Picture picture{{width, height, std::vector<std::uint32_t>(static_cast<std::size_t>(width) * height)},
                    numberAt<std::int16_t>(bytes, 4),
                    numberAt<std::int16_t>(bytes, 6)};
    for (int x = 0; x < width; ++x) {
        const std::uint32_t pointer = 8 + 4 * x;
        if (!drawColumn(picture.image, x, bytes, numberAt<std::uint32_t>(bytes, pointer), palette)) {
            diagnostics.error({file, pointer, 4}, "column {} of this picture has no end", x);
            return std::nullopt;
        }
    }
    return picture;
}

std::optional<Picture> decodeFlat(std::string_view bytes, const Palette& palette, FileId file,
                                  Diagnostics& diagnostics) {
    const auto side = static_cast<int>(std::sqrt(bytes.size()));
    if (isPng(bytes) || side == 0 || side > longestSide || side * side != std::ssize(bytes))
        return decodePicture(bytes, palette, file, diagnostics);
    Picture picture{{side, side}};
    for (const char index : bytes)
        picture.image.pixels.push_back(palette[static_cast<std::uint8_t>(index)]);
    return picture;
}

std::vector<Composite> readComposites(std::string_view text, FileId file, Diagnostics& diagnostics) {
    if (text.size() > longestDefinitions) {
        diagnostics.error({file}, "these texture definitions are longer than {} MB",
                          longestDefinitions / limits::megabyte);
        return {};
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        diagnostics.error({file}, "this file is UTF-16; save it as UTF-8");
        return {};
    }
    const auto words = wordsOf(text);
    std::vector<Composite> textures;
    bool inTexture = false;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const auto word = toUpper(words[at]);
        auto* patches = inTexture ? &textures.back().patches : nullptr;
        if ((word == "FLIPX" || word == "FLIPY") && patches && !patches->empty())
            (word == "FLIPX" ? patches->back().flipX : patches->back().flipY) = true;
        const bool isTexture = word == "TEXTURE" || word == "WALLTEXTURE";
        if (!isTexture && !(word == "PATCH" && patches))
            continue;
        const auto number = [&](std::size_t ahead) {
            const auto value = at + ahead < words.size() ? parseInteger(words[at + ahead]) : std::nullopt;
            const bool fits =
                value && (isTexture ? *value >= 1 && *value <= longestSide : *value == std::int16_t(*value));
            return fits ? std::optional(static_cast<int>(*value)) : std::nullopt;
        };
        const auto first = number(2);
        const auto second = number(3);
        if (isTexture)
            inTexture = first && second;
        if (!first || !second)
            diagnostics.error({file, static_cast<std::uint32_t>(words[at].data() - text.data())},
                              "{} takes a name and {}", words[at],
                              isTexture ? "two sizes from 1 to 4096" : "two offsets");
        else if (isTexture)
            textures.push_back({toUpper(words[++at]), *first, *second});
        else
            patches->push_back({toUpper(words[++at]), *first, *second});
    }
    return textures;
}

void drawPatch(Image& texture, const Image& picture, const Composite::Patch& patch) {
    for (int y = std::max(0, -patch.y); y < std::min(picture.height, texture.height - patch.y); ++y)
        for (int x = std::max(0, -patch.x); x < std::min(picture.width, texture.width - patch.x); ++x) {
            const int row = patch.flipY ? picture.height - 1 - y : y;
            const auto pixel =
                picture.pixels[row * picture.width + (patch.flipX ? picture.width - 1 - x : x)];
            if (pixel & opaque)
                texture.pixels[(y + patch.y) * texture.width + x + patch.x] = pixel;
        }
}

} // namespace diorama::doom
