#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace diorama {

struct Image {
    int width = 0;
    int height = 0;
    /// 0xAARRGGBB, by rows from the top.
    std::vector<std::uint32_t> pixels;
};

/// Never changes, so a viewport may keep a texture for each pointer.
using SharedImage = std::shared_ptr<const Image>;

} // namespace diorama
