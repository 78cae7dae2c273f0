#include "plugins/sm64/models/mesh_builder.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

namespace diorama::sm64 {
namespace {

using Kind = DrawCommand::Kind;
using Blend = Layer::Blend;

// As in <diorama/drawing.h>.
constexpr int cullsFront = 0x1000, cullsBack = 0x2000, lights = 0x20000, reflects = 0x40000;
constexpr int mirrors = 1, clamps = 2;
constexpr int firstGreyFormat = 3;

constexpr int deepestCall = 18;
constexpr std::size_t valuesPerVertex = 10;

glm::vec4 colourOf(const std::array<int, 10>& bytes) {
    return glm::vec4(bytes[0] & 255, bytes[1] & 255, bytes[2] & 255, bytes[3] & 255) / 255.0F;
}

std::uint32_t packed(const glm::vec4& colour) {
    const glm::uvec4 bytes(colour * 255.0F + 0.5F);
    return bytes.a << 24 | bytes.r << 16 | bytes.g << 8 | bytes.b;
}

/// A quiet colour of its own for each missing picture, so that grass and rock can still be told apart.
std::uint32_t standInColour(std::string_view pictureName) {
    constexpr std::array<std::uint32_t, 7> colours{0xFFC9C2B2, 0xFFA3BA96, 0xFFAEB9C8, 0xFFCDB596,
                                                   0xFFA0B8B0, 0xFFBDBF98, 0xFFB0AAA0};
    std::size_t sum = 0;
    // Both halves of one thing get the same.
    for (const unsigned char letter :
         pictureName.substr(0, std::min(pictureName.find("_left"), pictureName.find("_right"))))
        sum = sum * 31 + letter;
    return colours[sum % colours.size()];
}

bool looksAlike(const Material& left, const Material& right) {
    const auto tied = [](const Material& each) {
        return std::tie(each.texture, each.colour, each.wrap, each.isTranslucent, each.isDecal);
    };
    return tied(left) == tied(right);
}

} // namespace

Layer layerNamed(std::string_view name) {
    const auto has = [&](std::string_view word) { return name.find(word) != name.npos; };
    const int number = name.size() == 1 ? name[0] - '0' : 0;
    return {has("TRANSPARENT") || number > 4 ? Blend::Translucent
            : has("ALPHA") || number == 4    ? Blend::CutOut
                                             : Blend::Opaque,
            has("DECAL") || number == 2 || number == 6};
}

void MeshBuilder::draw(const DisplayList& list, Layer layer, const glm::mat4& transform, Mesh& into) {
    layer_ = layer;
    transform_ = transform;
    mesh_ = &into;
    coats_.clear();
    run(list, 0);
}

void MeshBuilder::run(const DisplayList& list, int depth) {
    for (const auto& command : list.commands) {
        if (commandsLeft_ <= 0 || triangles_ >= mostTriangles)
            return;
        --commandsLeft_;
        if (command.kind == Kind::Triangle)
            addTriangle(command);
        else if (command.kind == Kind::Vertices)
            loadVertices(command);
        else if (command.kind != Kind::Call)
            setState(command);
        else if (command.list && depth < deepestCall)
            run(*command.list, depth + 1);
    }
}

void MeshBuilder::setState(const DrawCommand& command) {
    const auto& numbers = command.numbers;
    coats_.clear();
    switch (command.kind) {
    case Kind::Mode: mode_ = (mode_ & ~numbers[0]) | numbers[1]; break;
    case Kind::Light: light_ = colourOf(numbers); break;
    case Kind::Ambient: ambient_ = colourOf(numbers); break;
    case Kind::Primitive: combiner_.primitive = colourOf(numbers); break;
    case Kind::Environment: combiner_.environment = colourOf(numbers); break;
    case Kind::Combine: combiner_.cycles = command.cycles; break;
    case Kind::Image: image_ = command.array; break;
    case Kind::LoadPalette: texture_.palette = image_; break;
    // A second texture goes further into texture memory, and is not shown.
    case Kind::Load: texture_.texels = tilePlaces_[numbers[0] & 7] == 0 ? image_ : texture_.texels; break;
    case Kind::Tile:
        tilePlaces_[numbers[0] & 7] = numbers[1];
        if (numbers[0] != 0)
            break;
        texture_.format = numbers[2];
        texture_.size = numbers[3];
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            axes_[axis].wrap = numbers[4 + 3 * axis];
            axes_[axis].mask = numbers[5 + 3 * axis] & 15;
            axes_[axis].shift = numbers[6 + 3 * axis] & 15;
        }
        break;
    case Kind::Texturing:
        for (std::size_t axis = 0; axis < axes_.size(); ++axis)
            axes_[axis].scale = static_cast<float>(numbers[axis] & 0xFFFF) / 0xFFFF;
        break;
    case Kind::TileSize:
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            axes_[axis].origin = static_cast<float>(numbers[axis] & 0xFFF) / 4;
            axes_[axis].length = ((numbers[axis + 2] & 0xFFF) - (numbers[axis] & 0xFFF)) / 4 + 1;
        }
        break;
    default: break;
    }
}

