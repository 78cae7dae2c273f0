// What Assimp and stb_image make of a file, brought back from the process that they run in.
#pragma once

#include "core/base/system/isolation.h"
#include "core/geometry/image.h"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace diorama {

constexpr std::size_t mostMeshTriangles = 500'000;
constexpr int largestTextureSide = 8192;

/// The triangles of one material.
struct RawPart {
    std::vector<glm::vec3> positions;
    /// Each of these three is empty, or has one for each position.
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> uvs;
    std::vector<glm::vec4> colours;
    /// Three for each triangle, all of them positions.
    std::vector<std::uint32_t> indices;
    std::string material;
    glm::vec4 colour{1};
    /// As the file writes it; empty for none.
    std::string texture;
    /// The picture's file, if the mesh holds it and no earlier part has this texture.
    std::string embedded;
};

/// `extension` is in lower case, with its dot. The error is a reason that a message can end with.
tl::expected<std::vector<RawPart>, std::string>
readRawScene(const std::string& path, const std::string& extension, const FileSource& files);

/// The error is a reason that can follow the picture's name.
tl::expected<Image, std::string> decodeTexture(std::string_view bytes, std::size_t mostPixels);

} // namespace diorama
