#include "core/base/byte_order.h"
#include "exporters/kcl/kcl.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <map>
#include <numeric>

namespace diorama::kcl {
namespace {

constexpr auto order = std::endian::big;
constexpr std::size_t headerSize = 0x38;
constexpr std::size_t prismSize = 16;
constexpr std::size_t mostIndices = 0xFFFF;
constexpr std::uint32_t leafFlag = 0x80000000;
constexpr float thickness = 40;
/// A prism is listed in every cube that it comes this near to, so that its thickness is inside too.
constexpr double margin = thickness;
constexpr std::size_t mostPrismsInLeaf = 24;
constexpr int narrowestShift = 6;
constexpr int widestShift = 24;
constexpr std::ptrdiff_t testsForAnyMesh = 200'000;
constexpr std::ptrdiff_t testsPerTriangle = 400;

using List = std::vector<std::uint16_t>;

/// Vectors, each stored once.
class Pool {
public:
    std::size_t indexOf(const glm::vec3& vector) {
        const auto [entry, isNew] = indices_.try_emplace({vector.x, vector.y, vector.z}, indices_.size());
        for (int axis = 0; isNew && axis < 3; ++axis)
            appendNumber<float>(bytes_, vector[axis], order);
        return entry->second;
    }
    std::size_t size() const { return indices_.size(); }
    const std::string& bytes() const { return bytes_; }

private:
    std::map<std::array<float, 3>, std::size_t> indices_;
    std::string bytes_;
};

/// Two convex shapes are apart exactly if their shadows on one of these axes are.
bool touches(const Triangle& corners, const Vec3& middle, double half) {
    const auto separates = [&](const Vec3& axis) {
        const auto [low, high] =
            std::minmax({glm::dot(corners[0] - middle, axis), glm::dot(corners[1] - middle, axis),
                         glm::dot(corners[2] - middle, axis)});
        const double reach = half * glm::dot(glm::abs(axis), Vec3(1));
        return low > reach || high < -reach;
    };
    for (const auto& side : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        if (separates(side))
            return false;
        for (std::size_t edge = 0; edge < 3; ++edge)
            if (separates(glm::cross(side, corners[(edge + 1) % 3] - corners[edge])))
                return false;
    }
    return !separates(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
}

class Octree {
public:
    explicit Octree(const std::vector<Triangle>& triangles) : triangles_(triangles) {}

    /// One root, which is a cube.
    std::string bytes(const Vec3& lowest, int widthShift) {
        // Many large triangles in one place would be divided into billions of cubes. Wider leaves are slower
        // to search, but as right, so then it goes as deep as it can afford.
        if (!build(lowest, widthShift, narrowestShift)) {
            auto leafShift = widthShift;
            while (leafShift - 1 > narrowestShift && build(lowest, widthShift, leafShift - 1))
                --leafShift;
            build(lowest, widthShift, leafShift);
        }
        // A list starts two bytes after its offset, and so shares the zero that ends the one before.
        std::string lists(2, '\0');
        std::map<List, std::size_t> offsets;
        std::string bytes;
        for (const auto& node : nodes_) {
            if (node.children != 0) {
                appendNumber<std::uint32_t>(bytes, 4 * (node.children - node.block), order);
                continue;
            }
            const auto [entry, isNew] = offsets.try_emplace(node.prisms, lists.size() - 2);
            for (std::size_t at = 0; isNew && at <= node.prisms.size(); ++at)
                appendNumber<std::uint16_t>(lists, at < node.prisms.size() ? node.prisms[at] + 1 : 0, order);
            appendNumber<std::uint32_t>(bytes, leafFlag | (4 * (nodes_.size() - node.block) + entry->second),
                                        order);
        }
        return bytes + lists;
    }

private:
    struct Node {
        /// Indices into the nodes: of the first of its own block, and of its children's, or 0.
        std::size_t block = 0;
        std::size_t children = 0;
        List prisms;
    };

    /// False if it takes more tests than so many triangles deserve.
    bool build(const Vec3& lowest, int widthShift, int leafShift) {
        List all(triangles_.size());
        std::iota(all.begin(), all.end(), 0);
        nodes_.assign(1, {});
        leafShift_ = leafShift;
        testsLeft_ = testsForAnyMesh + testsPerTriangle * std::ssize(triangles_);
        fill(0, 0, lowest, widthShift, all);
        return testsLeft_ >= 0;
    }

    void fill(std::size_t node, std::size_t block, const Vec3& low, int widthShift, List prisms) {
        testsLeft_ -= std::ssize(prisms);
        if (testsLeft_ < 0)
            return;
        const double half = std::ldexp(0.5, widthShift);
        std::erase_if(prisms,
                      [&](auto prism) { return !touches(triangles_[prism], low + half, half + margin); });
        if (prisms.size() <= mostPrismsInLeaf || widthShift <= leafShift_) {
            nodes_[node] = {block, 0, std::move(prisms)};
            return;
        }
        const auto children = nodes_.size();
        nodes_[node] = {block, children};
        nodes_.resize(children + 8);
        for (std::size_t child = 0; child < 8; ++child)
            fill(children + child, children, low + Vec3(child & 1, child >> 1 & 1, child >> 2) * half,
                 widthShift - 1, prisms);
    }

    const std::vector<Triangle>& triangles_;
    std::vector<Node> nodes_;
    int leafShift_ = narrowestShift;
    std::ptrdiff_t testsLeft_ = 0;
};

struct Prisms {
    Pool positions;
    Pool normals;
    std::vector<Triangle> triangles;
    std::string bytes;

    void add(const Triangle& corners, std::size_t attribute) {
        const auto& [first, second, third] = corners;
        const auto across = glm::cross(second - first, third - first);
        if (!(glm::length(across) > 1e-3))
            return;
        const auto face = glm::normalize(across);
        const auto outward = [&](const Vec3& edge) { return glm::normalize(glm::cross(edge, face)); };
        const auto far = outward(third - second);
        triangles.push_back(corners);
        appendNumber<float>(bytes, static_cast<float>(glm::dot(second - first, far)), order);
        appendNumber<std::uint16_t>(bytes, positions.indexOf(first), order);
        for (const auto& normal : {face, outward(first - third), outward(second - first), far})
            appendNumber<std::uint16_t>(bytes, normals.indexOf(normal), order);
        appendNumber<std::uint16_t>(bytes, attribute, order);
    }
};

} // namespace

std::optional<std::string> write(const Mesh& mesh, Span source, Diagnostics& diagnostics) {
    if (mesh.parts.size() > mostIndices) {
        diagnostics.error(source, "KCL holds {} materials, but this has {}", mostIndices, mesh.parts.size());
        return std::nullopt;
    }
    Prisms prisms;
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
        const auto& indices = mesh.parts[part].indices;
        const auto corner = [&](std::size_t at) { return Vec3(mesh.vertices[indices[at]].position); };
        for (std::size_t at = 0; at + 2 < indices.size(); at += 3)
            prisms.add({corner(at), corner(at + 1), corner(at + 2)}, part);
    }
    if (prisms.triangles.size() > mostIndices || prisms.normals.size() > mostIndices) {
        diagnostics.error(source,
                          "KCL holds {} triangles and as many normals, but this has {} and {}; split it",
                          mostIndices, prisms.triangles.size(), prisms.normals.size());
        return std::nullopt;
    }
    const auto lowest = glm::floor(mesh.bounds.low - margin);
    const auto size = mesh.bounds.high + margin - lowest;
    const double widest = std::max({size.x, size.y, size.z});
    if (!(widest < std::ldexp(1, widestShift))) {
        diagnostics.error(source, "the mesh is {} units wide, too much for collision; check its scale",
                          widest);
        return std::nullopt;
    }
    const int widthShift = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(widest)));
    const auto normalsAt = headerSize + prisms.positions.bytes().size();
    const auto prismsAt = normalsAt + prisms.normals.bytes().size();
    std::string header;
    for (const auto offset : {headerSize, normalsAt, prismsAt - prismSize, prismsAt + prisms.bytes.size()})
        appendNumber<std::uint32_t>(header, offset, order);
    appendNumber<float>(header, thickness, order);
    for (int axis = 0; axis < 3; ++axis)
        appendNumber<float>(header, static_cast<float>(lowest[axis]), order);
    for (int axis = 0; axis < 3; ++axis)
        appendNumber<std::uint32_t>(header, ~0U << widthShift, order);
    for (const int shift : {widthShift, -1, -1})
        appendNumber<std::int32_t>(header, shift, order);
    return header + prisms.positions.bytes() + prisms.normals.bytes() + prisms.bytes +
           Octree(prisms.triangles).bytes(lowest, widthShift);
}

} // namespace diorama::kcl
