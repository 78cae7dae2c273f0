#include "exporters/mesh/mesh_import.h"

#include "core/base/text_file.h"
#include "exporters/mesh/obj_check.h"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/common.hpp>
#include <stb/stb_image.h>

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

using Entry = ImportedMeshes::Entry;

constexpr std::array<std::string_view, 5> extensions{".obj", ".gltf", ".glb", ".fbx", ".dae"};
constexpr int largestTextureSide = 8192;

/// Assimp reads through the open documents, so each file that it asks for is known and watched.
class DocumentSystem : public Assimp::IOSystem {
public:
    DocumentSystem(const FileReader& files, Entry& entry) : files_(files), entry_(entry) {}

    Bytes bytesOf(std::string_view written) const {
        const auto file = files_.find(entry_.use.file.folder(), written);
        return entry_.sources[file] = files_.read(file);
    }

    bool Exists(const char* path) const override { return bytesOf(path) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }
    Assimp::IOStream* Open(const char* path, const char*) override {
        const auto bytes = bytesOf(path);
        if (!bytes)
            return nullptr;
        const auto skipped = byteOrderMarkLength(*bytes);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()) + skipped,
                                          bytes->size() - skipped);
    }

private:
    const FileReader& files_;
    Entry& entry_;
};

std::uint32_t packed(const aiColor4D& colour) {
    const auto part = [](float value) {
        return static_cast<std::uint32_t>(
            std::lround(std::isnan(value) ? 0 : std::clamp(value, 0.0F, 1.0F) * 255));
    };
    return part(colour.a) << 24 | part(colour.r) << 16 | part(colour.g) << 8 | part(colour.b);
}

SharedImage decodeTexture(std::string_view bytes) {
    const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    Image image;
    if (stbi_info_from_memory(start, size, &image.width, &image.height, nullptr) == 0 ||
        std::max(image.width, image.height) > largestTextureSide)
        return nullptr;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(start, size, &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (!decoded)
        return nullptr;
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
    for (const auto* rgba = decoded.get(); auto& pixel : image.pixels) {
        pixel = std::uint32_t{rgba[3]} << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
        rgba += 4;
    }
    return std::make_shared<const Image>(std::move(image));
}

class Converter {
public:
    Converter(const aiScene& scene, const DocumentSystem& system, Entry& entry)
        : scene_(scene), system_(system), entry_(entry) {}

    SharedMesh convert() {
        for (const auto* part : std::span(scene_.mMeshes, scene_.mNumMeshes))
            add(*part);
        std::erase_if(mesh_.parts, [](const Mesh::Part& part) { return part.indices.empty(); });
        const auto isFinite = [](const Vertex& vertex) {
            return std::isfinite(vertex.position.x + vertex.position.y + vertex.position.z);
        };
        if (mesh_.parts.empty())
            entry_.diagnostics.error({entry_.use.file}, "this mesh has no triangles");
        else if (!std::ranges::all_of(mesh_.vertices, isFinite))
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
    glm::vec3 upright(const aiVector3D& vector) const {
        return entry_.use.zIsUp ? glm::vec3(vector.x, vector.z, -vector.y)
                                : glm::vec3(vector.x, vector.y, vector.z);
    }

    void add(const aiMesh& source) {
        const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (unsigned at = 0; at < source.mNumVertices; ++at) {
            auto& vertex = mesh_.vertices.emplace_back();
            vertex.position = upright(source.mVertices[at]) * static_cast<float>(entry_.use.scale);
            if (source.HasNormals())
                vertex.normal = upright(source.mNormals[at]);
            if (source.HasTextureCoords(0))
                vertex.uv = {source.mTextureCoords[0][at].x, 1 - source.mTextureCoords[0][at].y};
            if (source.HasVertexColors(0))
                vertex.colour = packed(source.mColors[0][at]);
        }
        auto& part =
            mesh_.parts.emplace_back(Mesh::Part{materialOf(*scene_.mMaterials[source.mMaterialIndex])});
        // Lines and points survive triangulation.
        for (const auto& face : std::span(source.mFaces, source.mNumFaces))
            for (const auto index : std::span(face.mIndices, face.mNumIndices == 3 ? 3 : 0))
                part.indices.push_back(first + index);
    }

    Material materialOf(const aiMaterial& source) {
        aiString name;
        aiColor4D colour(1, 1, 1, 1);
        source.Get(AI_MATKEY_NAME, name);
        source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
        source.Get(AI_MATKEY_OPACITY, colour.a);
        Material material{name.C_Str(), packed(colour)};
        if (aiString path; entry_.use.role != MeshRole::Collision &&
                           source.GetTexture(aiTextureType_DIFFUSE, 0, &path) == aiReturn_SUCCESS)
            material.texture = textureAt(path.C_Str());
        return material;
    }

    SharedImage textureAt(const std::string& path) {
        const auto [known, isNew] = textures_.try_emplace(path);
        if (!isNew)
            return known->second;
        if (const auto* inside = scene_.GetEmbeddedTexture(path.c_str()); inside && inside->mHeight == 0) {
            known->second = decodeTexture({reinterpret_cast<const char*>(inside->pcData), inside->mWidth});
        } else {
            // Exporters often write the path that the picture had on the artist's machine.
            auto bytes = system_.bytesOf(path);
            bytes = bytes ? bytes : system_.bytesOf(path.substr(path.find_last_of("/\\") + 1));
            known->second = bytes ? decodeTexture(*bytes) : nullptr;
        }
        if (!known->second)
            entry_.diagnostics.warning(
                {entry_.use.file}, "the texture '{}' is missing or cannot be read, so its faces are plain",
                path);
        return known->second;
    }

    const aiScene& scene_;
    const DocumentSystem& system_;
    Entry& entry_;
    Mesh mesh_;
    std::map<std::string, SharedImage> textures_;
};

Entry importMesh(const MeshUse& use, const FileReader& files) {
    Entry entry{use};
    const auto bytes = entry.sources[use.file] = files.read(use.file);
    if (!bytes)
        reportUnreadable(use.file, {}, entry.diagnostics);
    else if (std::ranges::count(extensions, use.file.extension()) == 0)
        entry.diagnostics.error({use.file}, "a mesh must be an .obj, .gltf, .glb, .fbx or .dae file");
    else if (use.file.extension() == ".obj")
        checkObj(use.file, *bytes, entry.diagnostics);
    if (entry.diagnostics.hasErrors())
        return entry;

    Assimp::Importer importer;
    auto* system = new DocumentSystem(files, entry);
    importer.SetIOHandler(system);
    // Without the global scale, an FBX arrives in centimetres.
    const auto* scene =
        importer.ReadFile(use.file.path(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                               aiProcess_GlobalScale | aiProcess_PreTransformVertices |
                                               aiProcess_GenNormals | aiProcess_JoinIdenticalVertices);
    if (scene)
        entry.mesh = Converter(*scene, *system, entry).convert();
    else
        entry.diagnostics.error({use.file}, "this mesh cannot be read: {}", importer.GetErrorString());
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
