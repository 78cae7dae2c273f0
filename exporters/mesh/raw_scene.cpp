#include "exporters/mesh/raw_scene.h"

#include "core/base/text_file.h"
#include "exporters/mesh/import_cache.h"
#include "exporters/mesh/obj_check.h"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>
#include <stb/stb_image.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

namespace diorama {
namespace {

/// A result is a row of lists, each a count and then its items. The first is a text that says what went
/// wrong.
class Packer {
public:
    template <class List>
    void operator()(const List& list) {
        const std::size_t count = list.size();
        bytes.append(reinterpret_cast<const char*>(&count), sizeof(count));
        bytes.append(reinterpret_cast<const char*>(list.data()), count * sizeof(list[0]));
    }

    std::string bytes;
};

std::string packedProblem(std::string_view problem) {
    Packer packer;
    packer(problem);
    return std::move(packer.bytes);
}

/// The other process may have lost its wits, so a count is never trusted.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    template <class List>
    void operator()(List& list) {
        std::size_t count = 0;
        take(&count, sizeof(count));
        list.resize(std::min(count, rest_.size() / sizeof(list[0])));
        take(list.data(), list.size() * sizeof(list[0]));
    }

    bool atEnd() const { return rest_.empty(); }

private:
    void take(void* into, std::size_t size) {
        rest_.remove_prefix(rest_.copy(static_cast<char*>(into), size));
    }

    std::string_view rest_;
};

template <class Transfer>
void transferPart(Transfer& transfer, RawPart& part) {
    std::vector colour{part.colour};
    for (auto* vectors : {&part.positions, &part.normals, &part.uvs})
        transfer(*vectors);
    for (auto* colours : {&part.colours, &colour})
        transfer(*colours);
    transfer(part.indices);
    for (auto* text : {&part.material, &part.texture, &part.embedded})
        transfer(*text);
    part.colour = colour.empty() ? part.colour : colour.front();
}

bool isSound(const RawPart& part) {
    const auto count = part.positions.size();
    const auto fits = [&](const auto& list) { return list.empty() || list.size() == count; };
    return fits(part.normals) && fits(part.uvs) && fits(part.colours) && part.indices.size() % 3 == 0 &&
           std::ranges::all_of(part.indices, [&](std::uint32_t index) { return index < count; });
}

/// Assimp reads through the open documents, so each file that it asks for is known and watched.
class AskingSystem : public Assimp::IOSystem {
public:
    explicit AskingSystem(FileSource files) : files_(std::move(files)) {}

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
    Bytes bytesOf(const std::string& path) const {
        const auto known = known_.find(path);
        return known != known_.end() ? known->second : known_[path] = files_(path);
    }