void MeshBuilder::loadVertices(const DrawCommand& command) {
    static const auto toLight = glm::normalize(glm::vec3(0.4F, 0.8F, 0.55F));
    const auto& values = *command.values;
    const auto [first, count, firstSlot] = std::array<std::size_t, 3>{
        static_cast<unsigned>(command.numbers[0]), static_cast<unsigned>(command.numbers[1]),
        static_cast<unsigned>(command.numbers[2])};
    for (std::size_t at = 0;
         at < count && firstSlot + at < slots_.size() && (first + at + 1) * valuesPerVertex <= values.size();
         ++at, --commandsLeft_) {
        const auto vertex = std::span(values).subspan((first + at) * valuesPerVertex);
        const auto half = [&](std::size_t index) { return static_cast<std::int16_t>(vertex[index]); };
        const auto signedByte = [&](std::size_t index) { return static_cast<std::int8_t>(vertex[index]); };
        auto& slot = slots_[firstSlot + at];
        slot = {transform_ * glm::vec4(half(0), half(1), half(2), 1),
                glm::vec2(half(4) * axes_[0].scale, half(5) * axes_[1].scale) / 32.0F,
                glm::vec4(vertex[6] & 255, vertex[7] & 255, vertex[8] & 255, vertex[9] & 255) / 255.0F};
        if (!(mode_ & lights))
            continue;
        auto normal = glm::mat3(transform_) * glm::vec3(signedByte(6), signedByte(7), signedByte(8));
        normal /= std::max(glm::length(normal), 1e-6F);
        // The game's light turns with the camera, so no side that is seen is ever as dark as the ambient
        // alone.
        const auto facing = 0.55F + 0.45F * glm::dot(normal, toLight);
        slot.shade = {glm::min(ambient_ * 0.5F + light_ * facing, 1.0F), slot.shade.a};
        if ((slot.reflects = mode_ & reflects))
            slot.texel = {0.5F + normal.x / 2, 0.5F - normal.y / 2};
    }
}

MeshBuilder::Coat MeshBuilder::texturedCoat(bool keepsAlpha) {
    auto use = texture_;
    use.keepsAlpha = keepsAlpha;
    Material material{.isTranslucent = layer_.blend == Blend::Translucent, .isDecal = layer_.isDecal};
    for (std::size_t index = 0; index < axes_.size(); ++index) {
        const auto& axis = axes_[index];
        const int period = axis.mask == 0 ? axis.length : 1 << axis.mask;
        (index == 0 ? use.width : use.height) = std::min(period, axis.length);
        material.wrap[index] = axis.mask == 0 || (axis.wrap & clamps && axis.length <= period) ? Wrap::Clamp
                               : axis.wrap & mirrors                                           ? Wrap::Mirror
                                                                                               : Wrap::Repeat;
    }
    material.texture = textures_.imageOf(use);
    if (material.texture)
        return {std::move(material)};
    const auto name = use.texels && !use.texels->value.empty() ? use.texels->value[0].text : "";
    material.texture = keepsAlpha ? standInCutOut(name, material.wrap[0] != Wrap::Clamp) : nullptr;
    material.colour = use.format >= firstGreyFormat ? 0xFFFFFFFF : standInColour(name);
    // Most of these are soft shadows and glints, whose pictures are nearly clear.
    material.colour &= keepsAlpha && material.isTranslucent ? 0x60FFFFFF : 0xFFFFFFFF;
    return {.material = std::move(material), .lacksPicture = true};
}

