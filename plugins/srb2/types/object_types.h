#pragma once

#include "plugins/srb2/files/reading.h"

namespace diorama::srb2 {

/// The `ObjectType::key` of a type: its Thing number if that number makes it, otherwise its name.
std::string typeKey(const Definitions& definitions, std::int32_t type);

/// For the survey: each object type with its look, then the starts and patterns. The trust of each is
/// `FromSource`, for the caller to change.
std::vector<ObjectType> objectTypes(const Reading& reading);

/// The square collision box, standing on the object's position, with handles for radius and height.
Shape collisionBox(const Definitions& definitions, std::int32_t type, double scale = 1);

} // namespace diorama::srb2
