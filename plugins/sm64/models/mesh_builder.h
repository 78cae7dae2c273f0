#pragma once

#include "core/geometry/mesh.h"
#include "plugins/sm64/models/display_list.h"
#include "plugins/sm64/models/textures.h"

#include <glm/mat4x4.hpp>

namespace diorama::sm64 {

/// The game draws one layer after another, each with its own way of blending.
struct Layer {
    enum class Blend : std::uint8_t { Opaque, CutOut, Translucent };

    Blend blend = Blend::Opaque;
    bool isDecal = false;

    auto operator<=>(const Layer&) const = default;
};

/// Takes a name such as "LAYER_ALPHA", or the number that the original game gives it.
Layer layerNamed(std::string_view name);

/// Runs display lists as the console would, and collects their triangles. What one list sets holds for the
/// next. Light goes into the vertices' colours, from above and in front of the model.
class MeshBuilder {
public:
    /// It draws no more than these.
    static constexpr std::size_t mostTriangles = 250'000;

    explicit MeshBuilder(Textures& textures) : textures_(textures) {}

    void draw(const DisplayList& list, Layer layer, const glm::mat4& transform, Mesh& into);

private:
    struct Slot {
        glm::vec3 position{};
        glm::vec2 texel{};
        glm::vec4 shade{1};
        /// Its place in the texture comes from its normal, from 0 to 1.
        bool reflects = false;
    };
    struct Axis {
        int wrap = 0;
        int mask = 0;
        int shift = 0;
        float scale = 1;
        float origin = 0;
        int length = 32;
    };
    /// One pass over a triangle.
    struct Coat {
        Material material;
        /// What the combiner is given, to find the colour that the texture is multiplied by.
        glm::vec4 texel{1};
        bool lacksPicture = false;
    };

    void run(const DisplayList& list, int depth);
    void setState(const DrawCommand& command);
    void loadVertices(const DrawCommand& command);
    void addTriangle(const DrawCommand& command);
    const std::vector<Coat>& coats();
    Coat texturedCoat(bool keepsAlpha);
    glm::vec2 uvOf(const Slot& slot, const Coat& coat) const;

    Textures& textures_;
    Layer layer_;
    glm::mat4 transform_{1};
    Mesh* mesh_ = nullptr;
    /// Lists may call each other without end.
    int commandsLeft_ = 2'000'000;
    std::size_t triangles_ = 0;

    std::array<Slot, 64> slots_{};
    int mode_ = 0x22000;
    glm::vec3 light_{1};
    glm::vec3 ambient_{0.4F};
    Combiner combiner_;
    const ModelArray* image_ = nullptr;
    TextureUse texture_;
    std::array<int, 8> tilePlaces_{};
    std::array<Axis, 2> axes_{};
    /// Empty once the state has changed.
    std::vector<Coat> coats_;
};

} // namespace diorama::sm64
