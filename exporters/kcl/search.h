#pragma once

#include "exporters/kcl/kcl.h"

#include <array>

namespace diorama::kcl {

/// The prisms that the octree lists for any part of a box. For a very large box it may be all of them.
class NearPrisms {
public:
    /// The box is in the collision's own space.
    NearPrisms(const Collision& collision, const glm::vec3& low, const glm::vec3& high);

    /// Once each, in the order of `Collision::prisms`.
    template <class Visit>
    void forEach(Visit visit) const {
        for (std::size_t word = 0; word < wordCount_; ++word)
            for (auto bits = words_[word]; bits != 0; bits &= bits - 1)
                visit(collision_.prisms[64 * word + static_cast<std::size_t>(std::countr_zero(bits))]);
    }

private:
    void searchRoots();
    void search(std::size_t block, std::size_t index, const glm::uvec3& corner, int widthShift);
    void add(std::size_t prism) { words_[prism / 64] |= std::uint64_t{1} << prism % 64; }

    const Collision& collision_;
    /// Cells, inclusive.
    glm::uvec3 low_{}, high_{};
    /// Beyond this, trying every prism is quicker.
    int visitsLeft_ = 2000;
    /// A bit for each prism. Only so many are in use, and the rest are never set.
    std::size_t wordCount_ = 0;
    std::array<std::uint64_t, 0x10000 / 64> words_;
};

} // namespace diorama::kcl
