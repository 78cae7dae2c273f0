// KCL collision: triangles stored as prisms, and an octree that lists the prisms near each place.
#pragma once

#include "core/base/diagnostics.h"
#include "core/geometry/mesh.h"

#include <bit>

namespace diorama::kcl {

struct Prism {
    /// From the first corner to the far edge. The prism is ignored unless this is above 0.
    float height = 0;
    /// Indices, which reading has checked.
    std::uint16_t position = 0;
    std::uint16_t faceNormal = 0;
    /// Outward, of the edges from corner 1 to 3, from 1 to 2, and from 2 to 3.
    std::array<std::uint16_t, 3> edgeNormals{};
    /// A row of the .pa table.
    std::uint16_t attribute = 0;
};

struct Collision {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    /// The file numbers them from 1.
    std::vector<Prism> prisms;
    float thickness = 0;
    glm::vec3 lowest{};
    /// A cell coordinate with a bit of its mask set is outside.
    glm::uvec3 masks{};
    int widthShift = 0;
    /// Of y and of z in a root's index; both -1 if there is one root.
    int yShift = 0;
    int zShift = 0;
    std::string octree;
    std::endian order = std::endian::big;

    /// Empty for one that is ignored, or has no area.
    std::optional<Triangle> cornersOf(const Prism& prism) const;
};

/// Null after an error.
std::shared_ptr<const Collision> read(FileId file, std::string_view bytes, Diagnostics& diagnostics);
/// Big-endian. A triangle's attribute is the index of its part. Empty, with an error at `source`, if the mesh
/// is more than the format can hold.
std::optional<std::string> write(const Mesh& mesh, Span source, Diagnostics& diagnostics);

} // namespace diorama::kcl
