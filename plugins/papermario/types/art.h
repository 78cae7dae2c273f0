// The preview's own pictures of NPCs and entities.
#pragma once

#include "plugins/papermario/files/reading.h"

namespace diorama::papermario {

/// A picture that faces left and stands on its lower edge, as seen from each side.
std::shared_ptr<const std::vector<Picture>> viewsOf(Image image);

/// An entity's box stands on its position.
inline Bounds boxOf(const Vec3& size) {
    return {{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}};
}

/// The project's model for an entity of this type, or a box of its size with its front to -z.
Model entityModel(const Reading& reading, std::string_view type, const Vec3& size);

} // namespace diorama::papermario