// A mesh's texture only multiplies, so the combiner is asked what it makes of a few texels.
const std::vector<MeshBuilder::Coat>& MeshBuilder::coats() {
    if (!coats_.empty())
        return coats_;
    const glm::vec4 shade(0.5F, 0.5F, 0.5F, 1), clearTexel(1, 1, 1, 0);
    const auto solid = combiner_.apply(shade, glm::vec4(1));
    const auto black = combiner_.apply(shade, {0, 0, 0, 1});
    const auto clear = combiner_.apply(shade, clearTexel);
    const Coat plain{{.isTranslucent = layer_.blend == Blend::Translucent, .isDecal = layer_.isDecal},
                     clearTexel};
    if (glm::vec3(clear) != glm::vec3(solid)) {
        // The picture lies over the plain colour, as Mario's eyes do.
        coats_ = {plain, texturedCoat(true)};
        coats_[1].material.isDecal = true;
        if (coats_[1].lacksPicture)
            coats_.pop_back();
    } else if (solid != black || solid != clear) {
        coats_ = {texturedCoat(layer_.blend != Blend::Opaque && clear.a != solid.a)};
    } else {
        coats_ = {plain};
    }
    return coats_;
}

glm::vec2 MeshBuilder::uvOf(const Slot& slot, const Coat& coat) const {
    if (slot.reflects)
        return slot.texel;
    const auto& material = coat.material;
    const bool isStandIn = !material.texture || coat.lacksPicture;
    const glm::vec2 size = isStandIn ? glm::vec2(axes_[0].length, axes_[1].length)
                                     : glm::vec2(material.texture->width, material.texture->height);
    glm::vec2 uv;
    for (int index = 0; index < 2; ++index) {
        const auto& axis = axes_[index];
        const auto shifted = std::ldexp(slot.texel[index], axis.shift > 10 ? 16 - axis.shift : -axis.shift);
        uv[index] = (shifted - axis.origin + 0.5F) / std::max(size[index], 1.0F);
    }
    return uv;
}

void MeshBuilder::addTriangle(const DrawCommand& command) {
    auto& mesh = *mesh_;
    for (const auto& coat : coats()) {
        const auto& material = coat.material;
        auto part = std::ranges::find_if(
            mesh.parts, [&](const auto& each) { return looksAlike(each.material, material); });
        if (part == mesh.parts.end())
            part = mesh.parts.insert(part, {material});
        ++triangles_;
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto& slot = slots_[static_cast<unsigned>(command.numbers[corner]) % slots_.size()];
            const Vec3 position(slot.position);
            mesh.bounds = mesh.vertices.empty() ? Bounds{position, position}
                                                : Bounds{glm::min(mesh.bounds.low, position),
                                                         glm::max(mesh.bounds.high, position)};
            auto colour = combiner_.apply(slot.shade, coat.texel);
            colour.a = material.isTranslucent ? colour.a : 1;
            mesh.vertices.push_back({slot.position, {}, uvOf(slot, coat), packed(colour)});
        }
        if (!(mode_ & cullsFront))
            part->indices.insert(part->indices.end(), {first, first + 1, first + 2});
        if (!(mode_ & cullsBack))
            part->indices.insert(part->indices.end(), {first, first + 2, first + 1});
    }
}

} // namespace diorama::sm64
