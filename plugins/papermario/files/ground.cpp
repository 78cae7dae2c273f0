#include "plugins/papermario/files/ground.h"

#include "core/base/folders.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/words.h"
#include "exporters/mesh/obj_check.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace diorama::papermario {
namespace {

/// The game counts a map's vertices in 16 bits.
constexpr std::size_t longestObj = 16 * limits::megabyte, mostObjTriangles = 250'000,
                      mostObjColliders = 10'000;

/// Assimp would merge the objects and reorder the triangles, and the game's results depend on both.
void readObj(FileId file, std::string_view text, std::vector<Collider>& colliders, Diagnostics& diagnostics) {
    if (text.size() > longestObj) {
        diagnostics.error({file}, "a collision file has at most {} MB", longestObj / limits::megabyte);
        return;
    }
    Diagnostics slips;
    checkObj(file, text, slips);
    diagnostics.append(slips);
    const auto first = colliders.size();
    std::vector<Vec3> vertices;
    std::size_t triangles = 0;
    for (const auto line : slips.hasErrors() ? std::vector<Span>() : lineSpans(file, text)) {
        const auto words = wordsBeforeComment(text.substr(line.offset, line.length));
        const auto keyword = words.empty() ? "" : words[0];
        triangles += keyword == "f" && words.size() > 3 ? words.size() - 3 : 0;
        if (triangles > mostObjTriangles ||
            colliders.size() - first + (keyword == "o" ? 1 : 0) > mostObjColliders) {
            diagnostics.error(line, "a collision file has at most {} triangles and {} colliders",
                              mostObjTriangles, mostObjColliders);
            return;
        }
        if (keyword == "o" || (keyword == "f" && colliders.size() == first))
            colliders.push_back({std::string(keyword == "o" && words.size() > 1 ? words[1] : "ground")});
        if (keyword == "v" && words.size() > 3)
            vertices.emplace_back(parseReal(words[1]).value_or(0), parseReal(words[2]).value_or(0),
                                  parseReal(words[3]).value_or(0));
        std::vector<Vec3> corners;
        for (std::size_t at = 1; keyword == "f" && at < words.size(); ++at) {
            const auto index = parseInteger(words[at].substr(0, words[at].find('/'))).value_or(0);
            const auto own = static_cast<std::size_t>(index < 0 ? std::ssize(vertices) + index : index - 1);
            if (own >= vertices.size()) {
                diagnostics.error(line, "this face needs vertex {}, which does not come before it",
                                  words[at]);
                return;
            }
            corners.push_back(vertices[own]);
        }
        for (std::size_t at = 2; at < corners.size(); ++at)
            colliders.back().faces.push_back({{corners[0], corners[at - 1], corners[at]}});
    }
}

void addMesh(const Mesh& mesh, std::vector<Collider>& colliders) {
    for (const auto& part : mesh.parts) {
        auto& faces = colliders.emplace_back(Collider{part.material.name}).faces;
        for (std::size_t at = 0; at < part.indices.size(); ++at) {
            if (at % 3 == 0)
                faces.emplace_back();
            faces.back().corners[at % 3] = mesh.vertices[part.indices[at]].position;
        }
    }
}

/// The game keeps its corners in 16 bits.
void roundCorners(std::span<Collider> colliders, FileId file, Diagnostics& diagnostics) {
    for (auto& collider : colliders) {
        bool fits = true;
        for (auto& face : collider.faces)
            for (auto& corner : face.corners) {
                corner = glm::round(corner);
                fits = fits && glm::clamp(corner, -32768.0, 32767.0) == corner;
            }
        if (fits)
            continue;
        diagnostics.error({file},
                          "the collider '{}' reaches past 32767, which the game cannot store; scale it down",
                          collider.name);
        collider.faces.clear();
    }
}

Collider colliderOfBlocks(const Project& project, Diagnostics& diagnostics) {
    Collider collider{"diorama_blocks"};
    for (const auto& block : project.blocks)
        for (const auto& triangle : trianglesOf(block))
            collider.faces.push_back({triangle});
    roundCorners({&collider, 1}, project.manifest, diagnostics);
    std::erase_if(collider.faces, [](const Collider::Face& face) {
        return glm::cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]) == Vec3();
    });
    return collider;
}

