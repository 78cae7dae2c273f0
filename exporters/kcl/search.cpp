// Reading has checked every offset and index in the octree.
#include "exporters/kcl/search.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::kcl {
namespace {

constexpr std::uint32_t leafFlag = 0x80000000;

std::uint32_t halfAt(const Collision& collision, std::size_t offset) {
    const std::uint32_t first = static_cast<std::uint8_t>(collision.octree[offset]);
    const std::uint32_t second = static_cast<std::uint8_t>(collision.octree[offset + 1]);
    return collision.order == std::endian::big ? first << 8 | second : second << 8 | first;
}

std::uint32_t wordAt(const Collision& collision, std::size_t offset) {
    const auto first = halfAt(collision, offset), second = halfAt(collision, offset + 2);
    return collision.order == std::endian::big ? first << 16 | second : second << 16 | first;
}

} // namespace

NearPrisms::NearPrisms(const Collision& collision, const glm::vec3& low, const glm::vec3& high)
    : collision_(collision) {
    const Vec3 last(~collision.masks);
    const Vec3 from = low - collision.lowest;
    const Vec3 to = high - collision.lowest;
    if (const auto sum = low + high; !std::isfinite(sum.x + sum.y + sum.z) ||
                                     glm::any(glm::lessThan(to, Vec3(0))) ||
                                     glm::any(glm::greaterThan(from, last + 1.0)))
        return;
    low_ = glm::clamp(from, Vec3(0), last);
    high_ = glm::clamp(to, Vec3(0), last);
    wordCount_ = (collision.prisms.size() + 63) / 64;
    std::fill_n(words_.begin(), wordCount_, 0);
    searchRoots();
    if (visitsLeft_ < 0)
        for (std::size_t prism = 0; prism < collision.prisms.size(); ++prism)
            add(prism);
}

void NearPrisms::searchRoots() {
    const auto shift = static_cast<unsigned>(collision_.widthShift);
    const auto first = low_ >> shift, last = high_ >> shift;
    for (std::size_t z = first.z; z <= last.z && visitsLeft_ >= 0; ++z)
        for (std::size_t y = first.y; y <= last.y && visitsLeft_ >= 0; ++y)
            for (std::size_t x = first.x; x <= last.x && visitsLeft_ >= 0; ++x)
                search(0, collision_.yShift == -1 ? 0 : x | y << collision_.yShift | z << collision_.zShift,
                       glm::uvec3(x, y, z) << shift, collision_.widthShift);
}

void NearPrisms::search(std::size_t block, std::size_t index, const glm::uvec3& corner, int widthShift) {
    if (--visitsLeft_ < 0 || (corner & collision_.masks) != glm::uvec3())
        return;
    const auto node = wordAt(collision_, block + 4 * index);
    if (node & leafFlag) {
        // Only a damaged list has more items than there are prisms, and it could be millions long.
        const auto list = block + (node & ~leafFlag) + 2;
        for (auto item = list; item < list + 2 * collision_.prisms.size(); item += 2) {
            const auto number = halfAt(collision_, item);
            if (number == 0)
                break;
            add(number - 1);
        }
        return;
    }
    const auto half = 1U << (widthShift - 1);
    const auto middle = corner + half;
    // A bit for each child that the box reaches.
    const auto sides = [&](int axis, unsigned lower) {
        return (low_[axis] < middle[axis] ? lower : 0) | (high_[axis] >= middle[axis] ? ~lower : 0);
    };
    for (auto children = sides(0, 0x55) & sides(1, 0x33) & sides(2, 0x0F) & 0xFF; children != 0;
         children &= children - 1) {
        const auto child = static_cast<unsigned>(std::countr_zero(children));
        search(block + node, child, corner + glm::uvec3(child & 1, child >> 1 & 1, child >> 2) * half,
               widthShift - 1);
    }
}

} // namespace diorama::kcl
