#include "core/base/byte_order.h"
#include "core/base/limits.h"
#include "exporters/kcl/kcl.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace diorama::kcl {
namespace {

constexpr std::size_t headerSize = 0x38;
constexpr std::size_t prismSize = 16;
constexpr std::size_t vectorSize = 12;
constexpr std::uint32_t leafFlag = 0x80000000;
constexpr std::size_t mostBytes = 64 * limits::megabyte;
/// The octree numbers them in 16 bits, from 1.
constexpr std::size_t mostPrisms = 0xFFFF;
constexpr std::uint8_t unchecked = 0xFF;

struct Damage {
    std::size_t offset = 0;
    std::string cause;
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : bytes_(bytes) {}

    Collision read() {
        if (bytes_.size() < headerSize)
            throw Damage{bytes_.size(), "the collision ends inside its 56-byte header"};
        if (bytes_.size() > mostBytes)
            throw Damage{0, fmt::format("the collision is larger than {} MB, the limit",
                                        mostBytes / limits::megabyte)};
        kcl_.order = at<std::uint32_t>(0) > bytes_.size() ? std::endian::little : std::endian::big;
        // The prisms' offset is that of a prism 0, which does not exist.
        const std::array<std::size_t, 4> starts{at<std::uint32_t>(0), at<std::uint32_t>(4),
                                                at<std::uint32_t>(8) + prismSize, at<std::uint32_t>(12)};
        for (std::size_t part = 0; part < starts.size(); ++part)
            if (starts[part] > bytes_.size() || starts[part] < (part == 0 ? headerSize : starts[part - 1]))
                throw Damage{4 * part,
                             fmt::format("an offset of 0x{:X} is out of order, or beyond the {} bytes",
                                         starts[part], bytes_.size())};
        if ((starts[3] - starts[2]) / prismSize > mostPrisms)
            throw Damage{12, fmt::format("the collision has more than {} prisms, which is all that KCL holds",
                                         mostPrisms)};
        for (auto next = starts[0]; next + vectorSize <= starts[1]; next += vectorSize)
            kcl_.positions.push_back(vectorAt(next));
        for (auto next = starts[1]; next + vectorSize <= starts[2]; next += vectorSize)
            kcl_.normals.push_back(vectorAt(next));
        for (auto next = starts[2]; next + prismSize <= starts[3]; next += prismSize)
            kcl_.prisms.push_back(prismAt(next));
        kcl_.thickness = at<float>(0x10);
        kcl_.lowest = vectorAt(0x14);
        if (!std::isfinite(kcl_.lowest.x + kcl_.lowest.y + kcl_.lowest.z))
            throw Damage{0x14, "the octree's corner is infinite or not a number"};
        kcl_.masks = {at<std::uint32_t>(0x20), at<std::uint32_t>(0x24), at<std::uint32_t>(0x28)};
        kcl_.widthShift = at<std::int32_t>(0x2C);
        kcl_.yShift = at<std::int32_t>(0x30);
        kcl_.zShift = at<std::int32_t>(0x34);
        kcl_.octree = bytes_.substr(starts[3]);
        narrowest_.assign(bytes_.size(), unchecked);
        isListed_.assign(bytes_.size(), false);
        checkBlock(starts[3], rootCount(), kcl_.widthShift);
        return std::move(kcl_);
    }

private:
    template <class Number>
    Number at(std::size_t offset) const {
        return numberAt<Number>(bytes_, offset, kcl_.order);
    }

    glm::vec3 vectorAt(std::size_t offset) const {
        return {at<float>(offset), at<float>(offset + 4), at<float>(offset + 8)};
    }

    std::uint16_t indexAt(std::size_t offset, std::size_t count, std::string_view what) const {
        const auto index = at<std::uint16_t>(offset);
        if (index >= count)
            throw Damage{offset, fmt::format("this is {} {}, but there are {}", what, index, count)};
        return index;
    }

    Prism prismAt(std::size_t offset) const {
        const auto normal = [&](std::size_t part) {
            return indexAt(offset + part, kcl_.normals.size(), "normal");
        };
        return {at<float>(offset),
                indexAt(offset + 4, kcl_.positions.size(), "position"),
                normal(6),
                {normal(8), normal(10), normal(12)},
                at<std::uint16_t>(offset + 14)};
    }

    std::uint64_t rootCount() const {
        const auto isShift = [](int shift) { return shift >= 0 && shift < 32; };
        const bool hasOneRoot = kcl_.yShift == -1 && kcl_.zShift == -1;
        if (!isShift(kcl_.widthShift) || (!hasOneRoot && !(isShift(kcl_.yShift) && isShift(kcl_.zShift))))
            throw Damage{0x2C, "the octree's shifts must be from 0 to 31"};
        const auto last = [&](int axis) { return std::uint64_t{~kcl_.masks[axis]} >> kcl_.widthShift; };
        return hasOneRoot ? 1 : (last(0) | last(1) << kcl_.yShift | last(2) << kcl_.zShift) + 1;
    }

    void checkBlock(std::size_t block, std::uint64_t nodes, int widthShift) {
        if (nodes > bytes_.size() || block + 4 * nodes > bytes_.size())
            throw Damage{std::min(block, bytes_.size()), "the octree goes on beyond the end of the file"};
        if (narrowest_[block] <= widthShift)
            return;
        narrowest_[block] = static_cast<std::uint8_t>(widthShift);
        for (auto node = block; node < block + 4 * nodes; node += 4) {
            const auto word = at<std::uint32_t>(node);
            if ((word & leafFlag) != 0)
                checkList(node, block + (word & ~leafFlag) + 2);
            else if (widthShift == 0)
                throw Damage{node, "the octree divides a cube that is one unit wide"};
            else
                checkBlock(block + word, 8, widthShift - 1);
        }
    }

    void checkList(std::size_t node, std::size_t list) {
        for (;; list += 2) {
            if (list + 2 > bytes_.size())
                throw Damage{node, "a list of prisms goes on beyond the end of the file"};
            if (isListed_[list] || indexAt(list, kcl_.prisms.size() + 1, "prism") == 0)
                return;
            isListed_[list] = true;
        }
    }

    std::string_view bytes_;
    Collision kcl_;
    /// By offset, since blocks and lists may be shared: the narrowest cubes that a block has been checked
    /// with, and whether an item of a list has been.
    std::vector<std::uint8_t> narrowest_;
    std::vector<bool> isListed_;
};

} // namespace

std::optional<Triangle> Collision::cornersOf(const Prism& prism) const {
    const Vec3 first = positions[prism.position];
    const auto corner = [&](std::size_t edge) {
        const auto along =
            glm::cross(Vec3(normals[prism.edgeNormals[edge]]), Vec3(normals[prism.faceNormal]));
        return first + along * (prism.height / glm::dot(along, Vec3(normals[prism.edgeNormals[2]])));
    };
    const Triangle corners{first, corner(1), corner(0)};
    const double area = glm::length(glm::cross(corners[1] - first, corners[2] - first));
    return prism.height > 0 && area > 0 && std::isfinite(area) ? std::optional(corners) : std::nullopt;
}

std::shared_ptr<const Collision> read(FileId file, std::string_view bytes, Diagnostics& diagnostics) {
    try {
        return std::make_shared<const Collision>(Reader(bytes).read());
    } catch (const Damage& damage) {
        diagnostics.error({file, static_cast<std::uint32_t>(damage.offset)}, "{}", damage.cause);
        return nullptr;
    }
}

} // namespace diorama::kcl
