#pragma once

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace diorama {

/// For engines that test every object against every other. It rules pairs out several at a time, and leaves
/// the order of the rest, and the last word on them, to the engine.
class SphereList {
public:
    void add(const glm::vec3& centre, float radius) {
        if (size_ % blockSize == 0)
            blocks_.emplace_back();
        auto& block = blocks_.back();
        const auto lane = size_++ % blockSize;
        block.x[lane] = centre.x;
        block.y[lane] = centre.y;
        block.z[lane] = centre.z;
        block.radius[lane] = radius;
    }
    std::size_t size() const { return size_; }

    /// Visits, in order, the indices from `first` up to `end` whose spheres may meet the one at `index`.
    template <class Visit>
    void forEachNear(std::size_t index, std::size_t first, std::size_t end, Visit visit) const {
        const auto& own = blocks_[index / blockSize];
        const auto at = index % blockSize;
        const float x = own.x[at], y = own.y[at], z = own.z[at], radius = own.radius[at];
        for (auto start = first - first % blockSize; start < end; start += blockSize) {
            const auto& block = blocks_[start / blockSize];
            std::array<int, blockSize> isNear;
            int isAnyNear = 0;
            // With room to spare for rounding. What is not a number is never ruled out.
            for (std::size_t lane = 0; lane < blockSize; ++lane) {
                const auto dx = x - block.x[lane], dy = y - block.y[lane], dz = z - block.z[lane];
                const auto reach = radius + block.radius[lane];
                isAnyNear |= isNear[lane] = !(dx * dx + dy * dy + dz * dz > reach * reach * 1.01F + 1);
            }
            if (isAnyNear)
                for (auto other = std::max(start, first); other < std::min(start + blockSize, end); ++other)
                    if (isNear[other - start])
                        visit(other);
        }
    }

private:
    static constexpr std::size_t blockSize = 16;
    /// Laid out for the compiler to vectorise.
    struct Block {
        std::array<float, blockSize> x{}, y{}, z{}, radius{};
    };

    std::vector<Block> blocks_;
    std::size_t size_ = 0;
};

} // namespace diorama
