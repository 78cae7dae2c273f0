// Walks a KCL octree to one cell, as the game does.
#pragma once

#include "core/base/byte_order.h"
#include "exporters/kcl/kcl.h"

namespace diorama::test {

/// A cube of the octree that is not divided.
struct Leaf {
    /// It is 1 << this wide.
    int widthShift = 0;
    /// Indices into `Collision::prisms`, in the file's order.
    std::vector<std::uint16_t> prisms;
};

/// `cell` is a point less `lowest`, truncated. Outside the octree, the leaf has no prisms.
inline Leaf leafAt(const kcl::Collision& collision, const glm::uvec3& cell) {
    constexpr std::uint32_t leafFlag = 0x80000000;
    Leaf leaf{collision.widthShift};
    if ((cell & collision.masks) != glm::uvec3())
        return leaf;
    const auto part = [&](int axis) { return std::size_t{cell[axis]} >> leaf.widthShift; };
    std::size_t block = 0;
    std::size_t index =
        collision.yShift == -1 ? 0 : part(0) | part(1) << collision.yShift | part(2) << collision.zShift;
    auto node = numberAt<std::uint32_t>(collision.octree, 4 * index, collision.order);
    while ((node & leafFlag) == 0) {
        block += node;
        --leaf.widthShift;
        index = (part(0) & 1) | (part(1) & 1) << 1 | (part(2) & 1) << 2;
        node = numberAt<std::uint32_t>(collision.octree, block + 4 * index, collision.order);
    }
    for (auto item = block + (node & ~leafFlag) + 2;
         const auto number = numberAt<std::uint16_t>(collision.octree, item, collision.order); item += 2) {
        // Only a damaged list is longer, and it could be millions long.
        if (leaf.prisms.size() == collision.prisms.size())
            break;
        leaf.prisms.push_back(number - 1);
    }
    return leaf;
}

} // namespace diorama::test
