// The pictures of games that descend from Doom.
#pragma once

#include "core/base/diagnostics.h"
#include "core/geometry/image.h"

#include <array>

namespace diorama::doom {

/// 0xAARRGGBB.
using Palette = std::array<std::uint32_t, 256>;

struct Picture {
    Image image;
    /// The pixel that lies on a sprite's position.
    int left = 0;
    int top = 0;
};

/// The first palette of a PLAYPAL lump; greys if it is too short.
Palette readPalette(std::string_view bytes);
bool isPng(std::string_view bytes);

/// Doom's columns of posts, or a PNG with its `grAb` offsets. Nothing, with an error, if it is damaged.
std::optional<Picture> decodePicture(std::string_view bytes, const Palette& palette, FileId file,
                                     Diagnostics& diagnostics);
/// A square of palette indices, or else a picture.
std::optional<Picture> decodeFlat(std::string_view bytes, const Palette& palette, FileId file,
                                  Diagnostics& diagnostics);

/// A wall texture that a TEXTURES lump builds from pictures.
struct Composite {
    struct Patch {
        /// In capitals, as the texture's is.
        std::string name;
        int x = 0;
        int y = 0;
        bool flipX = false;
        bool flipY = false;
    };

    std::string name;
    int width = 0;
    int height = 0;
    std::vector<Patch> patches;
};

/// A definition that cannot be read is an error, and is left out.
std::vector<Composite> readComposites(std::string_view text, FileId file, Diagnostics& diagnostics);
void drawPatch(Image& texture, const Image& picture, const Composite::Patch& patch);

} // namespace diorama::doom
