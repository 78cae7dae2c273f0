#pragma once

#include "core/geometry/image.h"
#include "core/geometry/vector.h"

#include <array>
#include <string>

namespace diorama {

struct Vertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    /// From the texture's top left corner.
    glm::vec2 uv{};
    /// 0xAARRGGBB, times the material's.
    std::uint32_t colour = 0xFFFFFFFF;
};

/// What lies beyond a texture's edge.
enum class Wrap : std::uint8_t { Repeat, Mirror, Clamp };

struct Material {
    std::string name;
    /// 0xAARRGGBB, times the texture's.
    std::uint32_t colour = 0xFFFFFFFF;
    SharedImage texture;
    /// The vertices' colours are all its light.
    bool unlit = false;
    /// Along u and v.
    std::array<Wrap, 2> wrap{};
    /// It is blended with what lies behind it. Otherwise a pixel is either drawn or cut out.
    bool isTranslucent = false;
    /// It lies on other triangles, and is drawn in front of them.
    bool isDecal = false;
};

/// Triangles whose fronts wind anticlockwise. Their backs are neither drawn nor picked.
struct Mesh {
    struct Part {
        Material material;
        /// Three for each triangle.
        std::vector<std::uint32_t> indices;
    };

    std::vector<Vertex> vertices;
    std::vector<Part> parts;
    Bounds bounds;
};

/// Never changes, so a viewport may keep buffers for each pointer.
using SharedMesh = std::shared_ptr<const Mesh>;

using Triangle = std::array<Vec3, 3>;

/// Adds a flat triangle to the part whose material has this name, which it makes if there is none.
void addTriangle(Mesh& mesh, const Triangle& corners, const Material& material);

} // namespace diorama
