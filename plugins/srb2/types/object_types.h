#pragma once

#include "plugins/srb2/files/reading.h"

namespace diorama::srb2 {

/// The `ObjectType::key` of a type: its Thing number if that number makes it, otherwise its name.
std::string typeKey(const Definitions& definitions, std::int32_t type);

/// The type that has this key.
std::optional<std::int32_t> typeWithKey(const Definitions& definitions, std::string_view key);
/// A start, a pattern or another Thing number that the game uses for no one type.
bool isSpecialThing(std::int32_t thingNumber);

/// For the survey: each object type with its look, then the starts and patterns. The trust of each is
/// `FromSource`, for the caller to change.
std::vector<ObjectType> objectTypes(const Reading& reading);

/// The square collision box, standing on the object's position, with handles for radius and height.
Shape collisionBox(const Definitions& definitions, std::int32_t type, double scale = 1);

} // namespace diorama::srb2
