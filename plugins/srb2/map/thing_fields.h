// A Thing as the fields that users see.
#pragma once

#include "core/level/schema.h"
#include "plugins/srb2/map/map.h"

#include <span>

namespace diorama::srb2 {

/// Indices of `thingFields`. Ten arguments follow `Arg0`, and two `StringArg0`.
namespace field {
enum Index : std::uint32_t {
    Type,
    X,
    Y,
    Z,
    Angle,
    Flags,
    Parameter,
    Pitch,
    Roll,
    Tag,
    Scale,
    ScaleX,
    ScaleY,
    Arg0,
    StringArg0 = Arg0 + 10,
    Count = StringArg0 + 2,
};
} // namespace field

struct ThingField {
    std::string name;
    /// Empty for the two that no one key holds.
    std::string udmfKey;
};

std::span<const ThingField> thingFields();
std::optional<std::uint32_t> findThingField(std::string_view name);
bool formatHas(MapFormat format, std::uint32_t index);
/// Of the fields that the format has, in order.
std::vector<FieldSchema> thingSchema(MapFormat format);

Value thingValue(const Thing& thing, std::uint32_t index);
/// No value is the field's default.
void setThingValue(Thing& thing, std::uint32_t index, const Value& value);

} // namespace diorama::srb2