    FileSource files_;
    mutable std::map<std::string, Bytes> known_;
};

/// Otherwise a file that its own importer declines is offered to some fifty others. The process ends before
/// those that are taken out would be missed.
void keepImportersOf(const std::string& extension, Assimp::Importer& importer) {
    for (auto index = importer.GetImporterCount(); index-- > 0;)
        if (std::ranges::count(splitList(importer.GetImporterInfo(index)->mFileExtensions, ' '),
                               extension.substr(1)) == 0)
            importer.UnregisterLoader(importer.GetImporter(index));
}

std::vector<glm::vec3> vectorsOf(const aiVector3D* first, unsigned count) {
    std::vector<glm::vec3> vectors;
    for (const auto& vector : std::span(first, first ? count : 0))
        vectors.emplace_back(vector.x, vector.y, vector.z);
    return vectors;
}

RawPart partOf(const aiMesh& mesh, const aiMaterial& material) {
    RawPart part{vectorsOf(mesh.mVertices, mesh.mNumVertices), vectorsOf(mesh.mNormals, mesh.mNumVertices),
                 vectorsOf(mesh.mTextureCoords[0], mesh.mNumVertices)};
    for (const auto& colour : std::span(mesh.mColors[0], mesh.mColors[0] ? mesh.mNumVertices : 0))
        part.colours.emplace_back(colour.r, colour.g, colour.b, colour.a);
    // Lines and points survive triangulation.
    for (const auto& face : std::span(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == 3)
            part.indices.insert(part.indices.end(), face.mIndices, face.mIndices + 3);
    aiString name;
    aiString texture;
    aiColor4D colour(1, 1, 1, 1);
    material.Get(AI_MATKEY_NAME, name);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    material.Get(AI_MATKEY_OPACITY, colour.a);
    material.GetTexture(aiTextureType_DIFFUSE, 0, &texture);
    part.material = name.C_Str();
    part.colour = {colour.r, colour.g, colour.b, colour.a};
    part.texture = texture.C_Str();
    return part;
}

std::string packedScene(const std::string& path, const std::string& extension, const FileSource& files) {
    Assimp::Importer importer;
    keepImportersOf(extension, importer);
    const FileSource tidied = [&](std::string_view name) {
        const auto bytes = files(name);
        return bytes && extension == ".obj" ? std::make_shared<const std::string>(tidiedObj(*bytes)) : bytes;
    };
    importer.SetIOHandler(new AskingSystem(tidied));
    // Otherwise a file with no mesh gets one that shows its nodes.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Without the global scale, an FBX arrives in centimetres.
    const auto* scene = importer.ReadFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                    aiProcess_GlobalScale | aiProcess_PreTransformVertices |
                                                    aiProcess_GenNormals | aiProcess_JoinIdenticalVertices);
    if (const std::string_view problem = importer.GetErrorString(); !scene) {
        if (problem.find("bad_alloc") != std::string_view::npos)
            throw std::bad_alloc();
        return packedProblem(problem.empty() ? "the importer gives no reason" : problem);
    }
    Packer packer{packedProblem("")};
    std::set<std::string> textures;
    std::size_t triangles = 0;
    for (const auto* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        auto part = partOf(*mesh, *scene->mMaterials[mesh->mMaterialIndex]);
        triangles += part.indices.size() / 3;
        if (triangles > mostMeshTriangles)
            return packedProblem(fmt::format("it has more than {} triangles, the limit", mostMeshTriangles));
        const bool isNew = !part.texture.empty() && textures.insert(part.texture).second;
        // One with a height is raw texels, which none of our formats has.
        if (const auto* inside = isNew ? scene->GetEmbeddedTexture(part.texture.c_str()) : nullptr;
            inside && inside->mHeight == 0)
            part.embedded.assign(reinterpret_cast<const char*>(inside->pcData), inside->mWidth);
        transferPart(packer, part);
    }
    return std::move(packer.bytes);
}

std::string packedTexture(std::string_view bytes, std::size_t mostPixels) {
    const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    std::array<int, 2> sides{};
    if (stbi_info_from_memory(start, size, &sides[0], &sides[1], nullptr) == 0)
        return packedProblem("is no picture that can be read");
    // A bitmap that is stored from the top gives a negative height here.
    const auto width = std::abs(std::int64_t{sides[0]});
    const auto height = std::abs(std::int64_t{sides[1]});
    if (std::max(width, height) > largestTextureSide)
        return packedProblem(fmt::format("has more than {} pixels on a side, the limit", largestTextureSide));
    if (static_cast<std::size_t>(width * height) > mostPixels)
        return packedProblem("would take the mesh's textures beyond their limit of pixels");
    const auto* rgba = stbi_load_from_memory(start, size, &sides[0], &sides[1], nullptr, 4);
    if (!rgba)
        return packedProblem("is damaged");
    Packer packer{packedProblem("")};
    packer(sides);
    packer(std::span(reinterpret_cast<const std::uint32_t*>(rgba),
                     static_cast<std::size_t>(sides[0]) * sides[1]));
    return std::move(packer.bytes);
}

constexpr std::string_view nonsense = "makes the importer give nonsense";

} // namespace

tl::expected<std::vector<RawPart>, std::string>
readRawScene(const std::string& path, const std::string& extension, const FileSource& files) {
    const auto key = fmt::format("{}.{}.{} {} {}", aiGetVersionMajor(), aiGetVersionMinor(),
                                 aiGetVersionPatch(), extension, path);
    const auto packed = cachedImport(key, files, [&](const FileSource& noted) {
        return runIsolated(0, noted,
                           [&](const FileSource& ask) { return packedScene(path, extension, ask); });
    });
    if (!packed)
        return tl::unexpected("reading it " + packed.error());
    Unpacker unpacker(*packed);
    std::string problem;
    unpacker(problem);
    if (!problem.empty())
        return tl::unexpected(problem);
    std::vector<RawPart> parts;
    while (!unpacker.atEnd()) {
        transferPart(unpacker, parts.emplace_back());
        if (!isSound(parts.back()))
            return tl::unexpected(fmt::format("it {}", nonsense));
    }
    return parts;
}

tl::expected<Image, std::string> decodeTexture(std::string_view bytes, std::size_t mostPixels) {
    const auto packed = runIsolated(
        bytes.size(), [](std::string_view) { return Bytes(); },
        [&](const FileSource&) { return packedTexture(bytes, mostPixels); });
    if (!packed)
        return tl::unexpected(packed.error());
    Unpacker unpacker(*packed);
    std::string problem;
    std::vector<int> sides;
    Image image;
    unpacker(problem);
    unpacker(sides);
    unpacker(image.pixels);
    if (!problem.empty())
        return tl::unexpected(problem);
    if (sides.size() != 2 || std::min(sides[0], sides[1]) < 1 || image.pixels.size() > mostPixels ||
        std::int64_t{sides[0]} * sides[1] != std::ssize(image.pixels))
        return tl::unexpected(std::string(nonsense));
    image.width = sides[0];
    image.height = sides[1];
    for (auto& pixel : image.pixels) {
        const auto rgba = std::bit_cast<std::array<std::uint8_t, 4>>(pixel);
        pixel = std::uint32_t{rgba[3]} << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
    }
    return image;
}

} // namespace diorama