SharedMesh meshOf(const std::vector<Collider>& colliders) {
    const Material floor{"floor", 0xFF9CC47A};
    const Material wall{"wall", 0xFFC2A67E};
    auto mesh = std::make_shared<Mesh>();
    for (const auto& collider : colliders)
        for (const auto& [corners, isOneSided] : collider.faces) {
            const auto normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            const auto& material = std::abs(normal.y) > glm::length(normal) / 2 ? floor : wall;
            addTriangle(*mesh, corners, material);
            if (!isOneSided)
                addTriangle(*mesh, {corners[0], corners[2], corners[1]}, material);
        }
    return mesh->parts.empty() ? nullptr : mesh;
}

std::shared_ptr<const Terrain> terrainOf(const std::vector<Collider>& colliders,
                                         std::vector<SharedMesh> meshes) {
    auto terrain = std::make_shared<Terrain>(Terrain{.scenery = meshes, .collisionMesh = meshOf(colliders)});
    if (terrain->collisionMesh)
        meshes.push_back(terrain->collisionMesh);
    auto& bounds = terrain->bounds =
        meshes.empty() ? Bounds{{-500, 0, -500}, {500, 0, 500}} : meshes[0]->bounds;
    for (const auto& mesh : meshes)
        bounds = {glm::min(bounds.low, mesh->bounds.low), glm::max(bounds.high, mesh->bounds.high)};
    return terrain;
}

bool isSame(const Ground& left, const Ground& right) {
    return std::ranges::equal(
               left.meshes.entries, right.meshes.entries,
               [](const auto& a, const auto& b) { return a.use == b.use && a.mesh == b.mesh; }) &&
           std::ranges::equal(left.sources, right.sources, [](const auto& a, const auto& b) {
               return a.first == b.first && (a.second == b.second || *a.second == *b.second);
           });
}

void build(Ground& ground, const Project& project) {
    auto& colliders = ground.colliders;
    for (const auto file : project.files) {
        const auto text = ground.sources.find(file);
        const auto first = colliders.size();
        if (text != ground.sources.end() && file.extension() == ".obj")
            readObj(file, *text->second, colliders, ground.diagnostics);
        else if (text != ground.sources.end())
            readStarRodMap(file, *text->second, ground);
        roundCorners(std::span(colliders).subspan(first), file, ground.diagnostics);
    }
    std::int32_t nextModel = 0;
    for (const auto& model : ground.scenery)
        nextModel = std::max(nextModel, std::min(model.id, 0xFFFF) + 1);
    for (const auto& entry : ground.meshes.entries) {
        const auto first = colliders.size();
        if (entry.use.role == MeshRole::Scenery)
            ground.scenery.push_back({nextModel++, stemOf(entry.use.file), entry.mesh});
        if (entry.use.role == MeshRole::Collision && entry.mesh)
            addMesh(*entry.mesh, colliders);
        roundCorners(std::span(colliders).subspan(first), entry.use.file, ground.diagnostics);
    }
    std::vector<SharedMesh> scenery;
    for (const auto& model : ground.scenery)
        if (model.mesh)
            scenery.push_back(model.mesh);
    ground.terrain = terrainOf(colliders, std::move(scenery));
}

} // namespace

std::shared_ptr<const Ground> readGround(const Project& project, const FileReader& files,
                                         const std::shared_ptr<const Ground>& previous,
                                         Diagnostics& diagnostics) {
    const auto ground = std::make_shared<Ground>();
    ground->meshes = importMeshes(project, files, previous ? &previous->meshes : nullptr, diagnostics);
    for (const auto file : project.files)
        if (file.extension() == ".obj" || file.extension() == ".xml")
            if (auto text = readTextFile(file, files, diagnostics))
                ground->sources[file] = std::move(text);
    const bool isKept = previous && isSame(*ground, *previous);
    if (!isKept)
        build(*ground, project);
    diagnostics.append(isKept ? previous->diagnostics : ground->diagnostics);
    return isKept ? previous : ground;
}

std::shared_ptr<const std::vector<Collider>> collidersWithBlocks(const std::shared_ptr<const Ground>& ground,
                                                                 const Project& project,
                                                                 Diagnostics& diagnostics) {
    if (project.blocks.empty())
        return {ground, &ground->colliders};
    auto all = std::make_shared<std::vector<Collider>>(ground->colliders);
    all->push_back(colliderOfBlocks(project, diagnostics));
    return all;
}

std::string blocksAsObj(const Project& project) {
    Diagnostics reportedOnReading;
    const auto collider = colliderOfBlocks(project, reportedOnReading);
    auto text = fmt::format("o {}\n", collider.name);
    for (std::size_t first = 1; const auto& face : collider.faces) {
        for (const glm::ivec3 corner : face.corners)
            text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
        text += fmt::format("f {} {} {}\n", first, first + 1, first + 2);
        first += 3;
    }
    return text;
}

} // namespace diorama::papermario
