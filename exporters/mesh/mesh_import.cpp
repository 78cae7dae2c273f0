#include "exporters/mesh/mesh_import.h"

#include "core/base/limits.h"
#include "core/base/text_file.h"
#include "exporters/mesh/obj_check.h"
#include "exporters/mesh/raw_scene.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama {
namespace {

using Entry = ImportedMeshes::Entry;

constexpr std::array<std::string_view, 5> extensions{".obj", ".gltf", ".glb", ".fbx", ".dae"};
/// Of its materials, buffers and textures, found or not.
constexpr std::size_t mostFiles = 2000;

/// The files that one mesh asks for.
class Sources {
public:
    Sources(const FileReader& files, Entry& entry) : files_(files), entry_(entry) {}

    Bytes operator()(std::string_view written) {
        if (entry_.diagnostics.hasErrors())
            return nullptr;
        const auto file = files_.find(entry_.use.file.folder(), written);
        const auto bytes = files_.read(file);
        if (entry_.sources.emplace(file, bytes).second && bytes)
            bytesRead_ += bytes->size();
        if (entry_.sources.size() > mostFiles || bytesRead_ > limits::fileBytes)
            entry_.diagnostics.error({entry_.use.file},
                                     "this mesh names more than {} files, or {} MB of them, the limits",
                                     mostFiles, limits::fileBytes / limits::megabyte);
        return bytes;
    }

private:
    const FileReader& files_;
    Entry& entry_;
    std::size_t bytesRead_ = 0;
};

std::uint32_t packed(const glm::vec4& colour) {
    const auto part = [](float value) {
        return static_cast<std::uint32_t>(
            std::lround(std::isnan(value) ? 0 : std::clamp(value, 0.0F, 1.0F) * 255));
    };
    return part(colour.a) << 24 | part(colour.r) << 16 | part(colour.g) << 8 | part(colour.b);
}

bool isFinite(const glm::vec3& vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

class Converter {
public:
    Converter(Sources& sources, Entry& entry) : sources_(sources), entry_(entry) {}

    SharedMesh convert(const std::vector<RawPart>& parts) {
        for (const auto& part : parts)
            add(part);
        std::erase_if(mesh_.parts, [](const Mesh::Part& part) { return part.indices.empty(); });
        if (mesh_.parts.empty())
            entry_.diagnostics.error({entry_.use.file}, "this mesh has no triangles");
        else if (!std::ranges::all_of(mesh_.vertices, isFinite, &Vertex::position))
            entry_.diagnostics.error({entry_.use.file}, "a vertex of this mesh is infinite or not a number");
        if (entry_.diagnostics.hasErrors())
            return nullptr;
        mesh_.bounds = {mesh_.vertices[0].position, mesh_.vertices[0].position};
        for (const auto& vertex : mesh_.vertices)
            mesh_.bounds = {glm::min(mesh_.bounds.low, Vec3(vertex.position)),
                            glm::max(mesh_.bounds.high, Vec3(vertex.position))};
        return std::make_shared<const Mesh>(std::move(mesh_));
    }

private:
    glm::vec3 upright(const glm::vec3& vector) const {
        return entry_.use.zIsUp ? glm::vec3(vector.x, vector.z, -vector.y) : vector;
    }

    void add(const RawPart& source) {
        const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (std::size_t at = 0; at < source.positions.size(); ++at) {
            auto& vertex = mesh_.vertices.emplace_back();
            vertex.position = upright(source.positions[at]) * static_cast<float>(entry_.use.scale);
            // Assimp gives a line or a point a normal that is not a number.
            if (!source.normals.empty() && isFinite(source.normals[at]))
                vertex.normal = upright(source.normals[at]);
            if (!source.uvs.empty() && isFinite(source.uvs[at]))
                vertex.uv = {source.uvs[at].x, 1 - source.uvs[at].y};
            if (!source.colours.empty())
                vertex.colour = packed(source.colours[at]);
        }
        auto& part = mesh_.parts.emplace_back(Mesh::Part{{source.material, packed(source.colour)}});
        if (entry_.use.role != MeshRole::Collision && !source.texture.empty())
            part.material.texture = textureOf(source);
        for (const auto index : source.indices)
            part.indices.push_back(first + index);
    }

    tl::expected<Image, std::string> decode(const RawPart& part) {
        if (textures_.size() > mostFiles)
            return tl::unexpected(fmt::format("is beyond the limit of {}", mostFiles));
        if (!part.embedded.empty())
            return decodeTexture(part.embedded, pixelsLeft_);
        // Exporters often write the path that the picture had on the artist's machine.
        auto bytes = sources_(part.texture);
        bytes = bytes ? bytes : sources_(part.texture.substr(part.texture.find_last_of("/\\") + 1));
        if (!bytes)
            return tl::unexpected(std::string("is missing or cannot be read"));
        return decodeTexture(*bytes, pixelsLeft_);
    }

    SharedImage textureOf(const RawPart& part) {
        const auto [known, isNew] = textures_.try_emplace(part.texture);
        if (!isNew)
            return known->second;
        if (auto image = decode(part)) {
            pixelsLeft_ -= image->pixels.size();
            known->second = std::make_shared<const Image>(std::move(*image));
        } else {
            entry_.diagnostics.warning({entry_.use.file}, "the texture '{}' {}, so its faces are plain",
                                       part.texture, image.error());
        }
        return known->second;
    }

    Sources& sources_;
    Entry& entry_;
    Mesh mesh_;
    std::map<std::string, SharedImage> textures_;
    std::size_t pixelsLeft_ = limits::unpackedBytes / sizeof(std::uint32_t);
};

Entry importMesh(const MeshUse& use, const FileReader& files) {
    Entry entry{use};
    const auto bytes = entry.sources[use.file] = files.read(use.file);
    const auto extension = use.file.extension();
    if (!bytes)
        reportUnreadable(use.file, {}, entry.diagnostics);
    else if (std::ranges::count(extensions, extension) == 0)
        entry.diagnostics.error({use.file}, "a mesh must be an .obj, .gltf, .glb, .fbx or .dae file");
    else if (extension == ".obj" && readTextFile(use.file, files, entry.diagnostics))
        checkObj(use.file, *bytes, entry.diagnostics);
    if (entry.diagnostics.hasErrors())
        return entry;

    Sources sources(files, entry);
    const auto parts = readRawScene(use.file.path(), extension, std::ref(sources));
    if (parts)
        entry.mesh = Converter(sources, entry).convert(*parts);
    else
        entry.diagnostics.error({use.file}, "this mesh cannot be read: {}", parts.error());
    return entry;
}

bool stillHolds(const Entry& entry, const MeshUse& use, const FileReader& files) {
    return entry.use == use && std::ranges::all_of(entry.sources, [&](const auto& source) {
               return files.read(source.first) == source.second;
           });
}

} // namespace

std::vector<FileId> ImportedMeshes::files() const {
    std::vector<FileId> all;
    for (const auto& entry : entries)
        for (const auto& [file, bytes] : entry.sources)
            all.push_back(file);
    return all;
}

ImportedMeshes importMeshes(const Project& project, const FileReader& files, const ImportedMeshes* previous,
                            Diagnostics& diagnostics) {
    const auto earlier = previous ? std::span(previous->entries) : std::span<const Entry>();
    ImportedMeshes imported;
    for (const auto& use : project.meshes) {
        const auto kept =
            std::ranges::find_if(earlier, [&](const Entry& entry) { return stillHolds(entry, use, files); });
        imported.entries.push_back(kept != earlier.end() ? *kept : importMesh(use, files));
        diagnostics.append(imported.entries.back().diagnostics);
    }
    return imported;
}

} // namespace diorama
