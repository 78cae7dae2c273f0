// Geo layouts: the tree of a model's parts, and the meshes that it makes in a pose.
#pragma once

#include "core/level/shape.h"
#include "plugins/sm64/models/mesh_builder.h"

namespace diorama::sm64 {

struct GeoNode {
    enum class Kind : std::uint8_t {
        Group,
        /// Takes its turn, and the first also its place, from the animation.
        Joint,
        Billboard,
        /// Shows one child: that of `oAnimState`, or else the first.
        StateSwitch,
        Switch,
        /// A level of detail for far away, or what the camera does not see.
        Hidden,
    };

    Kind kind = Kind::Group;
    glm::vec3 offset{};
    glm::mat4 turnAndScale{1};
    const DisplayList* list = nullptr;
    Layer layer;
    /// Indices into the layout.
    std::vector<std::size_t> children;
};

/// The first node is the root.
struct GeoLayout {
    std::vector<GeoNode> nodes{1};
    std::size_t jointCount = 0;
    bool hasStates = false;
};

/// With only a root, if there is none of that name.
GeoLayout readGeoLayout(std::string_view name, FileId from, ModelFiles& files, DisplayLists& lists);

/// One frame of an animation.
struct Stance {
    /// The first joint's offset, then three angles for each joint. Those that are missing are 0.
    std::vector<std::int16_t> channels;
    /// `oAnimState`.
    std::int32_t state = 0;

    auto operator<=>(const Stance&) const = default;
};

/// The body, if it has one, then each part that faces the camera.
std::vector<Model> modelsOf(const GeoLayout& layout, const Stance& stance, Textures& textures);

} // namespace diorama::sm64
