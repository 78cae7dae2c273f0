#include "plugins/srb2/map/thing_fields.h"

#include "core/level/values.h"
#include "plugins/srb2/map/leading_number.h"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::srb2 {
namespace {

/// Null for the flags and for text.
template <class SomeThing>
auto numberIn(SomeThing& thing, std::uint32_t index) -> decltype(&thing.x) {
    static constexpr std::int32_t Thing::* members[field::Arg0] = {
        &Thing::type,        &Thing::x,     &Thing::y,    &Thing::z,   &Thing::angle, nullptr,
        &Thing::parameter,   &Thing::pitch, &Thing::roll, &Thing::tag, &Thing::scale, &Thing::spriteScaleX,
        &Thing::spriteScaleY};
    if (index >= field::Arg0)
        return index < field::StringArg0 ? &thing.args[index - field::Arg0] : nullptr;
    return members[index] ? &(thing.*members[index]) : nullptr;
}

FieldSchema schemaOf(MapFormat format, std::uint32_t index) {
    const bool isBinary = format == MapFormat::Binary;
    FieldSchema schema{.name = thingFields()[index].name, .minimum = -0x8000, .maximum = 0x7FFF};
    if (index > field::Z)
        schema.fallback = thingValue({}, index);
    const auto describe = [&](double minimum, double maximum, const char* help) {
        schema.minimum = minimum;
        schema.maximum = maximum;
        schema.help = help;
    };
    if (index == field::Type) {
        schema.kind = FieldKind::Type;
        describe(0, isBinary ? 0xFFF : 0xFFFF, "The MapThingNum of the object that it makes.");
    } else if (index == field::X || index == field::Y) {
        schema.unit = "units";
        schema.help = index == field::X ? "To the east; the player is 32 wide." : "To the north.";
    } else if (index == field::Z) {
        schema.unit = "units";
        schema.help = "Above the floor; below the ceiling if it is flipped or hangs.";
    } else if (index == field::Angle || index == field::Pitch || index == field::Roll) {
        schema.unit = "°";
        schema.help = index == field::Angle ? "0 faces east, and 90 north."
                                            : "Tilts its sprite, or a hoop or a circle of items.";
    } else if (index == field::Tag) {
        schema.help = "Linedefs, bosses and skyboxes find Things by this; 0 for none.";
        schema.isLink = true;
    } else if (index == field::Flags) {
        schema.kind = FieldKind::Flags;
        schema.names = isBinary
                           ? std::vector<NamedValue>{{"EXTRA", Thing::Extra},
                                                     {"FLIP", Thing::Flip},
                                                     {"SPECIAL", Thing::Special},
                                                     {"AMBUSH", Thing::Ambush}}
                           : std::vector<NamedValue>{{"FLIP", Thing::Flip}, {"ABSOLUTEZ", Thing::AbsoluteZ}};
        describe(0, isBinary ? 15 : Thing::Flip | Thing::AbsoluteZ, "FLIP turns its gravity upside down.");
    } else if (index == field::Parameter) {
        describe(0, 15, "What it means depends on the type.");
    } else if (index >= field::Scale && index <= field::ScaleY) {
        schema.unit = "/ 65536";
        schema.label = index == field::Scale    ? "size"
                       : index == field::ScaleY ? "sprite height"
                                                : "sprite width";
        schema.names = {{"FRACUNIT", 65536}};
        describe(-0x1p24, 0x1p24,
                 index == field::Scale
                     ? "65536, or FRACUNIT, is the usual size; type 2*FRACUNIT for double."
                     : "Stretches only the sprite; 65536, or FRACUNIT, leaves it as it is.");
    } else if (index >= field::StringArg0) {
        schema.kind = FieldKind::Text;
        describe(0, 0, "What it means depends on the type.");
    } else if (index >= field::Arg0) {
        describe(-0x1p31, 0x1p31 - 1, "What it means depends on the type.");
    }
    return schema;
}

} // namespace

std::span<const ThingField> thingFields() {
    static const auto fields = [] {
        std::vector<ThingField> made = {{"type", "type"},
                                        {"x", "x"},
                                        {"y", "y"},
                                        {"z", "height"},
                                        {"angle", "angle"},
                                        {"flags", ""},
                                        {"parameter", ""},
                                        {"pitch", "pitch"},
                                        {"roll", "roll"},
                                        {"tag", "id"},
                                        {"mobjscale", "mobjscale"},
                                        {"scalex", "scalex"},
                                        {"scaley", "scaley"}};
        for (std::uint32_t index = field::Arg0; index < field::Count; ++index) {
            const auto name = index < field::StringArg0
                                  ? fmt::format("arg{}", index - field::Arg0)
                                  : fmt::format("stringarg{}", index - field::StringArg0);
            made.push_back({name, name});
        }
        return made;
    }();
    return fields;
}

std::optional<std::uint32_t> findThingField(std::string_view name) {
    const auto fields = thingFields();
    const auto found = std::ranges::find(fields, name, &ThingField::name);
    return found == fields.end() ? std::nullopt : std::optional<std::uint32_t>(found - fields.begin());
}

bool formatHas(MapFormat format, std::uint32_t index) {
    return format == MapFormat::Binary ? index <= field::Parameter : index != field::Parameter;
}

std::vector<FieldSchema> thingSchema(MapFormat format) {
    std::vector<FieldSchema> schema;
    for (std::uint32_t index = 0; index < field::Count; ++index)
        if (formatHas(format, index))
            schema.push_back(schemaOf(format, index));
    return schema;
}

Value thingValue(const Thing& thing, std::uint32_t index) {
    if (index == field::Type)
        return std::to_string(thing.type);
    if (const auto* number = numberIn(thing, index))
        return std::int64_t{*number};
    if (index == field::Flags)
        return std::int64_t{thing.flags};
    return thing.stringArgs[index - field::StringArg0];
}

void setThingValue(Thing& thing, std::uint32_t index, const Value& value) {
    if (std::holds_alternative<std::monostate>(value))
        return setThingValue(thing, index, thingValue({}, index));
    const auto text = formatValue(value);
    if (auto* number = numberIn(thing, index))
        *number = leadingInteger(text);
    else if (index == field::Flags)
        thing.flags = leadingInteger(text);
    else
        thing.stringArgs[index - field::StringArg0] = text;
}

} // namespace diorama::srb2
