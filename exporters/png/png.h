#pragma once

#include "core/base/diagnostics.h"
#include "core/geometry/image.h"

#include <optional>
#include <string_view>

namespace diorama {

struct Png {
    Image image;
    /// 0xAARRGGBB. Empty, as `indices` is, unless the file is indexed.
    std::vector<std::uint32_t> palette;
    /// One for each pixel. A file may use one past its palette; that pixel is black.
    std::vector<std::uint8_t> indices;
};

/// A few bytes of PNG can ask for gigabytes, so larger pictures are refused.
constexpr std::uint32_t maxPngSide = 16384;
constexpr std::uint32_t maxPngPixels = 4096 * 4096;

/// Reads any colour type and depth. Colours are as stored, with no gamma correction.
/// A bad file gives nothing, and an error at the byte of `file` where reading stopped.
std::optional<Png> decodePng(std::string_view bytes, FileId file, Diagnostics& out);

} // namespace diorama
